"""The process that runs a student's code. It holds no reference, no key and no other student."""

import __future__

import builtins
import ctypes
import json
import linecache
import os
import pickle
import random
import signal
import sys
import tempfile
import warnings
from collections.abc import Sequence
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Any, NamedTuple

import joblib
import numpy as np

import course_utils
from course_tools.running.confine import confine
from course_utils.checking.observe import UNATTENDED, Sink, explain

OUT_OF_MEMORY = 86  # an exit code
_PR_SET_PDEATHSIG = 1


class Step(NamedTuple):
    seconds: float
    code: str = ""  # a statement to run, or
    name: str = ""  # an answer to observe
    observer: bytes = b""


def work(pipe: Connection, steps: Sequence[Step], folder: str, readable: list[str] | None) -> None:
    """Send an empty message once ready, then one JSON message for each step."""
    try:
        _detach(pipe)
        os.chdir(folder)
        sys.path.append(folder)
        if readable is not None:
            tempfile.tempdir = os.environ["HOME"] = folder
            confine(readable, folder)
    except Exception as error:
        pipe.send_bytes(repr(error).encode())
        raise
    namespace = _pretend_notebook()
    send, encode, leave = pipe.send_bytes, json.JSONEncoder().encode, os._exit
    send(b"")
    with joblib.parallel_config(backend="sequential"):
        for number, step in enumerate(steps):
            sys.stdout = sys.stderr = Sink()
            try:
                result = _observe(step, namespace) if step.name else _run(step, namespace, number)
                message = encode(result).encode()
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
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        os.closerange(3, pipe.fileno())
        os.closerange(pipe.fileno() + 1, 4096)


class _Obliging:
    """Stands in for IPython and the course's own calls: accepts anything and does nothing."""

    def __call__(self, *arguments: Any, **options: Any) -> "_Obliging":
        return self

    def __getattr__(self, name: str) -> "_Obliging":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


def _pretend_notebook() -> dict[str, Any]:
    for name in "check", "hint", "solution", "progress":
        setattr(course_utils, name, _Obliging())
    vars(builtins).update(UNATTENDED)
    sys.settrace = _guarded_settrace
    warnings.simplefilter("ignore")
    np.random.seed(0)
    random.seed(0)
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(get_ipython=_Obliging(), display=_Obliging())
    return vars(main)


def _guarded_settrace(tracer: Any, settrace: Any = sys.settrace) -> None:
    """By-hand checks trace calls, so the student's own code may not switch tracing off."""
    if not sys._getframe(1).f_code.co_filename.startswith("cell-"):
        settrace(tracer)


def _run(step: Step, namespace: dict[str, Any], number: int) -> dict[str, Any]:
    file = f"cell-{number}"
    linecache.cache[file] = (len(step.code), None, step.code.splitlines(keepends=True), file)
    try:
        exec(compile(step.code, file, "exec", __future__.annotations.compiler_flag), namespace)
    except MemoryError:
        raise
    except SyntaxError as error:
        return {"error": f"{type(error).__name__}: {error.msg}", "line": (error.text or "").strip()}
    except BaseException as error:
        return explain(error)
    return {}


def _observe(step: Step, namespace: dict[str, Any]) -> Any:
    if step.name not in namespace:
        return {"stopped": "undefined"}
    return pickle.loads(step.observer)(namespace[step.name])
