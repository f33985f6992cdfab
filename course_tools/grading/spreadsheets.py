"""Read CSV as spreadsheets save it, and write CSV that is safe to open in one."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from course_utils.errors import CourseError

Cell = str | float | None
LARGEST_SHEET = 50 * 10**6
UNDECODED = re.compile("[\udc80-\udcff]")


def as_text(cell: Cell) -> str:
    """A cell that no spreadsheet will take for a formula."""
    if not isinstance(cell, str):
        return "" if cell is None else f"{round(cell, 4) + 0:g}"
    cell = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", cell)
    return "'" + cell if re.match(r"\s*[=+@-].", cell, re.DOTALL) else cell


def write_csv(file: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    with file.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(header)
        writer.writerows(map(as_text, row) for row in rows)


def read_csv(
    file: Path, is_table: Callable[[list[list[str]]], bool], encoding: str = ""
) -> list[list[str]] | None:
    """The rows, split at the delimiter that `is_table` accepts. Bytes that are no text survive."""
    if file.stat().st_size > LARGEST_SHEET:
        raise CourseError(f"{file} is larger than the limit of {LARGEST_SHEET // 10**6} MB.")
    content = file.read_bytes()
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{file} is a workbook. Save it as CSV UTF-8.")
    try:
        text = content.decode(json.detect_encoding(content))  # UTF-8 or UTF-16, marked or not
    except UnicodeError:
        text = content.decode(encoding or "utf-8", "surrogateescape")
    csv.field_size_limit(LARGEST_SHEET)
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            lines = io.StringIO(text.lstrip("\ufeff"), newline="")
            if is_table(
                rows := list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
            ):
                return rows
    return None


def number_in(cell: str) -> float | None:
    """With a decimal point or a decimal comma. `1,000` could be either of two, so it is neither."""
    text = normalize("NFKC", cell).strip().lstrip("'").replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[+-]?(\d+(\.\d*)?|\.\d+|\d*,\d\d?|0,\d+|\d+,\d{4,})(E[+-]\d\d)?", text):
        return float(text.replace(",", "."))
    return None
