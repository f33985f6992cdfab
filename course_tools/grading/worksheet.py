"""A platform's grade sheet: who is in it, which column takes the marks, and writing it back."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from course_tools.grading.spreadsheets import UNDECODED, as_text, number_in, read_csv
from course_utils.errors import CourseError

NEW_COLUMN = "Honest Evaluation"
_PARTICIPANT = re.compile(r"([^\d@]+?)(\d+)")
# A column for marks: its title, and its maximum where the header gives that.
_FOR_MARKS = {
    "canvas": r"(?P<title>.+) \(\d+\)(?P<most>)",
    "blackboard": r"(?P<title>.+?) *\[[^\]:]+: *(?P<most>[\d.,]+)[^\]]*\] *\|\d+",
    "brightspace": r"(?P<title>.+) Points Grade(?: <.*?MaxPoints:(?P<most>[\d.,]+).*)?",
}
_IDS = {"canvas": ["id"], "blackboard": ["username"], "brightspace": ["orgdefinedid", "username"]}
_FULL_NAME = ("student", "full name", "全名", "姓名")
_OTHER_NAMES = "username|sis login id|sis user id|student id|id number|email|email address"
_COMMENT = re.compile(r"comment|feedback|kommentar|評語|回饋")

Row = list[str]


@dataclass(eq=False)
class Person:
    row: Row
    id: str
    name: str
    aliases: set[str]


class Worksheet:
    def __init__(self, file: Path, assignment: str = "", encoding: str = "") -> None:
        self.file = file
        table = read_csv(file, lambda rows: any(_headers(rows)), encoding)
        if table is None:
            raise CourseError(
                f"{file} is not a Moodle grading worksheet, or a grade sheet of Canvas, Blackboard "
                "or Brightspace. Give it as the platform exports it."
            )
        start, self.platform, self.id_column = next(_headers(table))
        self.header, self.titles = table[start], [_title(cell) for cell in table[start]]
        width = len(self.header)
        self.rows = [
            row + [""] * (width - len(row)) for row in table[start + 1 :] if _is_filled(row)
        ]
        self.name_columns = self._name_columns()
        self.people = [person for row in self.rows if (person := self._person(row))]
        if len(ids := [person.id for person in self.people]) > len(set(ids)):
            raise CourseError(f"{file} has two rows for {max(ids, key=ids.count)}. Keep one.")
        find = self._moodle_column if self.platform == "moodle" else self._named_column
        self.column, self.most = find(assignment)

    def _name_columns(self) -> list[int]:
        for names in [[name] for name in _FULL_NAME] + [["first name", "last name"]]:
            if all(name in self.titles for name in names):
                return [self.titles.index(name) for name in names]
        return [self.id_column + 1] if self.platform == "moodle" and not self.id_column else []

    def _person(self, row: Row) -> Person | None:
        cell = row[self.id_column].strip().lstrip("#").removesuffix(".0")
        number = _PARTICIPANT.fullmatch(cell) if self.platform == "moodle" else None
        name = normalize(
            "NFC", " ".join(word for c in self.name_columns for word in row[c].split())
        )
        if not (number or (cell and self.platform != "moodle")) or name == "Student, Test":
            return None
        others = (
            other for title, other in zip(self.titles, row) if re.fullmatch(_OTHER_NAMES, title)
        )
        aliases = {name, cell, *(other.strip().lstrip("#") for other in others)} - {""}
        return Person(row, number[2] if number else cell, name or cell, aliases)

    def _named_column(self, assignment: str) -> tuple[int, str]:
        matches = (
            re.fullmatch(_FOR_MARKS[self.platform], cell.strip(), re.I) for cell in self.header
        )
        columns = {place: match for place, match in enumerate(matches) if match}
        chosen = [
            p
            for p, m in columns.items()
            if _title(assignment) in ("", _title(m["title"]), self.titles[p])
        ]
        if self.platform == "canvas" and not columns:  # it makes an assignment for a new column
            self.header.append(assignment or NEW_COLUMN)
            for row in self.rows:
                row.append("")
            return len(self.header) - 1, ""
        if len(chosen) != 1:
            titles = ", ".join(f'"{match["title"]}"' for match in columns.values())
            raise CourseError(
                f"Say with --assignment which column of {self.file} takes the marks. It has "
                f"{titles or 'none for points: make one on the platform, and export it again'}."
            )
        [place] = chosen
        # Canvas has its maximums in a row that is nobody's.
        nobodys = [row[place] for row in self.rows[:3] if not row[self.id_column].strip()]
        stated = [columns[place]["most"], *(cell.strip() for cell in nobodys)]
        most = next((text for text in stated if text and re.search(r"\d|#", text)), "")
        if most and number_in(most) is None:
            raise CourseError(f"{self.file} gives {most} as the maximum. Write a plain number.")
        return place, most

    def _moodle_column(self, assignment: str) -> tuple[int, str]:
        """Its headers are translated. The maximum is one number throughout, after the grade."""
        columns = list(zip(*(person.row for person in self.people)))
        numeric = [all(number_in(c.strip() or "0") is not None for c in cells) for cells in columns]
        constant = [
            p for p, cells in enumerate(columns) if len(set(cells)) == 1 and number_in(cells[0])
        ]
        named = [p for p in constant if re.match("maximum|最高", self.titles[p])]
        grades = [_title(assignment), "grade", "成績"]
        grade = next((self.titles.index(t) for t in grades if t and t in self.titles), None)
        for place in named or reversed(constant):
            if grade is not None and grade != place:
                return grade, columns[place][0]
            if grade is None and not self.id_column and numeric[place - 1]:
                return place - 1, columns[place][0]
        raise CourseError(
            f"{self.file} is not a Moodle grading worksheet with points: it needs a grade followed "
            "by its maximum. If its columns were moved, give the grade's header as --assignment."
        )

    def is_late(self, person: Person) -> bool:
        status = (c for title, c in zip(self.titles, person.row) if title in ("status", "狀態"))
        return any(re.search(r"\blate\b|遲交", cell) for cell in status)

    def write(self, marks: dict[Person, float], most: float, file: Path) -> None:
        """A row with no mark keeps what it had."""
        for person, mark in marks.items():
            text = f"{mark:.2f}"
            person.row[self.column] = text.replace(".", ",") if "," in self.most else text
        for row in self.rows:
            if "points possible" in map(_title, row) and not row[self.column].strip():
                row[self.column] = as_text(most)
        # The platform reads numbers and the instructor's own comments back as they stand.
        own = [bool(_COMMENT.search(title)) for title in map(_title, self.header)]
        own[-1] |= self.platform == "moodle" and not any(own)
        stream = io.StringIO()
        csv.writer(stream).writerows(
            [c if is_own or number_in(c) is not None else as_text(c) for c, is_own in zip(row, own)]
            for row in [self.header, *self.rows]
        )
        mark_of_utf8 = "" if UNDECODED.search(stream.getvalue()) else "\ufeff"
        file.write_bytes((mark_of_utf8 + stream.getvalue()).encode("utf-8", "surrogateescape"))


def _title(cell: str) -> str:
    return " ".join(cell.split()).casefold()


def _is_filled(row: Row) -> bool:
    return any(cell.strip() for cell in row)


def _headers(table: list[Row]) -> Iterator[tuple[int, str, int]]:
    """The place of each row that may be the header, with its platform and its column of ids."""
    for place, row in enumerate(table[:20]):
        titles = list(map(_title, row))
        signs = {
            "canvas": "student" in titles,
            "brightspace": "end-of-line indicator" in titles or "points grade" in " ".join(titles),
            "blackboard": any(re.search(r"\|\d+$", title) for title in titles),
        }
        for platform in filter(signs.get, signs):
            yield from ((place, platform, titles.index(t)) for t in _IDS[platform] if t in titles)
        below = [other for other in table[place + 1 :] if sum(map(bool, other)) > 2]
        if below and sum(map(bool, titles)) > 3:
            columns = sorted(range(len(row)), key=lambda column: titles[column] != "identifier")
            for column in columns:
                cells = [_PARTICIPANT.fullmatch("".join(r[column:][:1]).strip()) for r in below]
                prefixes = {match and match[1] for match in cells}
                if len(prefixes) == 1 and all(cells) and not _PARTICIPANT.fullmatch(row[column]):
                    yield place, "moodle", column
