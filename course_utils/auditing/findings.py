"""What an audit reports. A `Report` is plain values, which can leave the process that made it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from course_utils.auditing.source import Stack


@dataclass
class Case:
    """A finding, before its lines are looked up and its replay is run."""

    kind: str
    message: str
    stacks: list[Stack]
    mend: str = ""
    replay: Callable[[], tuple[str, float, float]] | None = None
    rows: tuple[int, int] | None = None


@dataclass(frozen=True)
class Place:
    cell: int | None
    line: int
    code: str
    file: str = ""  # only for a module that the analysis imported


@dataclass
class Finding:
    kind: str
    message: str
    places: list[Place]  # the line to mend comes first
    mend: str = ""
    scores: tuple[str, float, float] | None = None  # a metric, as it was and mended
    rows: tuple[int, int] | None = None  # that a step learned from, and those of them held out


@dataclass
class Report:
    mistakes: list[Finding] = field(default_factory=list)
    looks: list[Finding] = field(default_factory=list)
    gaps: list[Finding] = field(default_factory=list)  # what could not be followed
    scores: int = 0  # lines whose score was followed

    @property
    def exit_code(self) -> int:
        return 1 if self.mistakes else 2 if self.gaps else 0
