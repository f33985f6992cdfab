"""Run steps in worker processes, within limits. A step that kills its worker costs only itself."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

import psutil

from course_tools.running import warm_parent
from course_tools.running.confine import DISK, MEMORY
from course_tools.running.worker import OUT_OF_MEMORY, Step, work
from course_utils.errors import CourseError

_TICK = 0.1
_MOST_THREADS = 64
_LARGEST_MESSAGE = 16_000_000
_IDLE = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
_processes = threading.Lock()  # multiprocessing polls every child when it starts one


class Run:
    """One worker. Iterating gives a result for each step, up to the one that stopped it."""

    def __init__(
        self, steps: Sequence[Step], folder: str, readable: list[str] | None, stop: threading.Event
    ) -> None:
        self.steps, self.stop = steps, stop
        self.current = -1
        self.cause = ""
        self.over = threading.Event()
        context = warm_parent.start()
        with _processes:
            self.pipe, theirs = context.Pipe(duplex=False)
            arguments = theirs, steps, folder, readable
            self.process: BaseProcess = context.Process(target=work, args=arguments, daemon=True)
            self.process.start()
            theirs.close()

    def __iter__(self) -> Iterator[Any]:
        watcher = threading.Thread(target=self._watch, daemon=True)
        watcher.start()
        try:
            # Only JSON is read: a pickle from a student's process could run code in this one.
            with suppress(EOFError, OSError, ValueError, RecursionError):
                if obstacle := self.pipe.recv_bytes().decode():
                    raise CourseError(f"A process for marking could not be set up: {obstacle}")
                for self.current in range(len(self.steps)):  # noqa: B020
                    yield json.loads(self.pipe.recv_bytes(_LARGEST_MESSAGE))
                self.current = len(self.steps)
        finally:
            self.over.set()
            watcher.join()
            code = self._end()
        if self.current < 0:
            raise CourseError(f"A process for marking could not start (exit code {code}).")
        if self.current < len(self.steps):
            self.cause = self.cause or ("memory" if code == OUT_OF_MEMORY else "crash")
            yield {"stopped": self.cause}

    def _end(self) -> int | None:
        self.pipe.close()
        if not wait([self.process.sentinel], _TICK):
            self.process.kill()
            wait([self.process.sentinel])
        with _processes:
            self.process.join()
            code = self.process.exitcode
            self.process.close()
        return code

    def _watch(self) -> None:
        """Charge a step for processor time and sleep, never for waiting on a busy machine."""
        watched, began, before, asleep, resident = -1, 0.0, 0.0, 0.0, 0
        with suppress(psutil.Error):
            while not self.over.wait(_TICK):
                process = psutil.Process(self.process.pid)
                used, step = sum(process.cpu_times()[:2]), self.current
                if step != watched or step < 0:
                    watched, began, asleep = step, used, 0.0
                    resident = resident or (process.memory_info().rss if step >= 0 else 0)
                elif used == before and (psutil.WINDOWS or process.status() in _IDLE):
                    asleep += _TICK
                before = used
                if self.stop.is_set():
                    self.cause = "interrupted"
                elif not 0 <= step < len(self.steps):
                    continue
                elif used - began + asleep > self.steps[step].seconds:
                    self.cause = "time"
                elif process.memory_info().rss > resident + MEMORY:
                    self.cause = "memory"
                elif process.num_threads() > _MOST_THREADS or _written(process) > 2 * DISK:
                    self.cause = "resources"
                if self.cause:
                    process.kill()
                    return


def _written(process: psutil.Process) -> int:
    """Bytes bound for a disk. Only Linux tells them apart from bytes sent to a pipe."""
    return process.io_counters().write_bytes if psutil.LINUX else 0
