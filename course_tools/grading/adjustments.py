"""`adjustments.csv`: the points and comments that a person gives."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from course_tools.grading.roster import Student
from course_tools.grading.spreadsheets import UNDECODED, as_text, number_in, read_csv
from course_utils.catalog import chapters
from course_utils.errors import CourseError

FILE = "adjustments.csv"
HEADER = ("student", "exercise", "points", "comment")
TOTAL = ""  # in place of an exercise


@dataclass
class Adjustment:
    points: float | None = None
    comments: list[str] = field(default_factory=list)
    by_group: bool = False


Adjustments = dict[str, Adjustment]  # one student's, by exercise


def read_adjustments(
    file: Path, students: Sequence[Student], maximum: Callable[[str], float], encoding: str = ""
) -> dict[Student, Adjustments]:
    """`maximum` is 0 for what does not count. A student's own row outranks their group's."""
    found = defaultdict[Student, Adjustments](dict)
    names = _Names(students)
    for line, (who, exercise, points, comment) in _rows(file, encoding):
        try:
            named, by_group = names.find(who)
            exercise = _exercise(exercise)
            number = _points(points, exercise, maximum(exercise))
            for student in named:
                so_far = found[student].setdefault(exercise, Adjustment())
                so_far.comments += [comment] if comment else []
                if number is not None:
                    _give(so_far, number, by_group, adds=exercise == TOTAL)
        except CourseError as error:
            raise CourseError(f"{file}, row {line}: {error}") from None
    return found


def _give(so_far: Adjustment, points: float, by_group: bool, adds: bool) -> None:
    if adds:
        so_far.points = (so_far.points or 0) + points
    elif so_far.points is None or so_far.by_group > by_group:
        so_far.points, so_far.by_group = points, by_group
    elif so_far.by_group == by_group and so_far.points != points:
        raise CourseError(f"a row above gives {so_far.points:g} for the same answer. Keep one.")


def _plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).replace("’", "'").split()).lstrip("'").casefold()


def _is_header(row: list[str]) -> bool:
    return {*HEADER[:3]} <= set(map(_plain, row))


def _rows(file: Path, encoding: str) -> list[tuple[int, list[str]]]:
    if not file.is_file() or not file.read_bytes().strip(b"\xef\xbb\xbf \r\n"):
        return []
    table = read_csv(file, lambda rows: any(map(_is_header, rows)), encoding)
    if table is None:
        raise CourseError(f"{file} has to start with the row {','.join(HEADER)}.")
    start = next(place for place, row in enumerate(table) if _is_header(row))
    header, rows = list(map(_plain, table[start])), []
    if twice := [name for name in HEADER if header.count(name) > 1]:
        raise CourseError(f"{file} has two columns named {twice[0]}. Keep one.")
    for line, row in enumerate(table[start + 1 :], start=start + 2):
        if UNDECODED.search("".join(row)):
            raise CourseError(
                f"{file}, row {line}, is not UTF-8. Save it as CSV UTF-8, or name its encoding, "
                "such as --encoding cp1252 or cp950."
            )
        row[:1] = "".join(row[:1]).strip("\t").split("\t")  # from the review, into a text editor
        cells = dict(zip(header, row))
        if beyond := [cell for cell in row[len(header) :] if cell.strip()]:
            # A comment typed without quotes is split at its commas. So is a decimal comma.
            if header[-1] != "comment" or cells["comment"].isdigit():
                raise CourseError(f"{file}, row {line}, has too many cells. Put commas in quotes.")
            cells["comment"] = ", ".join([cells["comment"], *beyond])
        values = [cells.get(name, "").replace("\r\n", "\n").strip() for name in HEADER]
        if any(values) and not _is_header(row):
            rows.append((line, values))
    return rows


class _Names:
    def __init__(self, students: Sequence[Student]) -> None:
        self.exact = {student.name: student for student in students}
        self.people = defaultdict[str, list[Student]](list)
        self.groups = defaultdict[str, list[Student]](list)
        for student in students:
            # A spreadsheet drops the zeros in front of a number.
            names = student.name, student.owner.name, student.name.lstrip("0"), *student.aliases
            for name in set(map(_plain, names)):
                self.people[name].append(student)
            self.groups[_plain(student.group)].append(student)

    def find(self, name: str) -> tuple[list[Student], bool]:
        if not name:
            raise CourseError("it names no student.")
        if name in self.exact:
            return [self.exact[name]], False
        if len(people := self.people.get(_plain(name), [])) > 1:
            raise CourseError(f"{name} could be {' or '.join(p.name for p in people)}. Say which.")
        if named := people or self.groups.get(_plain(name)):
            return named, not people
        raise CourseError(f"there is no student {name}.{_suggestion(name, self.exact)}")


def _suggestion(name: str, known: Collection[str]) -> str:
    by_plain = {_plain(other): other for other in known}
    close = difflib.get_close_matches(_plain(name), by_plain, n=1, cutoff=0.3)
    return f" Did you mean {as_text(by_plain[close[0]])}?" if close else ""


def _exercise(name: str) -> str:
    known = {_plain(name): name for chapter in chapters().values() for name in chapter.starters}
    if name and _plain(name) not in known:
        raise CourseError(f"there is no exercise {name}.{_suggestion(name, known.values())}")
    return known.get(_plain(name), TOTAL)


def _points(text: str, exercise: str, most: float) -> float | None:
    if not text:
        return None
    if (points := number_in(re.sub(r"^\((.*)\)$", r"-\1", text))) is None:
        raise CourseError(f"cannot read {text} as points. Write a number, such as 1.5.")
    if most and not 0 <= points <= most:
        raise CourseError(
            f"{exercise} is out of {most:g}, so it cannot get {points:g}. For a bonus "
            "or a penalty, leave the exercise empty."
        )
    return points
