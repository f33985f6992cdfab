"""Call an answer and keep what happened as plain data.

This is the only part of the checker that runs beside a student's code. It knows no right result.
"""

import builtins
import copy
import io
import random
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from typing import Any, NoReturn

import joblib
import numpy as np
import pandas as pd

from course_utils.checking.by_hand import Ban, locate, watching
from course_utils.checking.exercise import Case, Function, Question, Task
from course_utils.checking.plain import plain
from course_utils.checking.reading import read_choice, read_function

Outcome = dict[str, Any]
Observer = Callable[[Any], Any]
_DATA = (np.ndarray, pd.DataFrame, pd.Series, list, tuple, dict)
_OURS = ("course_utils", "course_checks", "course_tools")
_NOT_THE_LEARNERS = re.compile(r"[\\/](site-packages|dist-packages|lib[\\/]python[\d.]+|Lib)[\\/]")


def observers(task: Task, seed: int, starter: str = "") -> list[Observer]:
    """Functions to apply to the answer: one reads it, then one runs each group of cases."""
    if isinstance(task, Question):
        return [read_choice]
    bans = [locate(name) for name in task.by_hand]
    return [partial(read_function, starter)] + [
        partial(_run_group, task.prober, bans, [] if group.same_run else list(map(visible, cases)))
        for group, cases in zip(task.groups, task.draw_cases(seed))
    ]


def visible(case: Case) -> Case:
    """A case less its values named `_like_this`, which only the judge sees."""
    return {name: value for name, value in case.items() if not name.startswith("_")}


def _run_group(
    prober: Function | None, bans: Sequence[Ban], cases: list[Case], answer: Any
) -> list[Outcome]:
    with _undisturbed():
        return [_run_case(prober, bans, case, answer) for case in cases]


class _ReturnedNone(Exception):
    pass


def _run_case(prober: Function | None, bans: Sequence[Ban], case: Case, answer: Any) -> Outcome:
    given = copy.deepcopy(case)
    printed = Sink()
    inside = False

    def call(*arguments: Any) -> Any:
        nonlocal inside
        inside = True
        result = answer(*arguments)
        if isinstance(result, Iterator):  # a generator has not run yet
            result = plain(result)
        inside = False
        if result is None:
            raise _ReturnedNone
        return result

    outcome: Outcome
    with redirect_stdout(printed), redirect_stderr(Sink()), watching(bans) as called:
        try:
            seen = prober(call, **given) if prober else {"result": call(*given.values())}
            outcome = {"result": {}} | {name: plain(value) for name, value in seen.items()}
        except _ReturnedNone:
            outcome = {"result": None}
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            outcome = explain(error) | {"in_use": not inside}
    changed = [name for name in case if _changed(case[name], given[name])]
    notes = {"changed": changed, "printed": printed.start, "library": called[:1]}
    return outcome | {name: note for name, note in notes.items() if note}


def _changed(before: Any, after: Any) -> bool:
    if isinstance(before, pd.DataFrame | pd.Series):
        return not before.equals(after)
    if isinstance(before, np.ndarray) and before.dtype != object:
        return before.shape != after.shape or before.tobytes() != after.tobytes()
    return isinstance(before, _DATA) and repr(plain(before)) != repr(plain(after))


def explain(error: BaseException) -> Outcome:
    """An exception's text, and the last line of the learner's own that led to it."""
    line = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        file, module = frame.f_code.co_filename, frame.f_globals.get("__name__", "")
        if not module.startswith(_OURS) and not _NOT_THE_LEARNERS.search(file):
            line = traceback.FrameSummary(file, number, "").line or line
    kind = next(base for base in type(error).__mro__ if base.__name__[0] != "_").__name__
    # scikit-learn wraps a failed fit in a whole traceback, whose last line is the cause.
    text = str(error).strip()
    text = text.splitlines()[-1] if "Traceback (most recent" in text else " ".join(text.split())
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text[:5000])
    text = re.sub(r"\{[^{}]{120,}\}", "{...}", text)  # such as every valid name of a scorer
    text = text if len(text) <= 300 else re.sub(r" \S{,40}$", "", text[:300]) + " ..."
    outcome = {"error": f"{kind}: {text}" if text else kind, "line": line[:200]}
    # pandas and scikit-learn raise an error of their own for a package that they cannot import.
    causes = (error, error.__cause__, error.__context__) if isinstance(error, ImportError) else ()
    lacks = [cause.name for cause in causes if isinstance(cause, ModuleNotFoundError)]
    return outcome | {"lacks": lacks[0] or ""} if lacks else outcome


class Sink(io.TextIOBase):
    """Swallows any amount of output and remembers how it began."""

    start = ""

    def write(self, text: str) -> int:
        if len(self.start) < 200:
            self.start = (self.start + text)[:200]
        return len(text)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() has nobody to ask while an answer is checked")


# Built-ins that would wait for a person, or close the kernel.
UNATTENDED = {"input": _no_input, "breakpoint": lambda: None, "exit": sys.exit, "quit": sys.exit}


@contextmanager
def _undisturbed() -> Iterator[None]:
    """The same conditions for every answer, and the notebook's own put back afterwards."""
    states = np.random.get_state(), random.getstate()
    before = {name: vars(builtins).get(name) for name in UNATTENDED}
    np.random.seed(0)
    random.seed(0)
    vars(builtins).update(UNATTENDED)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            joblib.parallel_config(backend="sequential"),
        ):
            yield
    finally:
        vars(builtins).update(before)
        np.random.set_state(states[0])
        random.setstate(states[1])
