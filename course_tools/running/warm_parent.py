"""Start the process that workers are forked from: a fresh Python, without the user's secrets."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import closing, nullcontext
from functools import cache
from multiprocessing.connection import Connection, wait
from typing import Any
from unittest import mock

# Forking is unsafe on macOS and absent on Windows. There each worker is a new Python.
METHOD = "forkserver" if sys.platform == "linux" else "spawn"
_PASSED_ON = """PATH HOME TMPDIR LD_LIBRARY_PATH PYTHONPATH PYTHONHOME OPENBLAS_CORETYPE
    SYSTEMROOT USERPROFILE APPDATA LOCALAPPDATA TEMP""".split()
_FIXED = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # fewer page tables for each fork to copy
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",  # sets keep their order from one regrade to the next
    "PYTHONSAFEPATH": "1",  # never import from the current folder, which may be a student's
    "PYTHONUTF8": "1",
}
_processes = threading.Lock()  # multiprocessing polls every child when it starts one


def _fixed_environment() -> Any:
    passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return mock.patch.dict(os.environ, passed_on | _FIXED, clear=True)


@cache
def start() -> None:
    if METHOD == "forkserver":
        from multiprocessing import forkserver

        # Each worker imports the program's main script again, so pytest's has to be quick too.
        under_pytest = ["pytest"] if "pytest" in sys.modules else []
        forkserver.set_forkserver_preload([*under_pytest, "course_tools.running.preload"])
        with _fixed_environment():
            forkserver.ensure_running()


def launch(target: Callable[..., None], *arguments: Any) -> tuple[Any, Connection]:
    """A process that runs `target(pipe, *arguments)`, and our end of the pipe."""
    context: Any = multiprocessing.get_context(METHOD)
    with _processes, _fixed_environment() if METHOD == "spawn" else nullcontext():
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=target, args=(theirs, *arguments), daemon=True)
        with theirs:
            process.start()
    return process, ours


def bury(process: Any) -> int:
    """Wait for the process to end, and return its exit code."""
    wait([process.sentinel])
    with _processes, closing(process):
        process.join()
        return process.exitcode
