"""The marks that go back to the platform."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from course_tools.grading.gradebook import Gradebook
from course_tools.grading.roster import Student
from course_tools.grading.spreadsheets import number_in, write_csv
from course_tools.grading.worksheet import NEW_COLUMN, Person, Worksheet


@dataclass
class Upload:
    assignment: str
    out_of: float | None
    sheet: Worksheet | None
    people: Mapping[Student, Person] = field(default_factory=dict)

    def write(self, book: Gradebook, has_named_chapters: bool, out: Path) -> Iterator[str]:
        is_scaled = self.sheet or self.out_of
        if is_scaled and not has_named_chapters and (doubtful := book.doubtful_chapters()):
            yield (
                "No marks to upload were written. Most students did no work on "
                f"{', '.join(doubtful)}, so it is unclear what the marks are out of. "
                "Name the chapters with --chapter."
            )
        elif self.sheet:
            yield from self._fill(self.sheet, book, out)
        else:
            yield from self._without_sheet(book, out)

    def _fill(self, sheet: Worksheet, book: Gradebook, out: Path) -> Iterator[str]:
        most = number_in(sheet.most) or self.out_of or book.most
        marks = {
            self.people[record.student]: record.total / book.most * most
            for record in book.records
            if record.student in self.people and record.total is not None and book.most
        }
        if sheet.platform == "moodle" and (over := [p for p in marks if marks[p] > most + 1e-9]):
            marks |= dict.fromkeys(over, most)
            yield f"Moodle takes no more than {most:g}, so that is the mark of {_names(over)}."
        sheet.write(marks, most, out / f"{sheet.platform}.csv")
        if unlisted := [record.student for record in book.records if record.student.is_unlisted]:
            yield f"Not in the worksheet, so enter their marks yourself: {_names(unlisted)}."
        yield (
            f"Upload {sheet.platform}.csv to {sheet.platform.capitalize()}. Its column "
            f"{sheet.header[sheet.column]} is out of {most:g}, and is filled for {len(marks)} of "
            f"{len(sheet.people)} students."
        )

    def _without_sheet(self, book: Gradebook, out: Path) -> Iterator[str]:
        """Canvas alone takes a file that it did not export."""
        owners = {record: record.student.owner for record in book.records}
        platforms = {owner.platform for owner in owners.values()}
        if known := {r: o for r, o in owners.items() if o.platform == "canvas" and o.id}:
            most = self.out_of or book.most
            rows: list[list[str | float]] = [
                [owner.name, owner.id, "", record.total / book.most * most]
                for record, owner in known.items()
                if record.total is not None and book.most
            ]
            header = ["Student", "ID", "Section", self.assignment or NEW_COLUMN]
            write_csv(out / "canvas.csv", header, rows)
            if loose := [record.student for record in owners if record not in known]:
                yield f"These have no id, so add --worksheet or enter their marks: {_names(loose)}."
            yield f"Upload canvas.csv to Canvas. Its marks are out of {most:g}."
        elif "canvas" in platforms:
            yield "Canvas imports no marks for anonymous work. Enter them in SpeedGrader."
        for platform in sorted(platforms & {"moodle", "blackboard", "brightspace"}):
            yield f"For a file to upload to {platform.capitalize()}, add its sheet as --worksheet."


def _names(people: list[Person] | list[Student]) -> str:
    return ", ".join(person.name for person in people)
