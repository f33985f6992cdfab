"""Fill in Moodle's grading worksheet. Headers are localised, so columns are found by content."""

import csv
import io
import re
from pathlib import Path

from course_tools.grading.gradebook import Gradebook, Problem
from course_tools.grading.roster import Owner
from course_tools.grading.spreadsheets import as_text
from course_utils.errors import CourseError

_PARTICIPANT = re.compile(r"\D+?(\d+)\s*")
_NUMBER = re.compile(r"\s*\d+([.,]\d+)?\s*")


class Worksheet:
    def __init__(self, file: Path) -> None:
        # Bytes that are not UTF-8 pass through untouched, so the file keeps its own encoding.
        text = file.read_bytes().decode("utf-8-sig", "surrogateescape")
        if "\0" in text:
            raise CourseError(f"{file} is UTF-16 or a workbook. Save it as CSV UTF-8.")
        for delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            rows = [row for row in rows if sum(bool(cell.strip()) for cell in row) > 3]
            self.students = [row for row in rows[1:] if _PARTICIPANT.fullmatch(row[0])]
            if self.students and (column := self._maximum_column()):
                self.header, self.maximum = rows[rows.index(self.students[0]) - 1], column
                self._by_id = {re.sub(r"\D", "", row[0]): row for row in self.students}
                return
        raise CourseError(
            f"{file} is not a Moodle grading worksheet with points: it needs the participant in "
            "the first column, and the grade followed by the maximum grade."
        )

    def _maximum_column(self) -> int:
        """The last column with one number throughout, and only numbers or blanks before it."""
        columns = list(zip(*self.students))
        for place in range(len(columns) - 1, 1, -1):
            is_constant = len(set(columns[place])) == 1 and _NUMBER.fullmatch(columns[place][0])
            if is_constant and all(
                _NUMBER.fullmatch(cell.strip() or "0") for cell in columns[place - 1]
            ):
                return place
        return 0

    def row_of(self, owner: Owner) -> list[str] | None:
        return self._by_id.get(owner.id) if owner.platform == "moodle" else None

    def write(self, book: Gradebook, file: Path) -> None:
        """Marks are scaled to the maximum grade. Rows with no mark keep what they had."""
        most = book.most(book.chapters)
        for record, total in zip(book.records, book.totals()):
            row = self.row_of(record.owner)
            if row is None:
                record.problems.append(Problem("", "not in the worksheet, so not in moodle.csv"))
            elif total is not None and most:
                maximum = row[self.maximum]
                grade = f"{total / most * float(maximum.replace(',', '.')):.2f}"
                row[self.maximum - 1] = grade.replace(".", ",") if "," in maximum else grade
        stream = io.StringIO()
        # The last column is the instructor's own comment, which Moodle reads back.
        rows = ([*map(as_text, row[:-1]), row[-1]] for row in self.students)
        csv.writer(stream).writerows([self.header, *rows])
        mark = "" if re.search("[\udc80-\udcff]", stream.getvalue()) else "\ufeff"
        file.write_bytes((mark + stream.getvalue()).encode("utf-8", "surrogateescape"))
