"""Run notebooks in workers, several at a time."""

import os
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import joblib
from threadpoolctl import threadpool_limits

from course_tools.notebook import code_cells, code_of
from course_tools.running import warm_parent
from course_tools.running.confine import Limits, Terms, readable_paths
from course_tools.running.judging import Judging
from course_tools.running.kernel import Hook, Kernel
from course_tools.running.plan import Plan
from course_tools.running.proof import our_fault
from course_tools.running.scorecard import PendingScorecard, Scorecard
from course_tools.running.scratch import Folder
from course_tools.running.steps import (
    Failure,
    Run,
    failure_in,
    faithful_run,
    packed_observers,
    quick_run,
)
from course_tools.running.supervisor import Step, run_steps
from course_utils.catalog import Chapter
from course_utils.checking.key import PRACTICE_SEED


class WholeRun(NamedTuple):
    result: Any  # what the last hook returned, or None; the student's code can forge it
    failures: list[Failure]  # a hook's has the cell 0


class Runner:
    """With `private` paths given, workers are confined, and kept from those paths as well.

    `own` code gets the user's environment, and may start programs.
    """

    def __init__(
        self,
        practice: bool = True,
        private: Sequence[Path] | None = None,
        jobs: int = 0,
        limits: Limits = Limits(),  # noqa: B008
        own: bool = False,
    ) -> None:
        self.practice, self.jobs = practice, jobs or joblib.cpu_count()
        readable = None if private is None else readable_paths(private)
        self.terms = Terms(limits, readable, dict(os.environ) if own else None)
        self.stop = threading.Event()
        self.pool = ThreadPoolExecutor(self.jobs)

    def __enter__(self) -> Self:
        warm_parent.start()
        self.one_thread = threadpool_limits(1)  # making a key should not take the workers' cores
        return self

    def __exit__(self, *error: object) -> None:
        self.stop.set()
        self.pool.shutdown(cancel_futures=True)
        self.one_thread.restore_original_limits()

    def start(
        self, notebook: dict[str, Any], chapter: Chapter, folder: Folder, whole: bool = False
    ) -> PendingScorecard:
        """`notebook` is as `parse` gives it, and `folder` holds what lies beside it.

        With `whole`, every cell is run as well, and each one that fails gets a note.
        """
        plan, seeds = Plan(code_of(notebook), chapter), {}
        for name in (look.name for look in plan.looks):
            with our_fault(chapter, name):
                seeds[name] = PRACTICE_SEED if self.practice else chapter.grading_seed(name)
                chapter.key(name, seeds[name])
                packed_observers(chapter, name, seeds[name])
        quick = quick_run(plan, seeds, self.terms.limits.seconds)
        judging = Judging(plan, code_cells(notebook), seeds, quick)
        future = self.pool.submit(self._mark, judging, folder, whole)

        def result() -> Scorecard:
            card = judging.scorecard(faithful := future.result())
            if whole and faithful:
                card.notes = [failure.sentence for failure in faithful.failures().values()]
            return card

        return PendingScorecard(future, result)

    def _mark(self, judging: Judging, folder: Folder, whole: bool) -> Run | None:
        """Do the quick run, and return the faithful one if that was needed."""
        plan, cells = judging.plan, judging.cells
        own = "\n".join(plan.code[place].statement.code for place in plan.own)
        uses_files = plan.own.intersection(plan.needs.shared, judging.quick.code)
        run_steps(judging.quick.steps, folder if uses_files else {}, own, self.terms, self.stop)
        if not (looks := judging.in_doubt()) and not whole:
            return None
        last = max(cells, default=0) if whole else max(plan.code[x.place].cell for x in looks)
        cells = {number: source for number, source in cells.items() if number <= last}
        seeds = {look.name: judging.seeds[look.name] for look in looks}
        run = faithful_run(plan, cells, seeds, self.terms.limits.seconds)
        run_steps(run.steps, folder, own, self.terms, self.stop)
        return run

    def run_whole(
        self, cells: Mapping[int, str], folder: Folder, before: Hook, after: Hook
    ) -> Future[WholeRun]:
        """Run every cell, between two functions that are given the notebook's namespace."""
        run = Run(self.terms.limits.seconds)
        for cell, source in cells.items():
            run.add_code(cell, cell, source, f"cell-{cell}", in_shell=True)
        code = "\n".join(cells.values())
        return self.pool.submit(self._run_whole, run, folder, code, before, after)

    def _run_whole(
        self, run: Run, folder: Folder, code: str, before: Hook, after: Hook
    ) -> WholeRun:
        first = Step(run.seconds, partial(Kernel.call, hook=before))
        last = Step(run.seconds, partial(Kernel.call, hook=after), builds=False)
        run_steps([first, *run.steps, last], folder, code, self.terms, self.stop)
        failures = [failure_in(first.result), *run.failures().values(), failure_in(last.result)]
        result = last.result.get("result") if isinstance(last.result, dict) else None
        return WholeRun(result, list(filter(None, failures)))
