"""A notebook's marks."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from course_utils.catalog import Chapter
from course_utils.checking.verdict import Verdict

UNJUDGED = "unjudged"  # the `mistake` of an answer on which the check itself failed
A_FILE = "a file"  # what an answer is `lacking`, if not a package


class Source(NamedTuple):
    cell: int  # counted from 1, text cells included
    code: str


@dataclass
class Scorecard:
    chapter: Chapter
    verdicts: list[Verdict]
    notes: list[str]
    present: set[str]  # the exercises that the notebook has a cell for
    sources: dict[str, Source] = field(default_factory=dict)  # what each verdict describes
    lacking: dict[str, str] = field(default_factory=dict)  # by exercise, a package or A_FILE
    faithful: bool = False  # whether the notebook had to be run in full

    def passed(self, name: str) -> bool:
        return any(v.task.name == name and v.status == "passed" for v in self.verdicts)

    @property
    def points(self) -> float:
        return sum(verdict.points for verdict in self.verdicts)

    @property
    def worked(self) -> bool:
        return any(verdict.status != "not_attempted" for verdict in self.verdicts)


class PendingScorecard(NamedTuple):
    """A notebook on its way through a worker."""

    future: Future[Any]
    result: Callable[[], Scorecard]  # waits for the future
