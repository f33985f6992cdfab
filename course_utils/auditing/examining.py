"""From the recorded facts to a report."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from course_utils.auditing import hooks, rules
from course_utils.auditing.choosing import chosen_on_test
from course_utils.auditing.findings import Case, Finding, Place, Report
from course_utils.auditing.flow import Source
from course_utils.auditing.looks import looks
from course_utils.auditing.report import MISTAKES
from course_utils.auditing.resampling import resampled
from course_utils.auditing.scores import Run
from course_utils.auditing.source import Stack
from course_utils.language import say

_RULES = (
    resampled,
    rules.learned_from_held_out_rows,
    rules.missed_a_step,
    rules.scored_on_training_rows,
    rules.auc_from_labels,
    rules.swapped_arguments,
    chosen_on_test,
    looks,
)


@contextmanager
def _unnoticed() -> Iterator[None]:
    recorder, hooks.recorder, state = hooks.recorder, None, np.random.get_state()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            redirect_stdout(io.StringIO()),
        ):
            yield
    finally:
        hooks.recorder = recorder
        np.random.set_state(state)


def _judge(run: Callable[[], Run], strict: bool) -> tuple[list[Case], Run | None, bool]:
    """The user's data can be anything. What defeats a rule is reported, and the others go on."""
    cases, made, finished = list[Case](), None, 0
    with suppress(*() if strict else (Exception,)):
        made = run()
    for rule in _RULES if made else ():
        with suppress(*() if strict else (Exception,)):
            cases += rule(made)  # type: ignore[arg-type]
            finished += rule is not looks
    return cases, made, finished == len(_RULES) - 1


def _finding(case: Case, places: list[Place]) -> Finding:
    finding = Finding(case.kind, case.message, places, case.mend, rows=case.rows)
    with suppress(Exception):  # then there is no second score
        pair = case.replay() if case.replay else None
        finding.scores = pair if pair and np.isfinite(pair[1:]).all() else None
    return finding


def _gap(message: str, *places: Place) -> Finding:
    return Finding("not_followed", message, list(places))


def examine(namespace: dict[str, Any], cells: dict[int, str], strict: bool = False) -> Report:
    """`strict` is for tests: it raises what the audit would list as not followed."""
    if not (recorder := hooks.recorder):
        message = say("Nothing was watched. Run `watch()` first, and then the analysis.")
        return Report(gaps=[_gap(message)])
    source = Source([fact.stack for fact in recorder.facts] + recorder.lost, cells)
    frames = [v for n, v in namespace.items() if isinstance(v, pd.DataFrame) and n[:1] != "_"]
    frames = sorted((frame for frame in frames if frame.size), key=len, reverse=True)[:3]
    with _unnoticed():
        cases, run, is_complete = _judge(partial(Run, recorder.facts, source, frames), strict)
        report = Report(scores=len({score.stack for score in run.scores}) if run else 0)
        for case in _distinct(cases):
            finding = _finding(case, _places(source, case.stacks, namespace))
            (report.mistakes if case.kind in MISTAKES else report.looks).append(finding)
    if lost := recorder.lost + (run.unfollowed if run else []):
        message = say("These scores could not be traced to a model that was fitted while watching.")
        report.gaps.append(_gap(message, *_places(source, lost, namespace)))
    if not is_complete:
        message = say(
            "The audit could not follow this data to the end, so it may have missed something."
        )
        report.gaps.append(_gap(message))
    elif not (report.scores or lost):
        message = say("No scikit-learn model was scored, so there was nothing to audit.")
        report.gaps.append(_gap(message))
    return report


def _distinct(cases: list[Case]) -> list[Case]:
    """One for each line to mend, and one of each kind of look."""
    kinds = {case.kind for case in cases}
    first: dict[object, Case] = {}
    for case in cases:
        line = case.stacks[0][0]
        is_explained = case.kind == "duplicates" and "resampled_before_split" in kinds
        if not is_explained and not (case.kind == "compared" and "chosen_on_test" in kinds):
            first.setdefault((case.kind, case.kind in MISTAKES and (line.file, line.number)), case)
    return list(first.values())


def _places(source: Source, stacks: list[Stack], namespace: dict[str, Any]) -> list[Place]:
    places, main = [], namespace.get("__file__")
    for stack in stacks:
        line, cell = stack[0], source.cells.get(stack[0].file)
        # A cell that is run without history has no number, and the kernel makes up its file.
        is_module = cell is None and line.file != main and Path(line.file).exists()
        file = Path(line.file).name if is_module else ""
        places.append(Place(cell, line.number, source.code(line), file))
    return list(dict.fromkeys(places))
