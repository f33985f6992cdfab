"""The marks of a class, weighted, in the small form that is kept until the batch ends."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from course_tools.grading.roster import Owner
from course_tools.running.scorecard import Scorecard
from course_utils.catalog import chapters


class Row(NamedTuple):
    exercise: str
    status: str
    points: float
    max_points: float
    mistake: str
    message: str


class Problem(NamedTuple):
    file: str
    reason: str
    routine: bool = False  # such as the untouched copies in a clone


@dataclass
class Record:
    student: str
    owner: Owner
    rows: dict[str, list[Row]]  # by chapter
    unreadable: set[str]
    problems: list[Problem]
    page: str = ""

    @property
    def worth_telling(self) -> list[Problem]:
        return sorted(problem for problem in self.problems if not (problem.routine and self.rows))

    def points(self, chapter: str) -> float | None:
        """None where there was work that could not be read, or none that could."""
        if chapter in self.rows:
            return sum(row.points for row in self.rows[chapter])
        return 0 if self.rows and chapter not in self.unreadable else None

    def total(self, covered: list[str]) -> float | None:
        """Blank if any part is blank, so that nobody uploads a mark that is too low."""
        parts = [self.points(chapter) for chapter in covered]
        return None if None in parts or not parts else sum(filter(None, parts))


@dataclass
class Gradebook:
    wanted: list[str]  # the chapters asked for; if none, those that anybody handed in
    weights: Mapping[str, float]  # new maximum points by exercise; 0 drops it
    records: list[Record] = field(default_factory=list)
    stray: list[tuple[str, str, str]] = field(default_factory=list)  # problems that are nobody's

    @property
    def chapters(self) -> list[str]:
        return sorted(self.wanted or {name for record in self.records for name in record.rows})

    def worth(self, chapter: str) -> dict[str, float]:
        tasks = chapters()[chapter].tasks.items()
        worth = {name: self.weights.get(name, task.points) for name, task in tasks}
        return {name: points for name, points in worth.items() if points}

    def rows(self, marked: Scorecard) -> list[Row]:
        worth = self.worth(marked.chapter.name)
        return [
            Row(
                name,
                v.status,
                v.points / v.task.points * worth[name],
                worth[name],
                v.mistake,
                v.message[:2000],
            )
            for v in marked.verdicts
            if (name := v.task.name) in worth
        ]

    def most(self, covered: Iterable[str]) -> float:
        return sum(sum(self.worth(chapter).values()) for chapter in covered)

    def totals(self) -> list[float | None]:
        covered = self.chapters
        return [record.total(covered) for record in self.records]

    def doubtful_chapters(self) -> list[str]:
        """Chapters that may not be in the assignment, since most students left them alone."""
        covered = self.chapters
        if self.wanted or len(covered) < 2:
            return []
        readable = [record for record in self.records if record.rows]
        worked = [
            name
            for record in readable
            for name, rows in record.rows.items()
            if any(row.status != "not_attempted" for row in rows)
        ]
        return [name for name in covered if 2 * worked.count(name) < len(readable)]
