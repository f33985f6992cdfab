"""Trace what failed in a quick run to its cause, and say whether a real kernel might do better."""

import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec

from course_tools.running.needs import reaches_out
from course_tools.running.plan import Look, Plan
from course_tools.running.steps import Failure, Run, failure_in
from course_tools.statements import ANY_NAME, Statement

_UNBOUND = re.compile(r"NameError: name '(\w+)'")
_NO_NAME = "NameError", "ImportError"
_NO_FILE = "FileNotFoundError", "PermissionError", "OSError"
_BAD_SYNTAX = "SyntaxError", "IndentationError", "TabError"


class Causes:
    def __init__(self, plan: Plan, quick: Run) -> None:
        self.plan, self.quick, self.failures = plan, quick, quick.failures()
        self.statements = plan.needs.statements
        self.roots: dict[int, Failure] = {}
        for place, failure in self.failures.items():
            self.roots[place] = self._root(failure, place)

    def leave_doubt(self, look: Look) -> bool:
        """Whether any of the student's code that could matter was skipped, imitated or failed."""
        left_out = (p for p in self.plan.own - self.quick.code.keys() if p < look.place)
        skipped = any(self.statements[place].kind == "other" for place in left_out)
        # Nothing above can change a plain letter or number.
        top = look.definition if self.statements[look.definition].kind == "constant" else 0
        behind = set(self.behind(look))
        for place in (place for place in look.needs & self.plan.own if place >= top):
            statement, failure = self.statements[place], self.roots.get(place)
            if failure and _is_settled(statement, failure, is_needed=place in behind):
                continue
            is_magic = statement.for_ipython and "%%writefile" not in statement.code[:40]
            # What a star brings in may be called by a statement that seemed idle.
            is_star = statement.kind == "import" and ANY_NAME in statement.binds
            if failure or is_magic or (is_star and skipped and reaches_out(statement.code)):
                return True
        roots = self._errors(look) if skipped else ()
        return any(r.error.startswith(_NO_NAME + _NO_FILE) and not _package(r) for r in roots)

    def behind(self, look: Look) -> list[int]:
        """The failed statements that should have made the answer, or something that it reads."""
        names, queue, places = {look.name}, [look.name], set[int]()
        while queue:
            for place in look.needs.intersection(self.plan.needs.changers[queue.pop()]) - places:
                places.add(place)
                queue += self.statements[place].reads - names
                names |= self.statements[place].reads
        return sorted(places & self.failures.keys())

    def lacking(self, look: Look) -> Iterator[str]:
        """A failed import alone is no evidence, since the answer may never reach its use."""
        places = (place for place in self.behind(look) if self.statements[place].kind != "import")
        roots = [*self._errors(look), *(self.roots[place] for place in places)]
        return filter(None, map(_package, roots))

    def misses_file(self, look: Look) -> bool:
        return any(root.error.startswith("FileNotFoundError") for root in self._errors(look))

    def _errors(self, look: Look) -> Iterator[Failure]:
        """The root of each exception that the answer raised."""
        for result in (step.result for step in self.quick.looks[look]):
            if result == {"stopped": "undefined"}:
                result = [{"error": f"NameError: name '{look.name}'"}]
            errors = filter(None, map(failure_in, result if isinstance(result, list) else ()))
            yield from (self._root(error, look.place + 1) for error in errors)

    def _root(self, failure: Failure, place: int) -> Failure:
        """Follow a name that is not defined back to the statement that failed to define it."""
        binders, unbound = self.plan.needs.binders, _UNBOUND.match(failure.error)
        causes = reversed(binders.get(unbound[1]) or binders[ANY_NAME]) if unbound else ()
        return next((self.roots[p] for p in causes if p < place and p in self.roots), failure)


def _is_settled(statement: Statement, root: Failure, is_needed: bool) -> bool:
    """Whether a kernel here would fail as well, or the answer can do without the statement."""
    if _package(root) or (statement.kind == "broken" and root.error.startswith(_BAD_SYNTAX)):
        return True
    return not (is_needed or statement.for_ipython or root.error.startswith(_NO_NAME + _BAD_SYNTAX))


def _package(failure: Failure) -> str:
    """The package that is not installed here, if that is why it failed."""
    name = failure.lacks.partition(".")[0]
    is_name = re.fullmatch(r"[a-zA-Z]\w{,50}", name, re.ASCII)
    return name if is_name and name not in sys.modules and not find_spec(name) else ""
