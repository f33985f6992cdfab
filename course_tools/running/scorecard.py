"""Turn what a worker saw into a notebook's marks, and say which cell is to blame."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from course_tools.running.plan import Attempt, Plan
from course_utils import feedback
from course_utils.catalog import Chapter
from course_utils.checking.judge import judge
from course_utils.checking.verdict import Verdict, stop_reason
from course_utils.language import joined, say

# A statement's place in the plan, or (which attempt, which of its observers).
Slot = int | tuple[int, int]


class Source(NamedTuple):
    cell: int  # counted from 1, text cells included
    code: str


@dataclass
class Scorecard:
    chapter: Chapter
    verdicts: list[Verdict]
    notes: list[str]
    present: set[str]  # the exercises that the notebook has a cell for
    sources: dict[str, Source] = field(default_factory=dict)  # what each verdict describes
    lacking: dict[str, str] = field(default_factory=dict)  # by exercise, a package not installed
    faithful: bool = False  # whether the notebook had to be run in full

    def passed(self, name: str) -> bool:
        return any(v.task.name == name and v.status == "passed" for v in self.verdicts)

    @property
    def points(self) -> int:
        return sum(verdict.points for verdict in self.verdicts)

    @property
    def worked(self) -> bool:
        return any(verdict.status != "not_attempted" for verdict in self.verdicts)


@dataclass
class PendingScorecard:
    """A notebook on its way through a worker."""

    chapter: Chapter
    seeds: dict[str, int]
    plan: Plan
    future: Future[dict[Slot, Any]]

    def result(self) -> Scorecard:
        keys = {
            attempt.name: self.chapter.key(attempt.name, self.seeds[attempt.name])
            for attempt in self.plan.attempts
        }
        results = self.future.result()
        best = {name: self._no_answer(name) for name in self.chapter.tasks}
        sources = {}
        for number, attempt in enumerate(self.plan.attempts):
            verdict = self._verdict(number, attempt, keys[attempt.name], results)
            so_far = best[attempt.name]
            is_first = so_far.status == "not_attempted" and verdict.status != "not_attempted"
            if is_first or verdict.points > so_far.points:
                best[attempt.name] = verdict
                cell, statement = self.plan.code[attempt.definition]
                sources[attempt.name] = Source(cell, statement.code)
        stopped = [place for place in sorted(self.plan.own) if "stopped" in results.get(place, {})]
        notes = [self._failure(place, results[place]) for place in stopped]
        return Scorecard(self.chapter, list(best.values()), notes, self.plan.present, sources)

    def _no_answer(self, name: str) -> Verdict:
        if name in self.plan.present:
            message = say("No answer was found in a code cell under the name `{name}`.", name=name)
        else:
            message = say(
                "`{name}` is missing. Was it deleted, or is this an old edition?", name=name
            )
        return Verdict(self.chapter.tasks[name], "not_attempted", message)

    def _verdict(
        self, number: int, attempt: Attempt, key: Any, results: dict[Slot, Any]
    ) -> Verdict:
        task = self.chapter.tasks[attempt.name]
        observed = [results[number, index] for index in range(1 + len(getattr(task, "groups", ())))]
        try:
            if "stopped" in observed[0]:
                verdict = Verdict(task, "error", say("`{name}` was not defined.", name=task.name))
            else:
                verdict = judge(task, key, observed)
            if verdict.example:
                feedback.as_text(verdict)  # fail here, rather than while the reports are written
        except Exception:  # the student's process wrote these, and can write anything
            verdict = Verdict(task, "error", say("Your code garbled the results of its check."))
        if verdict.status in ("passed", "not_attempted"):
            return verdict
        failed = [place for place in sorted(attempt.needs & self.plan.own) if results.get(place)]
        beside = self.plan.code[attempt.definition + 1 :][:1]
        if beside and beside[0].statement.kind == "broken" and attempt.definition + 1 in results:
            # The rest of the cell may be the rest of the answer.
            cause = attempt.definition + 1
            verdict.message = joined(verdict.message, self._failure(cause, results[cause]))
        elif failed and verdict.status == "error":
            cause = attempt.definition if attempt.definition in failed else failed[0]
            verdict.message = joined(verdict.message, self._failure(cause, results[cause]))
            if results[cause].get("stopped") == "time":
                verdict.status = "timeout"
        elif verdict.status != "wrong":
            cell = self.plan.code[attempt.definition].cell
            verdict.message = joined(
                verdict.message, say("The answer is in cell {cell}.", cell=cell)
            )
        return verdict

    def _failure(self, place: int, result: dict[str, Any]) -> str:
        cell, statement = self.plan.code[place]
        line = str(result.get("line") or statement.code.strip().partition("\n")[0])[:80]
        if "stopped" in result:
            what = stop_reason(result["stopped"])[1]
        else:
            what = say("raised `{error}`.", error=str(result.get("error"))[:300].replace("`", "'"))
        return say(
            "Cell {cell}, at `{line}`, {what}", cell=cell, line=line.replace("`", "'"), what=what
        )
