"""The one time limit, for `check` and the grader: processor time plus time asleep.

Waiting for a turn on a busy machine costs nothing.
"""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import psutil
from threadpoolctl import ThreadpoolController

TICK = 0.1
_IDLE = (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)


class Stopwatch:
    def __init__(self, process: psutil.Process) -> None:
        self.process, self.asleep = process, 0.0
        self.began = self.used = sum(process.cpu_times()[:2])

    def tick(self) -> float:
        """Call it every `TICK`. Returns the seconds charged so far."""
        before, self.used = self.used, sum(self.process.cpu_times()[:2])
        # Only Linux says whether a process is asleep or waiting for its turn.
        if self.used - before < TICK / 5 and (not psutil.LINUX or self.process.status() in _IDLE):
            self.asleep += TICK - (self.used - before)
        return self.used - self.began + self.asleep


@lru_cache(maxsize=1)
def _thread_pools(modules_loaded: int) -> ThreadpoolController:
    """Finding them takes longer than most checks, and only an import can add one."""
    return ThreadpoolController()


class _OutOfTime(BaseException):
    """Not an `Exception`, so that an answer's own `except Exception` lets it through."""


def within(seconds: float, observer: Callable[[Any], Any], answer: Any) -> Any:
    """Observe the answer in this process, and break into it if it does not finish."""
    done, late = threading.Event(), threading.Event()
    stopwatch = Stopwatch(psutil.Process())

    def watch(break_in: Callable[[], object]) -> None:
        while not done.wait(TICK):
            if stopwatch.tick() > seconds:
                late.set()
                break_in()

    try:
        # One thread, as in the grader: threads that wait still use up the limit.
        with _thread_pools(len(sys.modules)).limit(limits=1), _interruptible(late) as break_in:
            watcher = threading.Thread(target=watch, args=[break_in], daemon=True)
            watcher.start()
            try:
                seen = observer(answer)
            finally:
                done.set()
                watcher.join()
    except _OutOfTime:
        pass
    except MemoryError:
        return {"stopped": "memory"}
    return {"stopped": "time"} if late.is_set() else seen


@contextmanager
def _interruptible(late: threading.Event) -> Iterator[Callable[[], object]]:
    """Yield a function with which another thread raises `_OutOfTime` in this one."""
    thread = threading.get_ident()
    if threading.current_thread() is not threading.main_thread():
        throw = ctypes.pythonapi.PyThreadState_SetAsyncExc
        yield lambda: throw(ctypes.c_ulong(thread), ctypes.py_object(_OutOfTime))
        return

    def on_interrupt(*_: object) -> None:
        raise _OutOfTime if late.is_set() else KeyboardInterrupt

    # Only a signal wakes `time.sleep`, and on Windows only this one.
    before = signal.signal(signal.SIGINT, on_interrupt)
    try:
        if hasattr(signal, "pthread_kill"):
            yield lambda: signal.pthread_kill(thread, signal.SIGINT)
        else:
            yield lambda: signal.raise_signal(signal.SIGINT)
    finally:
        signal.signal(signal.SIGINT, before)
