"""Name what is wrong with a failing answer, or say plainly that we cannot."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from course_utils.checking.exercise import Diagnosis
from course_utils.checking.matching import Evidence
from course_utils.checking.plain import same
from course_utils.checking.shapes import describe
from course_utils.checking.slips import Slip
from course_utils.checking.trial import Trial
from course_utils.language import joined, say

_NEARLY = 1e-3


@dataclass
class Finding:
    trial: Trial  # the smallest case that shows it
    id: str
    message: str
    section: str = ""
    central: bool = False


def diagnose(evidence: Evidence, reading: dict[str, Any]) -> Finding:
    finding = next(_findings(evidence, reading))
    if finding.trial.error:
        finding.message = joined(finding.message, _exception(finding.trial))
    return finding


def _findings(evidence: Evidence, reading: dict[str, Any]) -> Iterator[Finding]:
    """The surest explanation first."""
    exercise, wrong = evidence.exercise, evidence.wrong
    failing = [trial for trial in evidence.groups[evidence.first] if not trial.passed]
    raised = [trial for trial in failing if trial.error]
    if mistake := evidence.mistake():
        yield _named(wrong[0], mistake)
    yield from (_named(t, error) for t in raised[:1] for error in exercise.errors if t.shows(error))
    # Notebook data in place of an argument produces the symptoms of other mistakes.
    if reading.get("globals") and reading.get("unused"):
        yield Finding(failing[0], *_ignored_argument(reading))
    yield from (Finding(trial, "", "") for trial in raised)
    for trial in failing:
        if trial.yours is None:
            yield Finding(trial, *_no_result(trial))
        if trial.misshapen:
            yield Finding(trial, "wrong_shape", _wrong_form(trial))
        if changed := trial.outcome.get("changed"):
            message = say(
                "Your function changes its input `{name}`, so the caller's data is different "
                "afterwards. Work on a copy, or build a new array.",
                name=changed[0],
            )
            yield Finding(trial, "changes_input", message)
    for fault in sorted(exercise.faults, key=lambda fault: fault.slip):
        yield from (_named(trial, fault) for trial in failing if fault in trial.faults)
    slips, beneath = evidence.slips()
    if beneath and (beneath in exercise.mistakes or not evidence.symptom()):
        yield _both(wrong[0], slips[0], beneath)
    if symptom := evidence.symptom():
        yield _named(wrong[0], symptom)
    if reading.get("unused") or reading.get("globals"):
        yield Finding(failing[0], *_ignored_argument(reading))
    if slips:
        yield Finding(wrong[0], slips[0].id, reduce(joined, (slip.message for slip in slips)))
    if wrong and not evidence.first and all(same(t.yours, t.expected, _NEARLY) for t in wrong):
        message = say(
            "Your results are very close, and not exact. Look for something approximate, such as "
            "a small constant added to a denominator, or a value that is rounded on the way."
        )
        yield Finding(wrong[0], "slightly_off", message)
    if symptom := evidence.symptom(fallback=True):
        yield _named(wrong[0], symptom)
    yield Finding(failing[0], "", _unknown(evidence))


def _named(trial: Trial, known: Diagnosis) -> Finding:
    return Finding(trial, known.id, say(known.message), known.section, known.central)


def _both(trial: Trial, slip: Slip, known: Diagnosis) -> Finding:
    finding = _named(trial, known)
    finding.message = say(
        "There are two things to mend. {slip} And apart from that: {mistake}",
        slip=slip.message,
        mistake=finding.message,
    )
    return finding


def _unknown(evidence: Evidence) -> str:
    parts = dict(evidence.parts_right())
    right = "`, `".join(name for name in parts if parts[name])
    others = "`, `".join(name for name in parts if not parts[name])
    unknown = say(
        "This is not a mistake that the checker knows. Work the case below on paper, and find "
        "the first step where your code differs."
    )
    if not right:
        return unknown
    so_far = say("You have `{right}` right, and not yet `{others}`.", right=right, others=others)
    return joined(so_far, unknown)


def _wrong_form(trial: Trial) -> str:
    problem = say("The result has the wrong form: {problem}", problem=trial.misshapen)
    if not (form := trial.exercise.form):
        return problem
    result, expected = trial.outcome["result"], trial.expected
    if not isinstance(result, list):  # there are no parts to go into
        problem = say("Your function returns {result}.", result=describe(result))
    is_floats = isinstance(expected, np.ndarray) and expected.dtype.kind == "f" and expected.size
    if is_floats and same(result, expected.mean()):
        problem = say("Your function returns only their mean.")
    return joined(say("The task asks for {form}.", form=say(form)), problem)


def _exception(trial: Trial) -> str:
    error, line = trial.error.replace("`", "'"), trial.outcome["line"].replace("`", "'")
    if trial.outcome["in_use"]:
        return say("Using what your function returned raised `{error}`.", error=error)
    if line:
        return say("Your line `{line}` raised `{error}`.", line=line, error=error)
    return say("Calling your function raised `{error}`.", error=error)


def _no_result(trial: Trial) -> tuple[str, str]:
    if "printed" in trial.outcome:
        return "prints_instead", say(
            "Your function prints, but returns `None`. Printing shows a value to you; only "
            "`return` hands it to the code that called."
        )
    return "no_return", say(
        "Your function returns `None` here. Every path through it has to end in a `return` "
        "with the result. Methods that work in place, such as `sort` or `shuffle`, give `None` too."
    )


def _ignored_argument(reading: dict[str, Any]) -> tuple[str, str]:
    unused, used = "`, `".join(reading["unused"]), "`, `".join(reading["globals"])
    if unused and used:
        return "notebook_global", say(
            "Your function never uses `{unused}`, and reads `{used}` from the notebook. It has "
            "to work on whatever it is given, so use its own parameters.",
            unused=unused,
            used=used,
        )
    if used:
        return "notebook_global", say(
            "Your function reads `{used}` from the notebook, which stays the same whatever the "
            "function is given. Check whether you meant one of its own variables.",
            used=used,
        )
    return "unused_argument", say(
        "Your function never uses `{unused}`. Read the task again.", unused=unused
    )
