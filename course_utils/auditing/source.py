"""The user's code: which line made a call, and what the lines around it say.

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
_LABELS = re.compile(
    r"^y(_.*|te.*|tr.*|val.*|\d)?$|label|target|true|truth|actual|outcome|class", re.IGNORECASE
)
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
        return {p.id for p in self.parts if isinstance(p, ast.Name) and type(p.ctx) is ast.Load}

    @cached_property
    def takes(self) -> set[str]:
        """What it reads as data, and not as the settings of an estimator."""
        calls = (p for p in self.parts if isinstance(p, ast.Call))
        built = [call for call in calls if _ESTIMATOR.match(ast.unparse(call.func).split(".")[-1])]
        settings = {part for call in built for part in ast.walk(call)}
        return {
            p.id for p in self.parts if isinstance(p, ast.Name) and p not in settings
        } & self.reads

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
        roots = (re.match(r"\w*", ast.unparse(part)) for part in kept)
        return {root[0] for root in roots if root}

    @property
    def fitted(self) -> set[str]:
        """The variables that may hold an estimator that it fits."""
        methods = [p for p in self.parts if isinstance(p, ast.Attribute) and p.attr[:3] == "fit"]
        return self.writes | {getattr(method.value, "id", "") for method in methods}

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
def _parsed(file: str, text: str) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python has given them once already
            return list(_statements(ast.parse(text), file))
    except (SyntaxError, ValueError):
        return []


def statement_at(line: Line) -> Statement | None:
    statements = _parsed(line.file, "".join(linecache.getlines(line.file)))
    return next((s for s in statements if s.line.number <= line.number <= s.last), None)


Flow = dict[Statement, set[str]]  # the statements that a value reaches, and the names that hold it


class Source:
    """Every statement of the analysis, in reading order. `cells` holds a notebook's, by number."""

    def __init__(self, stacks: Iterable[Stack], cells: dict[int, str]) -> None:
        files = dict.fromkeys(line.file for stack in stacks for line in stack)
        self.texts = {file: "".join(linecache.getlines(file)) for file in files}
        numbers = {text.strip(): number for number, text in cells.items() if text.strip()}
        self.cells = {f: numbers[t.strip()] for f, t in self.texts.items() if t.strip() in numbers}
        self.cells |= {f"cell-{n}": n for n in cells if f"cell-{n}" in files}  # `course audit`
        for number in cells.keys() - self.cells.values():  # those that never called the library
            self.texts[f"cell-{number}"], self.cells[f"cell-{number}"] = cells[number], number
        in_order = sorted(self.texts, key=lambda file: self.cells.get(file, -1))
        self.statements = [s for file in in_order for s in _parsed(file, self.texts[file])]
        self._functions = {getattr(s.node, "name", None): s for s in self.statements}
        self.at, self.flow = cache(self._at), cache(self._flow)

    def _at(self, line: Line) -> Statement | None:
        here = (s for s in self.statements if s.line.file == line.file)
        return next((s for s in here if s.line.number <= line.number <= s.last), None)

    def code(self, line: Line) -> str:
        lines = self.texts[line.file].split("\n")
        return lines[line.number - 1].strip() if 0 < line.number <= len(lines) else ""

    def _flow(self, stack: Stack) -> Flow:
        """Where the result of a call goes, from the innermost frame outwards."""
        flow: Flow = {}
        starts = list(filter(None, map(self.at, stack)))
        for depth, start in enumerate(starts):
            # A function that is called for no result works on its arguments.
            is_bare = depth and not start.writes and "print" not in start.words
            flow[start] = set(start.reads if is_bare else start.writes)
            self._spread(start, start.function, set(flow[start]), flow)
        if starts and (function := starts[-1].function):  # and on to whoever calls it
            self._spread(starts[-1], None, {function.name}, flow)
        return flow

    def _spread(self, start: Statement, scope: Any, holders: set[str], flow: Flow) -> None:
        for statement in self.statements[self.statements.index(start) + 1 :]:
            if statement.function is scope and statement.takes & holders:
                flow[statement] = set(holders)
                for call in (part for part in statement.parts if isinstance(part, ast.Call)):
                    self._enter(call, holders, flow)
                holders |= statement.writes
            elif statement.function is scope:
                holders -= statement.writes

    def _enter(self, call: ast.Call, holders: set[str], flow: Flow) -> None:
        """Into a function of the user's."""
        header = self._functions.get(getattr(call.func, "id", ""))
        if header and header not in flow and isinstance(header.node, ast.FunctionDef):
            given = [*zip([name.arg for name in header.node.args.args], call.args)]
            given += [(keyword.arg or "", keyword.value) for keyword in call.keywords]
            flow[header] = {name for name, value in given if _names(value) & holders}
            self._spread(header, header.node, set(flow[header]), flow)

    def precedes(self, first: Statement, second: Statement) -> bool:
        return self.statements.index(first) <= self.statements.index(second)

    def mentions(self, pattern: str, stack: Stack = ()) -> bool:
        """Anywhere, or in the lines of a call."""
        statements = filter(None, map(self.at, stack)) if stack else self.statements
        return any(statement.says(pattern) for statement in statements)

    def reaches(self, start: Stack, end: Stack) -> bool:
        return any(self.at(line) in self.flow(start) for line in end)

    def feeding(self, end: Stack, pattern: str) -> list[Statement]:
        """The statements that say something so named, and whose results reach a call."""
        keeping = (s for s in self.statements if s.writes and s.says(pattern))
        return [s for s in keeping if self.reaches((s.line,), end)]

    def caption(self, stack: Stack) -> str:
        """What the code calls a result: its variable, and the words that it is printed with."""
        own = list(filter(None, map(self.at, stack)))
        shown = [s for s in self.flow(stack) if "print" in s.words][:1]
        texts = [getattr(part, "value", None) for s in own + shown for part in s.parts]
        names = [name for statement in own for name in statement.writes]
        return " ".join(names + [text for text in texts if isinstance(text, str)]).lower()

    def meets_labels(self, stack: Stack) -> Statement | None:
        """Where predictions were compared with the labels by hand."""
        for statement, holders in self.flow(stack).items():
            compares = statement.has(ast.Eq, ast.NotEq, ast.Sub) or statement.says("crosstab|equal")
            if compares and any(map(_LABELS.search, statement.words - holders)):
                return statement
        return None


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
