"""What the checker concludes about one answer."""

from dataclasses import dataclass, field
from typing import Any, Literal

from course_utils.checking.exercise import Task
from course_utils.language import say

Status = Literal["passed", "wrong", "error", "timeout", "not_attempted", "recorded"]


@dataclass
class Verdict:
    task: Task
    status: Status
    message: str = ""
    points: float = 0
    mistake: str = ""
    section: str = ""
    groups: list[tuple[str, bool]] = field(default_factory=list)
    # The smallest failing case: its inputs, then `yours` and `expected` where they help.
    example: dict[str, Any] = field(default_factory=dict)
    drawable: bool = False
    given: str = ""  # a question's letter, number or text
    calls: set[str] = field(default_factory=set)  # the notebook's functions that the answer uses
    through: str = ""  # an earlier answer among them that is itself not yet right


def not_attempted(task: Task) -> Verdict:
    return Verdict(task, "not_attempted", say("Write your answer, run its cell, then check it."))


def stop_reason(cause: str) -> tuple[Status, str]:
    """The status, and the end of a sentence, for code that had to be stopped."""
    if cause == "time":
        return "timeout", say("ran out of time. Look for a loop that never ends.")
    if cause == "memory":
        return "error", say("ran out of memory. Look for something that grows without end.")
    if cause == "resources":
        return "error", say("started too many threads or wrote too much to disk.")
    return "error", say("made Python exit or crash.")
