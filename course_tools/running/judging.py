"""Turn what the workers saw into a scorecard, and say who or what is to blame for a failure."""

import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from course_tools.running.needs import reaches_out
from course_tools.running.plan import Look, Plan
from course_tools.running.proof import prove
from course_tools.running.scorecard import UNJUDGED, Scorecard, Source
from course_tools.running.steps import Failure, Run, failure_in
from course_tools.statements import ANY_NAME
from course_utils import feedback
from course_utils.catalog import CHECKS
from course_utils.checking.judge import blame_earlier, judge
from course_utils.checking.key import PRACTICE_SEED
from course_utils.checking.verdict import Verdict
from course_utils.language import joined, say

_FULL = "passed", "recorded"
_GARBLED = "garbled"
_BAD_SYNTAX = re.compile("(Syntax|Indentation|Tab)Error")
_MISSES_SOMETHING = "NameError", "ImportError", "FileNotFoundError"


@dataclass
class Judging:
    plan: Plan
    cells: Mapping[int, str]
    seeds: Mapping[str, int]
    quick: Run

    def in_doubt(self) -> list[Look]:
        """The looks at answers that fail, and that might do better in a real kernel."""
        failures = self.quick.failures()
        names = {look.name for look in self.plan.looks if self._may_differ(look, failures)}
        looks = [look for look in self.plan.looks if look.name in names]
        names -= {look.name for look in looks if self._judge(look, self.quick).status in _FULL}
        return [look for look in looks if look.name in names]

    def _may_differ(self, look: Look, failures: dict[int, Failure]) -> bool:
        code, own = self.plan.code, self.plan.own
        suspects = look.needs & own
        if code[look.definition].statement.kind == "constant":
            suspects = {place for place in suspects if place > look.definition}
        left_out = own - self.quick.code.keys()
        skipped = any(p < look.place and code[p].statement.kind == "other" for p in left_out)
        for place in suspects:
            statement = code[place].statement
            if failure := failures.get(place):
                # A kernel here would have the same syntax, and the same packages.
                is_sure = statement.kind == "broken" and _BAD_SYNTAX.match(failure.error)
                if not is_sure and not self._package(failure, failures, place):
                    return True
            elif statement.for_ipython or (
                skipped and ANY_NAME in statement.binds and reaches_out(statement.code)
            ):
                return True
        return skipped and any(
            error.error.startswith(_MISSES_SOMETHING)
            and not self._package(error, failures, look.place + 1)
            for error in self._errors(look)
        )

    def scorecard(self, faithful: Run | None) -> Scorecard:
        plan, failures = self.plan, self.quick.failures()
        card = Scorecard(plan.chapter, [], [], plan.present, faithful=faithful is not None)
        for name in plan.chapter.tasks:
            runs = [self.quick, faithful] if faithful else [self.quick]
            tried = [(look, run) for run in runs for look in run.looks if look.name == name]
            judged = [(self._judge(look, run), look, run) for look, run in tried]
            verdict, look, run = max(judged, key=lambda row: _rank(row[0]), default=[None] * 3)
            if not verdict or verdict.status == "not_attempted":
                card.verdicts.append(self._no_answer(name))
            else:
                card.verdicts.append(verdict)
                card.sources[name] = self._source(look)
                if verdict.status not in _FULL:
                    self._blame(verdict, look, failures if run is self.quick else {})
            if not verdict or verdict.status not in _FULL:
                for look in (look for look in plan.looks if look.name == name):
                    card.lacking |= zip([name], self._lacking(look, failures))
        blame_earlier(card.verdicts)
        stopped = [*failures.values(), *(faithful.failures().values() if faithful else ())]
        card.notes = list({f.cell: f.sentence for f in stopped if f.stopped and f.cell}.values())
        return card

    def _judge(self, look: Look, run: Run) -> Verdict:
        task, observed = self.plan.chapter.tasks[look.name], [s.result for s in run.looks[look]]
        key = self.plan.chapter.key(look.name, self.seeds[look.name])
        if failure_in(observed[0]):
            status: Any = "error" if self.plan.needs.binders[look.name] else "not_attempted"
            return Verdict(task, status, say("`{name}` was not defined.", name=task.name))
        try:
            verdict = judge(task, key, observed)
            if verdict.example:
                feedback.as_text(verdict)  # fail here, rather than while the reports are written
            return verdict
        except Exception as error:  # the student's process wrote these, and can write anything
            files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        if any(file.startswith(str(CHECKS)) for file in files):
            message = say("The check itself failed on this answer, so a person has to mark it.")
            return Verdict(task, "error", message, mistake=UNJUDGED)
        message = say("Your code garbled the results of its check.")
        return Verdict(task, "error", message, mistake=_GARBLED)

    def _no_answer(self, name: str) -> Verdict:
        if self.plan.needs.binders[name]:
            message = say("`{name}` has not been answered yet.", name=name)
        elif name in self.plan.present:
            message = say("No answer was found in a code cell under the name `{name}`.", name=name)
        else:
            message = say(
                "`{name}` is missing. Was it deleted, or is this an old edition?", name=name
            )
        return Verdict(self.plan.chapter.tasks[name], "not_attempted", message)

    def _source(self, look: Look) -> Source:
        """The answer's cell as it was typed or, if that holds two answers, the marked one."""
        cell, statement = self.plan.code[look.definition]
        rivals = [p for p in self.plan.needs.binders[look.name] if self.plan.code[p].cell == cell]
        is_alone = len(rivals) <= 1 and cell in self.cells
        return Source(cell, self.cells[cell] if is_alone else statement.code)

    def _blame(self, verdict: Verdict, look: Look, failures: dict[int, Failure]) -> None:
        seed, code = self.seeds[look.name], self.plan.code
        if seed != PRACTICE_SEED or verdict.mistake in (UNJUDGED, _GARBLED):
            prove(self.plan.chapter, look.name, seed)  # the build has proved the practice cases
        cell, below = code[look.definition].cell, look.definition + 1
        failed = [place for place in self._used(look, failures) if place in self.plan.own]
        cause = None
        if below in failures and (code[below].cell, code[below].statement.kind) == (cell, "broken"):
            cause = failures[below]  # the rest of the cell may be the rest of the answer
        elif failed and verdict.status == "error":
            cause = failures[look.definition if look.definition in failed else failed[0]]
            verdict.status = "timeout" if cause.stopped == "time" else "error"
        if cause or verdict.status != "wrong":
            where = cause.sentence if cause else say("The answer is in cell {cell}.", cell=cell)
            verdict.message = joined(verdict.message, where)

    def _used(self, look: Look, failures: dict[int, Failure]) -> list[int]:
        """The failed statements that should have made the answer, or something that it reads."""
        used, places = {look.name}, list[int]()
        queue = [look.name]
        while queue:
            for place in look.needs.intersection(self.plan.needs.changers[queue.pop()]):
                places += [place] if place in failures else []
                queue += (reads := self.plan.code[place].statement.reads - used)
                used |= reads
        return sorted(set(places))

    def _errors(self, look: Look) -> Iterator[Failure]:
        for step in self.quick.looks[look]:
            if step.result == {"stopped": "undefined"}:
                yield Failure(0, "", f"NameError: name '{look.name}'", "", "")
            elif isinstance(step.result, list):
                yield from filter(None, map(failure_in, step.result))

    def _lacking(self, look: Look, failures: dict[int, Failure]) -> Iterator[str]:
        """A failed import alone is no evidence, since the answer may never reach its use."""
        failed = [(error, look.place + 1) for error in self._errors(look)]
        for place in self._used(look, failures):
            if self.plan.code[place].statement.kind != "import":
                failed.append((failures[place], place))
        return filter(None, (self._package(error, failures, place) for error, place in failed))

    def _package(self, failure: Failure, failures: dict[int, Failure], place: int) -> str:
        """The package that is not installed here, if that is where a failure comes from."""
        while unbound := re.match(r"NameError: name '(\w+)'", failure.error):
            binders = self.plan.needs.binders
            causes = [p for p in binders[unbound[1]] or binders[ANY_NAME] if p in failures]
            if (place := max((p for p in causes if p < place), default=-1)) < 0:
                return ""
            failure = failures[place]
        name = failure.lacks.partition(".")[0]
        is_name = re.fullmatch(r"[a-zA-Z]\w{,50}", name, re.ASCII)
        return name if is_name and name not in sys.modules and not find_spec(name) else ""


def _rank(verdict: Verdict) -> tuple[Any, ...]:
    """Of two that rank alike, the first is kept."""
    status = verdict.status
    return verdict.points, status in _FULL, status != "not_attempted", status == "wrong"
