"""Turn what the workers saw into a scorecard."""

import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from course_tools.rehearsal import proved_key
from course_tools.running.causes import Causes
from course_tools.running.plan import Look, Plan
from course_tools.running.scorecard import A_FILE, UNJUDGED, Scorecard, Source
from course_tools.running.steps import Run, failure_in
from course_utils import feedback
from course_utils.catalog import CHECKS
from course_utils.checking.judge import blame_earlier, judge
from course_utils.checking.key import Key
from course_utils.checking.verdict import Verdict
from course_utils.language import joined, say

_FULL = "passed", "recorded"
_GARBLED = "garbled"


@dataclass
class Judging:
    plan: Plan
    cells: Mapping[int, str]
    keys: Mapping[str, Key]
    quick: Run
    faithful: Run | None = None

    @cached_property
    def causes(self) -> Causes:
        return Causes(self.plan, self.quick)

    def in_doubt(self) -> list[Look]:
        """The looks at answers that fail, and that might do better in a real kernel."""
        names = {look.name for look in self.plan.looks if self.causes.leave_doubt(look)}
        looks = [look for look in self.plan.looks if look.name in names]
        names -= {look.name for look in looks if self._judge(look, self.quick).status in _FULL}
        return [look for look in looks if look.name in names]

    def scorecard(self) -> Scorecard:
        runs = [self.quick, self.faithful] if self.faithful else [self.quick]
        stopped = [f for run in runs for f in run.failures().values() if f.stopped and f.cell]
        notes = list({failure.cell: failure.sentence for failure in stopped}.values())
        card = Scorecard(self.plan.chapter, [], notes, self.plan.present, faithful=len(runs) > 1)
        for name in self.plan.chapter.tasks:
            tried = [(look, run) for run in runs for look in run.looks if look.name == name]
            judged = [(self._judge(look, run), look) for look, run in tried]
            attempts = [row for row in judged if row[0].status != "not_attempted"]
            verdict = self._no_answer(name)
            if attempts:
                verdict, look = max(attempts, key=lambda row: _rank(row[0]))
                card.sources[name] = self._source(look)
                self._explain(verdict, look)
            for look, _ in tried if verdict.status not in _FULL else ():
                card.lacking |= zip([name], self.causes.lacking(look))
                if verdict.status == "error" and self.causes.misses_file(look):
                    card.lacking.setdefault(name, A_FILE)
            card.verdicts.append(verdict)
        blame_earlier(card.verdicts)
        return card

    def _judge(self, look: Look, run: Run) -> Verdict:
        task, observed = self.plan.chapter.tasks[look.name], [s.result for s in run.looks[look]]
        if failure_in(observed[0]):
            status: Any = "error" if self.plan.needs.binders[look.name] else "not_attempted"
            return Verdict(task, status, say("`{name}` was not defined.", name=task.name))
        try:
            verdict = judge(task, self.keys[look.name], observed)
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

    def _explain(self, verdict: Verdict, look: Look) -> None:
        """Add which cell is to blame, or stop the run if the check is."""
        if verdict.status in _FULL:
            return
        if verdict.mistake in (UNJUDGED, _GARBLED) and self.plan.chapter.solutions:
            proved_key(self.plan.chapter, look.name, self.keys[look.name]["seed"])
        code, failures, below = self.plan.code, self.causes.failures, look.definition + 1
        cell, cause = code[look.definition].cell, None
        failed = [place for place in self.causes.behind(look) if place in self.plan.own]
        if below in failures and (code[below].cell, code[below].statement.kind) == (cell, "broken"):
            cause = failures[below]  # the rest of the cell may be the rest of the answer
        elif failed and verdict.status == "error":
            cause = failures[look.definition if look.definition in failed else failed[0]]
            verdict.status = "timeout" if cause.stopped == "time" else "error"
        if cause or verdict.status != "wrong":
            where = cause.sentence if cause else say("The answer is in cell {cell}.", cell=cell)
            verdict.message = joined(verdict.message, where)


def _rank(verdict: Verdict) -> tuple[float, bool, bool]:
    """Of two that rank alike, the first is kept."""
    return verdict.points, verdict.status in _FULL, verdict.status == "wrong"
