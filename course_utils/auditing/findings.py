"""What an audit reports, as plain values that can leave the process that made them."""

from dataclasses import dataclass, field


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
