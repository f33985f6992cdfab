"""Observations in, verdict out."""

import re
from typing import Any
from unicodedata import normalize

from course_utils.checking.diagnose import diagnose
from course_utils.checking.exercise import Exercise, Question, Task
from course_utils.checking.key import Key, sealed
from course_utils.checking.observe import visible
from course_utils.checking.trial import Trial
from course_utils.checking.verdict import Verdict, not_attempted, stop_reason
from course_utils.language import say


def judge(task: Task, key: Key, observed: list[Any]) -> Verdict:
    """`observed` holds what each of the task's observers returned, or `{"stopped": cause}`."""
    reading, *groups = observed
    if isinstance(task, Question):
        return _judge_choice(task, key, reading)
    if "not_a_function" in reading:
        message = say(
            "`{name}` holds a value of type `{type}`, not a function. Was the name reused?",
            name=task.name,
            type=reading["not_a_function"],
        )
        return Verdict(task, "wrong", message, mistake="not_a_function")
    verdict = _judge_function(task, key, reading, groups)
    return (
        not_attempted(task) if reading.get("untouched") and verdict.status != "passed" else verdict
    )


def _judge_choice(question: Question, key: Key, reading: dict[str, Any]) -> Verdict:
    choice = reading.get("choice")
    if isinstance(choice, list) and len(choice) == 1:
        [choice] = choice
    letter = (
        re.sub(r"[\W_]", "", normalize("NFKC", choice)).lower() if isinstance(choice, str) else None
    )
    if reading.get("untouched") or letter == "":
        return not_attempted(question)
    if letter is None or letter not in question.explanations:
        options = ", ".join(f'"{option}"' for option in question.explanations)
        message = say("Answer with one letter in quotes: {options}.", options=options)
        return Verdict(question, "wrong", message)
    why = say(question.explanations[letter])
    if sealed(question, letter) == key["choice"]:
        return Verdict(question, "passed", why, question.points)
    return Verdict(question, "wrong", why, mistake=f"option_{letter}", section=question.section)


def _judge_function(
    exercise: Exercise, key: Key, reading: dict[str, Any], observed: list[Any]
) -> Verdict:
    observed = [observed[0] if g.same_run else seen for g, seen in zip(exercise.groups, observed)]
    groups = [_trials(exercise, key, place, seen) for place, seen in enumerate(observed)]
    library = [name for group in groups for t in group for name in t.outcome.get("library", [])]
    if library:
        message = say(
            "This one is by hand, and your code calls `{name}`. Use the library to test your "
            "function, outside it, and work out the result yourself.",
            name=library[0],
        )
        return Verdict(exercise, "wrong", message, mistake="library_call", section=exercise.section)

    passed = [bool(group) and all(trial.passed for trial in group) for group in groups]
    results = list(zip(exercise.groups, passed, strict=True))
    if all(passed):
        return Verdict(exercise, "passed", points=exercise.points)
    first = passed.index(False)
    if groups[first]:
        verdict, trial = diagnose(exercise, key, groups, first, reading)
        verdict.example = _example(trial)
        verdict.drawable = bool(exercise.picture) and trial.usable and not trial.right_value
    else:
        status, reason = stop_reason(observed[first]["stopped"])
        verdict = Verdict(exercise, status, say("Your function {reason}", reason=reason))
    if passed[0]:
        verdict.points = sum(group.points for group, ok in results if ok)
        verdict.groups = [(group.label, ok) for group, ok in results]
    verdict.section = verdict.section or exercise.section
    return verdict


def _trials(exercise: Exercise, key: Key, place: int, outcomes: Any) -> list[Trial]:
    if isinstance(outcomes, dict):  # the group was stopped
        return []
    cases = exercise.draw_cases(key["seed"])[place]
    expected = key["expected"][place] if exercise.compare else [{}] * len(cases)
    return [Trial(exercise, *row) for row in zip(cases, outcomes, expected, strict=True)]


def _example(trial: Trial) -> dict[str, Any]:
    example = visible(trial.case)
    if printed := trial.outcome.get("printed"):
        example["printed"] = printed.strip()
    if trial.outcome.get("result", {}) != {}:  # a probe may report facts alone
        example["yours"] = trial.yours
    if trial.exercise.compare and not trial.right_value:
        example["expected"] = trial.expected
    return example
