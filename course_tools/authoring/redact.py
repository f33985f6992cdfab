"""The code of `course_checks` as students may see it: what some exercises need, and no more."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from course_tools.authoring.source import ROOT
from course_tools.authoring.uses import is_docstring, module_file
from course_tools.statements import split_cell
from course_utils.errors import CourseError

_QUESTIONS = {"Question", "Written", "Number"}
_ANY = "*"


@dataclass
class _Module:
    tree: ast.Module
    wanted: set[str] = field(default_factory=set)
    kept: list[ast.stmt] = field(default_factory=list)


def redacted(files: list[Path], exercises: Collection[str], others: set[str]) -> dict[Path, str]:
    """The modules that declare `exercises`, and what they import, less whatever else they hold.

    The `others` go, and so does every question. A known mistake is close to the solution, so it
    keeps its name and message, and loses its body and the helpers that only it used.
    """
    modules: dict[Path, _Module] = {}
    withheld = others | _QUESTIONS
    pending = [(file, "") for file in files if _declares(file, exercises)]
    while pending:
        file, name = pending.pop()
        if file not in modules:
            modules[file] = _Module(_parse(file))
        elif name in modules[file].wanted:
            continue
        module = modules[file]
        module.wanted.add(name)
        module.kept = _needed(module, exercises, withheld)
        pending += _imported(module, file)
    return {file: _source(module) for file, module in sorted(modules.items())}


def _declares(file: Path, exercises: Collection[str]) -> bool:
    return any(_concerns(statement, exercises) for statement in _parse(file).body)


def _concerns(statement: ast.stmt, names: Collection[str]) -> bool:
    """Whether it declares one of these tasks, or adds to it. A helper may share its name."""
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    parts = getattr(statement, "decorator_list", []) if is_definition else [statement]
    nodes = (node for part in parts for node in ast.walk(part))
    return any(isinstance(node, ast.Name) and node.id in names for node in nodes)


def _parse(file: Path) -> ast.Module:
    tree = ast.parse(file.read_bytes())
    if any(isinstance(node, ast.Call) and _is_mistake(node.func) for node in ast.walk(tree)):
        raise CourseError(f"{file}: declare each mistake with `@`, so that its code can be hidden.")
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and any(map(_is_mistake, node.decorator_list)):
            node.body = [ast.Pass()]
        elif isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            node.body = [part for part in node.body if not is_docstring(part)] or [ast.Pass()]
    return tree


def _is_mistake(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Call) and getattr(decorator.func, "attr", "") == "mistake"


def _needed(module: _Module, exercises: Collection[str], withheld: set[str]) -> list[ast.stmt]:
    def is_needed(statement: ast.stmt) -> bool:
        if _concerns(statement, exercises):
            return True
        if defined := _defines(statement):
            return _ANY in module.wanted or bool(defined & {_ANY, *module.wanted})
        return not _concerns(statement, withheld)

    while True:
        kept = list(filter(is_needed, module.tree.body))
        read = {
            name for top in kept for part in split_cell(ast.unparse(top)) for name in part.reads
        }
        if read <= module.wanted:
            return kept
        module.wanted |= read


def _defines(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return set(map(_bound_by, aliases))
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            parts = target.elts if isinstance(target, ast.Tuple) else [target]
            return {part.id for part in parts if isinstance(part, ast.Name)}
    return set()


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _wanted(node: ast.Import | ast.ImportFrom, module: _Module) -> list[ast.alias]:
    if _ANY in module.wanted or node not in module.kept:  # the second is inside a function
        return node.names
    return [alias for alias in node.names if _bound_by(alias) in {_ANY, *module.wanted}]


def _imported(module: _Module, file: Path) -> Iterator[tuple[Path, str]]:
    """Each name that the kept code takes from another module of the checks."""
    nodes = [node for statement in module.kept for node in ast.walk(statement)]
    attributes = {"", *(node.attr for node in nodes if isinstance(node, ast.Attribute))}
    for node in (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)):
        home = ""
        if isinstance(node, ast.ImportFrom):
            package = file.relative_to(ROOT).parts[: -node.level] if node.level else ()
            home = ".".join([*package, *filter(None, [node.module])])
        for alias in _wanted(node, module):
            whole = f"{home}.{alias.name}".lstrip(".")
            if whole.startswith("course_checks.") and module_file(whole).exists():
                yield from ((module_file(whole), name) for name in attributes)
            elif home.startswith("course_checks."):
                yield module_file(home), alias.name


def _source(module: _Module) -> str:
    for node in module.kept:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = _wanted(node, module)
        elif (
            isinstance(node, ast.FunctionDef)
            and node.name in module.wanted
            and any(map(_is_mistake, node.decorator_list))
        ):
            raise CourseError(
                f"Other checks call the mistake `{node.name}`, whose code a hand-out lacks. "
                "Move what they share into a helper."
            )
    return ast.unparse(ast.Module(module.kept, [])) + "\n"
