"""Run the plans of notebooks in workers, several at a time."""

import shutil
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import cloudpickle
import joblib
from threadpoolctl import threadpool_limits

import course_checks
from course_tools.notebook import Unreadable, code_of
from course_tools.running import supervisor, warm_parent
from course_tools.running.confine import readable_paths
from course_tools.running.plan import Plan, make_plan
from course_tools.running.scorecard import PendingScorecard, Slot
from course_tools.running.worker import Step
from course_utils.catalog import Chapter
from course_utils.checking.key import PRACTICE_SEED
from course_utils.checking.observe import observers

# A real folder, or for each relative path a function that reads the file.
Folder = Path | Mapping[str, Callable[[], bytes]]
NEEDED_SECONDS = 30  # for a statement that an answer depends on
SCRATCH_SECONDS = 2  # for any other
_MOST_RESTARTS = 60
_MOST_SCRATCH_RESTARTS = 3

# Probes travel as code, because a worker may not import the modules that declare them.
cloudpickle.register_pickle_by_value(course_checks)


@cache
def _observers(chapter: Chapter, name: str, seed: int) -> list[Step]:
    task = chapter.tasks[name]
    packed = map(cloudpickle.dumps, observers(task, seed, chapter.starters[name]))
    return [Step(task.seconds, name=name, observer=observer) for observer in packed]


class Runner:
    """With `private` paths given, workers are confined, and kept from those paths as well."""

    def __init__(
        self, practice: bool = True, private: Sequence[Path] | None = None, jobs: int = 0
    ) -> None:
        self.practice, self.jobs = practice, jobs or joblib.cpu_count()
        self.readable = None if private is None else readable_paths(private)
        self.stop = threading.Event()
        self.pool = ThreadPoolExecutor(self.jobs)

    def __enter__(self) -> Self:
        self.one_thread = threadpool_limits(1)  # making a key should not take the workers' cores
        return self

    def __exit__(self, *error: object) -> None:
        self.stop.set()
        self.pool.shutdown(cancel_futures=True)
        self.one_thread.restore_original_limits()

    def start(self, notebook: dict[str, Any], chapter: Chapter, folder: Folder) -> PendingScorecard:
        """`notebook` is as `parse` gives it, and `folder` holds what lies beside it."""
        plan = make_plan(code_of(notebook), chapter)
        future: Future[dict[Slot, Any]] = Future()
        if plan.attempts:
            warm_parent.start()
            future = self.pool.submit(self._run, plan, self._steps(plan, chapter), folder)
        else:
            future.set_result({})
        return PendingScorecard(chapter, self._seeds(chapter), plan, future)

    def _seeds(self, chapter: Chapter) -> dict[str, int]:
        return {
            name: PRACTICE_SEED if self.practice else chapter.grading_seed(name)
            for name in chapter.starters
        }

    def _steps(self, plan: Plan, chapter: Chapter) -> dict[Slot, Step]:
        steps: dict[Slot, Step] = {}
        for place in range(max(attempt.place for attempt in plan.attempts) + 1):
            cell, statement = plan.code[place]
            if place in plan.needed or (cell == 0 and statement.kind == "import"):
                steps[place] = Step(NEEDED_SECONDS, statement.code)
            elif place in plan.own:
                steps[place] = Step(SCRATCH_SECONDS, statement.code)
            for number, attempt in enumerate(plan.attempts):
                if attempt.place == place:
                    if attempt.first:
                        steps[-1 - number] = Step(NEEDED_SECONDS, attempt.first)
                    for index, step in enumerate(
                        _observers(chapter, attempt.name, self._seeds(chapter)[attempt.name])
                    ):
                        steps[number, index] = step
        return steps

    def _run(self, plan: Plan, steps: dict[Slot, Step], beside: Folder) -> dict[Slot, Any]:
        if isinstance(beside, Path):
            return self._run_in(str(beside.resolve()), plan, steps)
        scratch = tempfile.mkdtemp(prefix="course-")
        try:
            for name, read in beside.items():
                with suppress(Unreadable, OSError):
                    Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                    Path(scratch, name).write_bytes(read())
            return self._run_in(scratch, plan, steps)
        finally:
            with suppress(RecursionError):  # a student can nest folders deeper than Python recurses
                shutil.rmtree(scratch, ignore_errors=True)

    def _run_in(self, folder: str, plan: Plan, steps: dict[Slot, Step]) -> dict[Slot, Any]:
        """Start again after each death, without the step that caused it."""
        results: dict[Slot, Any] = {}
        looks = [slot for slot in steps if isinstance(slot, tuple)]
        scratch, retried = plan.own - plan.needed, set[Slot]()
        for restarts in range(_MOST_RESTARTS):
            if self.stop.is_set() or all(slot in results for slot in looks):
                break
            run = supervisor.Run(list(steps.values()), folder, self.readable, self.stop)
            *before, (last, result) = zip(steps, list(run))
            done: set[Slot] = set(scratch) if restarts >= _MOST_SCRATCH_RESTARTS else set()
            if run.cause not in ("", "time") and last not in scratch | retried:
                # Earlier code may have used up the memory, so this step gets a clean second try.
                retried.add(last)
                done |= scratch
            else:
                before.append((last, result))
                done.add(last)
                if run.cause and isinstance(last, tuple) and last[1] <= 1:
                    # Without its ordinary cases an answer earns nothing, so the rest can go.
                    before += [
                        (slot, result) for slot in looks if slot[0] == last[0] and slot > last
                    ]
            results |= {
                slot: seen for slot, seen in before if slot in looks or isinstance(seen, dict)
            }
            done |= results.keys() & looks
            steps = {slot: step for slot, step in steps.items() if slot not in done}
        return {slot: {"stopped": "time"} for slot in looks} | results
