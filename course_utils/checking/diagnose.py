"""Name what is wrong with a failing answer, or say plainly that we cannot."""

from itertools import permutations
from typing import Any

import numpy as np

from course_utils.checking.exercise import Diagnosis, Exercise
from course_utils.checking.key import Key
from course_utils.checking.plain import same
from course_utils.checking.trial import Trial
from course_utils.checking.verdict import Verdict
from course_utils.language import joined, say


def diagnose(
    exercise: Exercise, key: Key, groups: list[list[Trial]], first: int, reading: dict[str, Any]
) -> tuple[Verdict, Trial]:
    """The verdict on the first failing group, and the smallest case that shows it."""
    failing = [trial for trial in groups[first] if not trial.passed]
    wrong = [trial for trial in failing if not trial.right_value]
    raised = [trial for trial in failing if trial.error]

    def found(trial: Trial, mistake: str, message: str, section: str = "") -> tuple[Verdict, Trial]:
        if trial.error:
            message = joined(message, _exception(trial))
        status: Any = "error" if trial.error else "wrong"
        return Verdict(exercise, status, message, mistake=mistake, section=section), trial

    def named(trial: Trial, diagnosis: Diagnosis) -> tuple[Verdict, Trial]:
        return found(trial, diagnosis.id, say(diagnosis.message), diagnosis.section)

    if wrong and (mistake := _matching_mistake(exercise, key, groups, first)):
        return named(wrong[0], mistake)
    for diagnosis in exercise.errors:
        if raised and raised[0].shows(diagnosis):
            return named(raised[0], diagnosis)
    # Notebook data in place of an argument produces the symptoms of other mistakes.
    if reading.get("globals") and reading.get("unused"):
        return found(failing[0], *_ignored_argument(reading))
    if raised:
        return found(raised[0], "", "")
    for trial in failing:
        if trial.yours is None:
            return found(trial, *_no_result(trial))
        if trial.misshapen:
            problem = say("The result has the wrong form: {problem}", problem=trial.misshapen)
            return found(trial, "wrong_shape", problem)
        if changed := trial.outcome.get("changed"):
            message = say(
                "Your function changes its input `{name}`, so the caller's data is different "
                "afterwards. Work on a copy, or build a new array.",
                name=changed[0],
            )
            return found(trial, "changes_input", message)
    for fault in exercise.faults:
        for trial in failing:
            if trial.fault is fault:
                return named(trial, fault)
    if symptom := _shown_by_all(wrong, [s for s in exercise.symptoms if not s.fallback]):
        return named(wrong[0], symptom)
    if slip := _general(wrong, reading):
        return found(failing[0], *slip)
    if symptom := _shown_by_all(wrong, [s for s in exercise.symptoms if s.fallback]):
        return named(wrong[0], symptom)
    unknown = say(
        "This is not a mistake that the checker knows. Work the case below on paper, and find "
        "the first step where your code differs."
    )
    return found(failing[0], "", unknown)


def _shown_by_all(wrong: list[Trial], symptoms: list[Diagnosis]) -> Diagnosis | None:
    return next((s for s in symptoms if wrong and all(trial.shows(s) for trial in wrong)), None)


def _matching_mistake(
    exercise: Exercise, key: Key, groups: list[list[Trial]], first: int
) -> Diagnosis | None:
    """A mistake that matches on every case up to the first failing group.

    Later groups only break ties, so an answer with two mistakes is told about the first.
    """
    so_far = [trial for group in groups[: first + 1] for trial in group]
    if all(trial.error for trial in so_far):
        return None  # any slip can raise everywhere, so that is no evidence
    best, most = None, 0
    for mistake in exercise.mistakes:
        agreement = [
            trial.agrees_with(wrong)
            for group, results in zip(groups, key["mistakes"][mistake.id])
            for trial, wrong in zip(group, results)
        ]
        if all(agreement[: len(so_far)]) and sum(agreement) > most:
            best, most = mistake, sum(agreement)
    return best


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
    unused = "`, `".join(reading["unused"])
    if reading["globals"]:
        return "notebook_global", say(
            "Your function never uses `{unused}`, and reads `{used}` from the notebook. It has "
            "to work on whatever it is given, so use its own parameters.",
            unused=unused,
            used="`, `".join(reading["globals"]),
        )
    return "unused_argument", say(
        "Your function never uses `{unused}`. Read the task again.", unused=unused
    )


def _general(wrong: list[Trial], reading: dict[str, Any]) -> tuple[str, str] | None:
    """Slips that any exercise can have."""

    def always(change: Any) -> bool:
        return bool(wrong) and all(same(t.yours, change(t.expected)) for t in wrong)

    if reading.get("unused"):
        return _ignored_argument(reading)
    if reading.get("globals"):
        return "notebook_global", say(
            "Your function reads `{used}` from the notebook, which stays the same whatever the "
            "function is given. Check whether you meant one of its own variables.",
            used="`, `".join(reading["globals"]),
        )
    if wrong and (names := getattr(wrong[0].expected, "_fields", ())):
        for order in permutations(range(len(names))):
            if always(lambda right, order=order: [right[place] for place in order]):
                return "wrong_order", say(
                    "The values are right, but they come as `{yours}`. Return `{expected}`.",
                    yours=", ".join(names[place] for place in order),
                    expected=", ".join(names),
                )
    if always(lambda right: _each_number(right, lambda x: 100 * x)):
        return "percent", say("Your results are 100 times too large. Return shares, not percent.")
    for digits in range(1, 6):
        if always(lambda right, digits=digits: _each_number(right, lambda x: round(x, digits))):
            return "rounded", say(
                "Your results are rounded. Return them in full, and round only when you print."
            )
    return None


def _each_number(value: Any, change: Any) -> Any:
    if isinstance(value, list | tuple | np.ndarray):
        return [_each_number(item, change) for item in value]
    return change(value) if isinstance(value, int | float | np.number) else value
