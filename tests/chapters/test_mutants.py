"""Near misses: every small change to a reference is rejected, unless it changes nothing.

Each survivor has been read, and stands in equivalent_mutants/ with the reason why it is right.
"""

import ast
import copy
import tomllib
from pathlib import Path

import pytest

from course_utils.catalog import chapters
from course_utils.checking.exercise import Exercise
from course_utils.learner import verdict_in

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
TWINS = [
    ("train", "test"),
    ("train", "val"),
    ("train", "new"),
    ("val", "test"),
    ("true", "pred"),
    ("fp", "fn"),
    ("tp", "tn"),
    ("fpr", "tpr"),
    ("min", "max"),
    ("low", "high"),
    ("mean", "sum"),
    ("ceil", "floor"),
    ("iloc", "loc"),
    ("fit_transform", "transform"),
]


def twins(name):
    swaps = [pair for a, b in TWINS for pair in ((a, b), (b, a))]
    return [name.replace(old, new) for old, new in swaps if old in name]


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def variations(node, names):
    match node:
        case ast.Compare(ops=[operator]):
            yield from (changed(node, ops=[new()]) for new in OPERATORS.get(type(operator), []))
        case ast.BinOp():
            yield from (changed(node, op=new()) for new in OPERATORS.get(type(node.op), []))
            yield from (node.left, node.right)
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(ctx=ast.Load()):
            yield from (changed(node, id=name) for name in twins(node.id) if name in names)
        case ast.Attribute():
            yield from (changed(node, attr=name) for name in twins(node.attr))
        case ast.Subscript(ctx=ast.Load()):
            yield node.value
        case ast.Call():
            if len(node.args) > 1:
                yield changed(node, args=[node.args[1], node.args[0], *node.args[2:]])
            for dropped in node.keywords:
                yield changed(node, keywords=[k for k in node.keywords if k is not dropped])
            yield from node.args[:2]
            if isinstance(node.func, ast.Attribute):
                yield node.func.value
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.If():
            yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source):
    """Each mutant's code, by the line that differs."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    found = {}
    for place, node in enumerate(ast.walk(tree)):
        for variation in variations(node, names):
            twin = ast.parse(source)
            code = ast.unparse(Replace(list(ast.walk(twin))[place], variation).visit(twin))
            for old, new in zip(original, code.splitlines()):
                if old != new:
                    found[f"without {old.strip()}" if new.strip() == "pass" else new.strip()] = code
                    break
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chapter", "name"),
    [
        pytest.param(chapter, name, id=f"{chapter.name}-{name}")
        for chapter in chapters().values()
        for name, task in chapter.tasks.items()
        if isinstance(task, Exercise)
    ],
)
def test_only_equivalent_mutants_survive(chapter, name, record_property):
    file = Path(__file__).parent / "equivalent_mutants" / f"{chapter.name}.toml"
    equivalent = tomllib.loads(file.read_text("utf-8")).get(name, {}) if file.exists() else {}
    candidates, survivors = mutants(chapter.solutions[name]["code"]), set()
    for line, code in candidates.items():
        namespace = dict(chapter.references[name].__globals__)
        try:
            exec(code, namespace)
        except Exception:
            continue
        if verdict_in(namespace, chapter, name).status == "passed":
            survivors.add(line)
    record_property("mutants", len(candidates))
    assert candidates
    assert survivors == set(equivalent), "\n".join(sorted(survivors ^ set(equivalent)))
