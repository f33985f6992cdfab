"""Start the process that workers are forked from: a fresh Python, without the user's secrets."""

import multiprocessing
import os
import sys
from functools import cache
from typing import Any
from unittest import mock

# Forking is unsafe on macOS and absent on Windows. There each worker is a new Python.
METHOD = "forkserver" if sys.platform == "linux" else "spawn"
_PASSED_ON = "PATH HOME TMPDIR LD_LIBRARY_PATH PYTHONPATH PYTHONHOME OPENBLAS_CORETYPE".split()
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


@cache
def start() -> Any:
    """Returns the multiprocessing context to start workers with."""
    context = multiprocessing.get_context(METHOD)
    if METHOD == "forkserver":
        from multiprocessing import forkserver

        # Each worker imports the program's main script again, so pytest's has to be quick too.
        under_pytest = ["pytest"] if "pytest" in sys.modules else []
        context.set_forkserver_preload([*under_pytest, "course_tools.running.preload"])
        passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        with mock.patch.dict(os.environ, passed_on | _FIXED, clear=True):
            forkserver.ensure_running()
    return context
