"""Observations in, verdict out."""

from collections.abc import Iterable
from typing import Any

from course_utils.checking.diagnose import diagnose
from course_utils.checking.exercise import Exercise, Question, Task
from course_utils.checking.key import Key
from course_utils.checking.matching import Evidence
from course_utils.checking.observe import visible
from course_utils.checking.questions import judge_question
from course_utils.checking.trial import Trial
from course_utils.checking.verdict import Verdict, not_attempted, stop_reason
from course_utils.language import joined, say


def judge(task: Task, key: Key, observed: list[Any]) -> Verdict:
    """`observed` holds what each of the task's observers returned, or `{"stopped": cause}`."""
    reading, *groups = observed
    if isinstance(task, Question):
        return judge_question(task, key, reading)
    if "not_a_function" in reading:
        message = say(
            "`{name}` holds a value of type `{type}`, not a function. Was the name reused?",
            name=task.name,
            type=reading["not_a_function"],
        )
        return Verdict(task, "wrong", message, mistake="not_a_function")
    verdict = _judge_function(task, key, reading, groups)
    verdict.calls = set(map(str, reading.get("calls", ())))
    return (
        not_attempted(task) if reading.get("untouched") and verdict.status != "passed" else verdict
    )


def blame_earlier(verdicts: Iterable[Verdict]) -> None:
    """Point a failing answer to an earlier one that it calls, if that is not yet right either."""
    unfinished: list[str] = []
    for verdict in verdicts:
        if verdict.status == "passed" or not isinstance(verdict.task, Exercise):
            continue
        called = [name for name in unfinished if name in verdict.calls]
        if called and verdict.status != "not_attempted" and not verdict.through:
            verdict.through = called[0]
            first = say(
                "Your function calls `{name}`, which is itself not yet right. Mend that first, "
                "then check this one again.",
                name=called[0],
            )
            # A pattern in its results may be the earlier answer's doing. A leak is seen.
            seen = {"library_call", *(fault.id for fault in verdict.task.faults if fault.central)}
            if verdict.status == "wrong" and verdict.mistake not in seen:
                verdict.message, verdict.mistake, verdict.section = "", "earlier_answer", ""
            verdict.message = joined(first, verdict.message)
        unfinished.append(verdict.task.name)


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
    if all(passed):
        return Verdict(exercise, "passed", points=exercise.points)
    sound = [bool(group) and all(trial.sound for trial in group) for group in groups]
    grave = [any(fault.central for t in group for fault in t.faults) for group in groups]
    first, central = (passed if all(sound) else sound).index(False), any(grave)
    if central and sound[0]:  # that is what costs the points, so it comes before any edge
        first = grave.index(True)
    if groups[first]:
        finding = diagnose(Evidence(exercise, key, groups, first), reading)
        trial, central = finding.trial, central or finding.central
        verdict = Verdict(exercise, "error" if trial.error else "wrong", finding.message)
        verdict.mistake, verdict.section = finding.id, finding.section
        verdict.example = _example(trial)
        verdict.drawable = bool(exercise.picture) and trial.usable and not trial.right_value
    else:
        status, reason = stop_reason(observed[first]["stopped"])
        verdict = Verdict(exercise, status, say("Your function {reason}", reason=reason))
    if sound[0] and not central:
        verdict.points = _partial_credit(exercise, sound, has_side_effect=passed != sound)
        if not all(sound):
            verdict.groups = [(group.label, ok) for group, ok in zip(exercise.groups, sound)]
    verdict.section = verdict.section or exercise.section
    return verdict


def _partial_credit(exercise: Exercise, sound: list[bool], has_side_effect: bool) -> float:
    """An edge costs its group's points, and a side effect one point or half of the only one."""
    points = sum(group.points for group, ok in zip(exercise.groups, sound) if ok)
    points = max(points - has_side_effect * min(1, exercise.points / 2), 0)
    return int(points) if points == int(points) else points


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
