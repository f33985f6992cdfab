"""Where a value goes in the user's code, followed by name from statement to statement."""

import ast
import linecache
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from course_utils.auditing.source import Line, Stack, Statement, names_in, parsed

_LABELS = re.compile(r"(?i)^y(_.*|te.*|tr.*|val.*|\d)?$|label|target|true|truth|actual|outcome")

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
        self.statements = [s for file in in_order for s in parsed(file, self.texts[file])]
        self._order = {statement: n for n, statement in enumerate(self.statements)}
        self._headers = {
            s.node.name: s for s in self.statements if isinstance(s.node, ast.FunctionDef)
        }
        self._scopes: dict[ast.AST | None, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            self._scopes[statement.function].append(statement)
        self._aliases: dict[str, set[str]] = defaultdict(set)  # as in `for part in train, test`
        for statement in self.statements:
            listed = getattr(statement.node, "iter", None) or getattr(statement.node, "value", None)
            names = names_in(listed) if isinstance(listed, ast.List | ast.Tuple | ast.Name) else ()
            for name in statement.writes if len(statement.writes) == 1 else ():
                self._aliases[name].update(names, *(self._aliases[one].copy() for one in names))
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
        starts, told = list(filter(None, map(self.at, stack))), set[str]()
        changed: set[str] = set()  # the globals that a function has worked on
        for depth, start in enumerate(starts):
            # A function that is called for no result works on its arguments.
            is_bare = depth and not start.writes and "print" not in start.words
            flow[start] = changed | (start.reads if is_bare else start.writes)
            flow[start].update(*(self._aliases[name] for name in start.writes & start.reads))
            later = [s for s in self._scopes[start.function] if not self.precedes(s, start)]
            holders = self._spread(later, set(flow[start]), flow)
            if start.function:
                bound = (
                    p for p in ast.walk(start.function) if type(getattr(p, "ctx", 0)) is ast.Store
                )
                local = {getattr(p, "id", "") for p in bound} | {
                    a.arg for a in start.function.args.args
                }
                changed = holders - local
            if start.function and start is starts[-1]:  # its callers are not known
                told.add(start.function.name)
            told |= {name for name in holders if name.startswith("self.")}
        for _ in range(3 if told else 0):  # through returns and attributes, a few calls deep
            for function, scope in self._scopes.items():
                if function not in [start.function for start in starts] or function is None:
                    holders = self._spread(scope, set(told), flow)
                    told |= {n for n in holders if n.startswith("self.") or n in self._headers}
        return flow

    def _spread(self, statements: list[Statement], holders: set[str], flow: Flow) -> set[str]:
        for statement in statements:
            own = [(name, call) for name, call in statement.calls if name in self._headers]
            entered = [self._enter(self._headers[name], call, holders, flow) for name, call in own]
            if any(entered) or (statement.takes | {name for name, _ in own}) & holders:
                flow[statement] = set(holders)
                holders |= statement.writes
            else:
                holders -= statement.writes - statement.reads
        return holders

    def _enter(self, header: Statement, call: ast.Call, holders: set[str], flow: Flow) -> bool:
        """Whether a function of the user's uses the value, as an argument or as a global."""
        assert isinstance(header.node, ast.FunctionDef)
        body = self._scopes[header.node]
        names = [a.arg for a in header.node.args.args if a.arg != "self"]
        given = [*zip(names, call.args), *((word.arg or "", word.value) for word in call.keywords)]
        inside = {name for name, value in given if names_in(value) & holders}
        local = {*names, *(name for statement in body for name in statement.writes)}
        inside |= {name for statement in body for name in statement.takes & holders - local}
        if inside and header not in flow:
            flow[header] = inside
            self._spread(body, set(inside), flow)
        return bool(inside)

    def precedes(self, first: Statement, second: Statement) -> bool:
        return self._order[first] <= self._order[second]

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

    def is_direct(self, start: Stack, end: Stack) -> bool:
        """Whether a result gets to a line as it is, and not blended with others."""
        first, last = self.at(start[0]), self.at(end[0])
        if not first or not last or first is last or first.function is not last.function:
            return True
        return isinstance(first.node, ast.Assign) and bool(first.writes & last.reads)

    def comparing(self, stack: Stack, with_labels: bool) -> Statement | None:
        """Where predictions met other values by hand. `with_labels` asks for ones so named."""
        for statement, holders in self.flow(stack).items():
            compares = statement.has(ast.Eq, ast.NotEq, ast.Sub) or statement.says("crosstab|equal")
            if compares and any(map(_LABELS.search, statement.words - holders)):
                return statement
            if not with_labels and any(all(map(names_in, pair)) for pair in statement.compared):
                return statement
        return None
