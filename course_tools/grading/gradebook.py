"""The marks of a class: the checker's points, weighted, and then a person's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from course_tools.grading.adjustments import TOTAL, Adjustment, Adjustments
from course_tools.grading.pages import page_names
from course_tools.grading.roster import Student
from course_tools.grading.work import Answer, Work
from course_utils.catalog import Chapter, chapters
from course_utils.checking.exercise import Exercise, Written

Worth = dict[str, dict[str, float]]  # by chapter, the maximum of each exercise that counts


class Row(NamedTuple):
    exercise: str
    status: str
    points: float | None  # None while it waits for a person or a package
    max_points: float
    mistake: str
    message: str


def worth_of(chapter: Chapter, weights: Mapping[str, float]) -> dict[str, float]:
    """A hand-out holds no key to its questions, so there they count for nothing."""
    return {
        name: points
        for name, task in chapter.tasks.items()
        if (points := weights.get(name, task.points))
        and (isinstance(task, Exercise | Written) or "choice" in chapter.key(name))
    }


def checkers_points(answer: Answer, most: float) -> float | None:
    verdict = answer.verdict
    if isinstance(verdict.task, Written):
        return 0 if verdict.status == "not_attempted" and not answer.misspelt else None
    return None if answer.obstacle else verdict.points / verdict.task.points * most


@dataclass(eq=False)
class Record:
    student: Student
    work: Work
    adjustments: Adjustments
    worth: Worth
    page: str

    @cached_property
    def rows(self) -> dict[str, list[Row]]:
        """By chapter."""
        return {
            chapter: [self._row(chapter, name, most) for name, most in worth.items()]
            for chapter, worth in self.worth.items()
        }

    def _row(self, chapter: str, name: str, most: float) -> Row:
        if answer := self.work.answers.get(chapter, {}).get(name):
            verdict, points = answer.verdict, checkers_points(answer, most)
            message = answer.obstacle or verdict.message[:2000]
            row = Row(name, verdict.status, points, most, verdict.mistake, message)
        elif self.was_read(chapter):
            row = Row(name, "not_attempted", 0, most, "", "This chapter was not handed in.")
        else:
            row = Row(name, "not_attempted", None, most, "", "There was no notebook to read.")
        change = self.adjustments.get(name, Adjustment())
        if change.points is not None:
            was = "Marked by hand." if row.points is None else f"Adjusted from {row.points:g}."
            row = row._replace(points=change.points, message=f"{row.message} {was}")
        return row._replace(message=" ".join([row.message, *change.comments]).strip())

    def was_read(self, chapter: str) -> bool:
        """False where there was work that could not be read, or none that could."""
        answers = self.work.answers
        return chapter in answers or (bool(answers) and chapter not in self.work.unreadable)

    @property
    def has_unread(self) -> bool:
        return not (self.worth and all(map(self.was_read, self.worth)))

    def points(self, chapter: str) -> float | None:
        return _sum([row.points for row in self.rows[chapter]])

    @property
    def extra(self) -> Adjustment:
        return self.adjustments.get(TOTAL, Adjustment())

    @cached_property
    def total(self) -> float | None:
        """Blank if any part is blank, so that nobody uploads a mark that is too low."""
        total = _sum([*map(self.points, self.worth), self.extra.points or 0])
        return None if total is None or not self.worth else max(total, 0)

    def waiting(self) -> Iterator[Answer]:
        """The answers that keep the total blank."""
        for chapter, answers in self.work.answers.items():
            yield from (answers[row.exercise] for row in self.rows[chapter] if row.points is None)


def _sum(parts: list[float | None]) -> float | None:
    return None if None in parts else sum(filter(None, parts))


@dataclass
class Gradebook:
    worth: Worth
    records: list[Record]
    dropped: set[str]

    @cached_property
    def most(self) -> float:
        return sum(sum(worth.values()) for worth in self.worth.values())

    @cached_property
    def works(self) -> dict[Work, list[Record]]:
        """Each piece of work once, with the students that it is from."""
        works: dict[Work, list[Record]] = {}
        for record in self.records:
            works.setdefault(record.work, []).append(record)
        return works

    def exercises(self, chapter: str) -> list[str]:
        """Those that count, and those that are only recorded."""
        return [name for name in chapters()[chapter].starters if name not in self.dropped]

    def answers(self, chapter: str, name: str) -> dict[Work, Answer]:
        return {work: work.answers[chapter][name] for work in self.works if chapter in work.answers}

    def doubtful_chapters(self) -> list[str]:
        """Chapters that may not be in the assignment, since most students left them alone."""
        readable = [work for work in self.works if work.answers]
        worked = [
            chapter
            for work in readable
            for chapter, answers in work.answers.items()
            if any(answer.verdict.status != "not_attempted" for answer in answers.values())
        ]
        doubtful = [name for name in self.worth if 2 * worked.count(name) < len(readable)]
        return doubtful if len(self.worth) > 1 else []


def gradebook_of(
    works: Mapping[Student, Work],
    changes: Mapping[Student, Adjustments],
    wanted: Sequence[str],
    weights: Mapping[str, float],
) -> Gradebook:
    """Of the chapters that are wanted or, if none is named, of all that anybody handed in."""
    covered = wanted or sorted({name for work in works.values() for name in work.answers})
    worth = {name: worth_of(chapters()[name], weights) for name in covered}
    pages = page_names([student.name for student in works])
    records = [Record(s, works[s], changes.get(s, {}), worth, pages[s.name]) for s in works]
    return Gradebook(worth, records, {name for name in weights if not weights[name]})
