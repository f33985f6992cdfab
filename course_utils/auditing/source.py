"""The user's code: which line made a call, and what that line says.

Text never accuses anyone on its own. It names the line for what the values have shown, and it
tells what became of a result after the library returned it.
"""

import ast
import linecache
import re
import sysconfig
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import FrameType
from typing import Any

_COURSE = str(Path(__file__).parents[1])
_LIBRARIES = (sysconfig.get_path("stdlib"), "<frozen", "<importlib", "<decorator", _COURSE)
_ESTIMATOR = re.compile("(?!DataFrame|Series|Index|Counter)[A-Z]")
_CHOOSING = {"max", "min", "argmax", "argmin", "idxmax", "idxmin", "nanargmax", "nlargest"}
_IN_PLACE = {"append", "extend", "add", "update", "insert", "inplace"}
_SORTING = {"sorted", "sort", "sort_values", "argsort"}


@dataclass(frozen=True)
class Line:
    file: str
    number: int
    instruction: int = 0  # tells apart two calls on one line


Stack = tuple[Line, ...]  # the user's frames, innermost first


@cache
def is_users(file: str) -> bool:
    return not (file.startswith(_LIBRARIES) or re.search(r"(site|dist)-packages", file))


def _line(frame: FrameType) -> Line:
    file, number = frame.f_code.co_filename, frame.f_lineno
    if file.startswith("<timed") and frame.f_back and (cell := frame.f_back.f_locals.get("cell")):
        file, number = f"timed-{hash(cell)}", number + 1  # IPython keeps no text for `%%time`
        linecache.cache[file] = len(cell), None, f"\n{cell}".splitlines(True), file
    return Line(file, number, frame.f_lasti)


def stack_of(frame: FrameType | None) -> Stack:
    """Empty for a call that the course made, to check an exercise or to draw."""
    lines, under_course = [], False
    while frame:
        file = frame.f_code.co_filename
        if is_users(file):
            if under_course:
                return ()
            lines.append(_line(frame))
            if frame.f_code.co_name == "<module>":
                break
        under_course = under_course or file.startswith(_COURSE)
        frame = frame.f_back
    return tuple(lines)


def _variables(parts: Iterable[ast.AST]) -> set[str]:
    """Each attribute of `self` is a variable of its own."""
    return {
        part.id if isinstance(part, ast.Name) else f"self.{part.attr}"
        for part in parts
        if isinstance(part, ast.Name)
        or (isinstance(part, ast.Attribute) and getattr(part.value, "id", "") == "self")
    }


def names_in(node: ast.AST) -> set[str]:
    return _variables(ast.walk(node))


@dataclass(eq=False)
class Statement:
    """A simple statement, or the header of a compound one."""

    line: Line
    last: int
    node: ast.AST
    function: ast.FunctionDef | None  # the one that it is written in

    @cached_property
    def parts(self) -> list[ast.AST]:
        heads = [getattr(self.node, name, None) for name in ("test", "target", "iter")]
        roots = filter(None, heads) if hasattr(self.node, "body") else [self.node]
        return [part for root in roots for part in ast.walk(root)]

    @cached_property
    def reads(self) -> set[str]:
        return _variables(p for p in self.parts if type(getattr(p, "ctx", None)) is ast.Load)

    @cached_property
    def calls(self) -> list[tuple[str, ast.Call]]:
        calls = (part for part in self.parts if isinstance(part, ast.Call))
        return [(getattr(c.func, "id", None) or getattr(c.func, "attr", ""), c) for c in calls]

    @cached_property
    def takes(self) -> set[str]:
        """What it reads as data, and not as the settings of an estimator."""
        settings = {
            p for name, call in self.calls if _ESTIMATOR.match(name) for p in ast.walk(call)
        }
        return _variables(part for part in self.parts if part not in settings) & self.reads

    @cached_property
    def words(self) -> set[str]:
        """Names, attributes, keywords and strings."""
        fields = ("id", "attr", "arg", "value")
        found = (getattr(part, field, None) for part in self.parts for field in fields)
        return {word for word in found if isinstance(word, str)}

    @cached_property
    def writes(self) -> set[str]:
        """The variables in which it keeps something. Printing keeps nothing."""
        if isinstance(self.node, ast.Return) and self.function:
            return {self.function.name}
        kept = [p for p in self.parts if type(getattr(p, "ctx", None)) is ast.Store]
        if isinstance(self.node, ast.Expr) and self.words & _IN_PLACE:
            kept = [getattr(self.node.value, "func", self.node)]
        roots = (re.match(r"(self\.)?\w*", ast.unparse(part)) for part in kept)
        return {root[0] for root in roots if root}

    @property
    def compared(self) -> Iterator[tuple[ast.AST, ast.AST]]:
        """The two sides of each `==`, `!=` and `-`."""
        for part in self.parts:
            if isinstance(part, ast.Compare) and isinstance(part.ops[0], ast.Eq | ast.NotEq):
                yield part.left, part.comparators[0]
            elif isinstance(part, ast.BinOp) and isinstance(part.op, ast.Sub):
                yield part.left, part.right

    @property
    def fitted(self) -> set[str]:
        """The variables that may hold an estimator that it fits."""
        methods = [p for p in self.parts if isinstance(p, ast.Attribute) and p.attr[:3] == "fit"]
        return self.writes | {ast.unparse(method.value) for method in methods}

    def says(self, pattern: str) -> str:
        """A word of that pattern, if it has one."""
        return min((w for w in self.words if re.search(pattern, w, re.IGNORECASE)), default="")

    def has(self, *kinds: type) -> bool:
        return any(isinstance(part, kinds) for part in self.parts)

    @property
    def chooses(self) -> bool:
        if isinstance(self.node, ast.If):
            return bool(self.says("best|max|top|highest|lowest"))
        is_first = self.has(ast.Subscript) and bool(self.words & _SORTING)
        return bool(self.words & _CHOOSING or self.writes and (is_first or self.says("^best|winn")))


def _statements(node: ast.AST, file: str, function: Any = None) -> Iterator[Statement]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            body = getattr(child, "body", None)
            last = max(body[0].lineno - 1, child.lineno) if body else child.end_lineno or 0
            yield Statement(Line(file, child.lineno), last, child, function)
        if not isinstance(child, ast.expr):
            inside = child if isinstance(child, ast.FunctionDef) else function
            yield from _statements(child, file, inside)


@cache
def parsed(file: str, text: str) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python has given them once already
            return list(_statements(ast.parse(text), file))
    except (SyntaxError, ValueError):
        return []


def statement_at(line: Line) -> Statement | None:
    statements = parsed(line.file, "".join(linecache.getlines(line.file)))
    return next((s for s in statements if s.line.number <= line.number <= s.last), None)
