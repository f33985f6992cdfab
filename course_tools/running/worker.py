"""The process that runs a student's code. It holds no reference, no key and no other student."""

import ctypes
import io
import json
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import joblib

from course_tools.running.confine import Terms, confine
from course_tools.running.guard import guard
from course_tools.running.kernel import Kernel

Action = Callable[[Kernel], Any]
OUT_OF_MEMORY = 86  # an exit code
_PR_SET_PDEATHSIG = 1


def work(pipe: Connection, actions: Sequence[Action], top: str, here: Path, terms: Terms) -> None:
    """Send an empty message once ready, then one JSON message for each action."""
    try:
        _detach(pipe)
        _move_in(top, here, terms)
    except Exception as error:
        pipe.send_bytes(repr(error).encode())
        raise
    kernel = Kernel(runs_commands=terms.environment is not None)
    send, encode, leave = pipe.send_bytes, json.JSONEncoder().encode, os._exit
    send(b"")
    with joblib.parallel_config(backend="sequential"):
        for action in actions:
            try:
                message = encode(action(kernel)).encode()
            except MemoryError:  # whatever grew is still held, so the rest needs a new process
                leave(OUT_OF_MEMORY)
            except BaseException:
                leave(1)
            send(message)
    leave(0)


def _detach(pipe: Connection) -> None:
    """Keep no handle but the pipe, and do not outlive the grader."""
    silence = os.open(os.devnull, os.O_RDWR)
    for standard in 0, 1, 2:
        os.dup2(silence, standard)
    sys.stdout = sys.stderr = io.TextIOWrapper(io.FileIO(1, "w", False), "utf-8", "replace")
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        os.closerange(3, pipe.fileno())
        os.closerange(pipe.fileno() + 1, 4096)


def _move_in(top: str, here: Path, terms: Terms) -> None:
    os.chdir(here)
    sys.dont_write_bytecode, tempfile.tempdir = True, top
    os.environ.update({**(terms.environment or {}), **os.environ})
    if terms.readable is None:
        guard(top, trusting=terms.environment is not None)
    else:
        os.environ["HOME"] = top
        confine(terms, top)
    # As in a kernel, a module beside the notebook comes second only to Python's own.
    standard = [p for p in sys.path if p.startswith(sys.base_prefix) and "-packages" not in p]
    sys.path[:0] = [*standard, ""]
