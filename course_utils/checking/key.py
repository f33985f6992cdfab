"""The key: what the reference and the known mistakes give on one seed's cases."""

import hashlib
from typing import Any

from course_utils.checking.exercise import Number, Question, Task, Written
from course_utils.checking.observe import Outcome, observers
from course_utils.checking.plain import plain, same

Key = dict[str, Any]
PRACTICE_SEED = 1


def make_key(task: Task, reference: Any, seed: int) -> Key:
    if isinstance(task, Written):
        return {"seed": seed}
    if isinstance(task, Number):
        return {"seed": seed, "choice": plain(reference)}
    if isinstance(task, Question):
        return {"seed": seed, "choice": sealed(task, reference)}
    if not task.compare:
        return {"seed": seed}
    _, *groups = observers(task, seed)

    def results(function: Any) -> list[list[Outcome]]:
        return [[essence(outcome) for outcome in run(function)] for run in groups]

    expected = results(reference)
    mistakes = {
        mistake.id: [
            [None if same(wrong, right) else wrong for wrong, right in zip(*group)]
            for group in zip(results(mistake.function), expected)
        ]
        for mistake in task.mistakes
    }
    return {"seed": seed, "expected": expected, "mistakes": mistakes}


def essence(outcome: Outcome) -> Outcome:
    """The part of an outcome that is the same under every library version."""
    if "error" in outcome:
        return {"error": outcome["error"].partition(":")[0]}
    return {"result": outcome["result"]}


def sealed(question: Question, letter: str) -> str:
    """Keeps a glance at the key from spoiling a question. Trying each letter still opens it."""
    return hashlib.sha256(f"{question.name} {letter}".encode()).hexdigest()[:16]
