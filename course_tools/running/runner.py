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
from course_tools.rehearsal import proved_key
from course_tools.running import warm_parent
from course_tools.running.confine import Limits, Terms, readable_paths
from course_tools.running.judging import Judging
from course_tools.running.kernel import Hook, Kernel
from course_tools.running.plan import Plan
from course_tools.running.scorecard import PendingScorecard
from course_tools.running.scratch import Folder
from course_tools.running.steps import Failure, Run, failure_in, faithful_run, quick_run
from course_tools.running.supervisor import Step, run_steps
from course_utils.catalog import Chapter
from course_utils.checking.key import Key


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

    def start(self, notebook: dict[str, Any], chapter: Chapter, folder: Folder) -> PendingScorecard:
        """`notebook` is as `parse` gives it, and `folder` holds what lies beside it."""
        plan = Plan(code_of(notebook), chapter)
        keys = {look.name: self._key(chapter, look.name) for look in plan.looks}
        quick = quick_run(plan, keys, self.terms.limits.seconds)
        judging = Judging(plan, code_cells(notebook), keys, quick)
        future = self.pool.submit(self._mark, judging, folder)
        return PendingScorecard(future, lambda: future.result().scorecard())

    def _key(self, chapter: Chapter, name: str) -> Key:
        if self.practice:
            return chapter.key(name)
        return proved_key(chapter, name, chapter.grading_seed(name))

    def _mark(self, judging: Judging, folder: Folder) -> Judging:
        plan, quick = judging.plan, judging.quick
        own = "\n".join(plan.code[place].statement.code for place in plan.own)
        uses_files = plan.own.intersection(plan.needs.shared, quick.code)
        run_steps(quick.steps, folder if uses_files else {}, own, self.terms, self.stop)
        if looks := judging.in_doubt():
            judging.faithful = faithful_run(plan, judging.cells, looks, judging.keys, quick.seconds)
            run_steps(judging.faithful.steps, folder, own, self.terms, self.stop)
        return judging

    def run_whole(
        self, cells: Mapping[int, str], folder: Folder, before: Hook, after: Hook
    ) -> Future[WholeRun]:
        """Run every cell, between two functions that are given the notebook's namespace."""
        run = Run(self.terms.limits.seconds)
        first = Step(run.seconds, partial(Kernel.call, hook=before))
        last = Step(run.seconds, partial(Kernel.call, hook=after), builds=False)
        for cell, source in cells.items():
            run.add_cell(cell, source)

        def run_all() -> WholeRun:
            code = "\n".join(cells.values())
            run_steps([first, *run.steps, last], folder, code, self.terms, self.stop)
            failures = [failure_in(first.result), *run.failures().values(), failure_in(last.result)]
            result = last.result.get("result") if isinstance(last.result, dict) else None
            return WholeRun(result, list(filter(None, failures)))

        return self.pool.submit(run_all)
