"""What is kept of one piece of work once it is marked. The members of a group share one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from course_tools.running.scorecard import A_FILE, UNJUDGED
from course_utils.checking.verdict import Verdict
from course_utils.language import joined, say


class Problem(NamedTuple):
    file: str
    reason: str
    routine: bool = False  # such as the untouched copies in a clone


@dataclass
class Answer:
    verdict: Verdict
    file: str = ""
    cell: int = 0
    code: str = ""  # as the student wrote it
    lacking: str = ""  # a package, or A_FILE, that it needs and the grader does not have
    misspelt: str = ""  # a name in the notebook that may have been meant for it

    @property
    def obstacle(self) -> str:
        """What kept the checker from judging it, through no fault of the student's."""
        if self.lacking == A_FILE:
            missing = say("It needs a file that was not found, so a person has to mark it.")
            return joined(missing, self.verdict.message)
        if self.lacking:
            return say(
                "It needs `{module}`, which is neither installed nor among the files handed in.",
                module=self.lacking,
            )
        return self.verdict.message if self.verdict.mistake == UNJUDGED else ""


@dataclass(eq=False)
class Work:
    answers: dict[str, dict[str, Answer]] = field(default_factory=dict)  # by chapter and exercise
    notes: dict[str, list[str]] = field(default_factory=dict)  # by chapter
    unreadable: set[str] = field(default_factory=set)  # chapters that such a file may have held
    problems: list[Problem] = field(default_factory=list)
    replaced: list[Problem] = field(default_factory=list)  # worked copies that another displaced
    published: list[str] = field(default_factory=list)  # files made from our solutions' notebook
    language: str = ""

    @property
    def worth_telling(self) -> list[Problem]:
        return sorted(p for p in self.problems if not (p.routine and self.answers))
