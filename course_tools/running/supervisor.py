"""Run steps in a worker, within limits. A step that kills its worker costs only itself."""

import json
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import psutil

from course_tools.running import warm_parent
from course_tools.running.confine import Terms
from course_tools.running.scratch import Folder, scratch_copy
from course_tools.running.worker import OUT_OF_MEMORY, Action, work
from course_utils.checking.limits import TICK, Stopwatch
from course_utils.errors import CourseError

_MOST_WORKERS = 40
_MOST_THREADS = 64
_LARGEST_MESSAGE = 16_000_000
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")


@dataclass(eq=False)
class Step:
    seconds: float
    action: Action
    builds: bool = True  # later steps rely on it, so a new worker has to do it again
    relies_on: "Step | None" = None  # if that is stopped, this one is too
    result: Any = field(default_factory=lambda: {"stopped": "time"})


def run_steps(
    steps: Sequence[Step], folder: Folder, code: str, terms: Terms, stop: threading.Event
) -> None:
    """Fill in each step's result. After a death, start again without the step that caused it."""
    for _ in range(_MOST_WORKERS):
        if stop.is_set() or not steps:
            return
        with scratch_copy(folder, code) as (top, here):
            finished, cause = _Watched(steps, terms, stop).run(top, here)
        if not cause:
            return
        fatal, again = steps[finished], [step for step in steps[:finished] if step.builds]
        # An earlier answer may have used up the memory, so this one gets a clean second try.
        is_guilty = cause == "time" or fatal.builds or len(again) == finished
        lost = [step for step in steps if is_guilty and fatal in (step, step.relies_on)]
        for step in lost:
            step.result = {"stopped": cause}
        steps = again + [step for step in steps[finished:] if step not in lost]


class _Watched:
    """One worker, from its start to its end."""

    def __init__(self, steps: Sequence[Step], terms: Terms, stop: threading.Event) -> None:
        self.steps, self.terms, self.stop = steps, terms, stop
        self.current, self.cause, self.over = -1, "", threading.Event()

    def run(self, top: str, here: Path) -> tuple[int, str]:
        """How many steps were finished, and what stopped the next one."""
        actions = [step.action for step in self.steps]
        process, pipe = warm_parent.launch(work, actions, top, here, self.terms)
        watcher = threading.Thread(target=self._watch, args=[process.pid], daemon=True)
        watcher.start()
        try:
            with pipe, suppress(EOFError, OSError, ValueError, RecursionError):
                if obstacle := pipe.recv_bytes().decode():
                    raise CourseError(f"A process for marking could not be set up: {obstacle}")
                for self.current, step in enumerate(self.steps):  # noqa: B020
                    step.result = _decoded(pipe.recv_bytes(_LARGEST_MESSAGE))
                self.current += 1
        finally:
            self.over.set()
            watcher.join()
            if not wait([process.sentinel], 10 * TICK):
                process.kill()
            code = warm_parent.bury(process)
        if self.current < 0:
            raise CourseError(f"A process for marking could not start (exit code {code}).")
        death = self.cause or ("memory" if code == OUT_OF_MEMORY else "crash")
        return self.current, death if self.current < len(self.steps) else ""

    def _watch(self, pid: int) -> None:
        watched, resident, limits = -1, 0, self.terms.limits
        with suppress(psutil.Error):
            while not self.over.wait(TICK):
                process, step = psutil.Process(pid), self.current
                if self.stop.is_set():
                    self.cause = "interrupted"
                elif not 0 <= step < len(self.steps):
                    continue
                elif step != watched:
                    watched, stopwatch = step, Stopwatch(process)
                elif stopwatch.tick() > self.steps[step].seconds:
                    self.cause = "time"
                resident = resident or process.memory_info().rss
                # Only Linux tells bytes bound for a disk from bytes sent to a pipe.
                written = process.io_counters().write_bytes if psutil.LINUX else 0
                if process.memory_info().rss > resident + limits.memory:
                    self.cause = "memory"
                elif process.num_threads() > _MOST_THREADS or written > 2 * limits.file:
                    self.cause = "resources"
                if self.cause:
                    process.kill()
                    return


def _decoded(message: bytes) -> Any:
    """Only JSON is read: a pickle from a student's process could run code in this one."""
    result = json.loads(message.decode())
    if _SURROGATE.search(message):  # half of a pair could not be written to any report
        return json.loads(json.dumps(result, ensure_ascii=False).encode(errors="replace"))
    return result
