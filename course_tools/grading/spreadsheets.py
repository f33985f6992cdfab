"""The CSV files: results, gradebook, problems, and the import file for Canvas."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from course_tools.grading.gradebook import Gradebook, Row

Cell = str | float | None


def as_text(cell: Cell) -> str:
    """A cell that no spreadsheet will take for a formula."""
    if not isinstance(cell, str):
        return "" if cell is None else f"{round(cell, 4):g}"
    cell = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", cell)
    return "'" + cell if re.match(r"\s*[=+@-].", cell, re.DOTALL) else cell


def _write(file: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    with file.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(header)
        writer.writerows(map(as_text, row) for row in rows)


def write_tables(book: Gradebook, out: Path) -> None:
    covered, most = book.chapters, book.most(book.chapters)
    _write(out / "results.csv", ["student", "chapter", *Row._fields], _results(book))
    _write(
        out / "gradebook.csv",
        ["student", *covered, "total", "max_points"],
        (
            [record.student, *map(record.points, covered), total, most]
            for record, total in zip(book.records, book.totals())
        ),
    )
    problems = ((r.student, p.file, p.reason) for r in book.records for p in sorted(r.problems))
    _write(out / "problems.csv", ["student", "file", "reason"], [*book.stray, *problems])


def _results(book: Gradebook) -> Iterator[tuple[Cell, ...]]:
    missing = {
        chapter: [
            Row(name, "not_attempted", 0, points, "", "This chapter was not handed in.")
            for name, points in book.worth(chapter).items()
        ]
        for chapter in book.chapters
    }
    for record in book.records:
        for chapter, rows in missing.items():
            if record.points(chapter) is not None:
                yield from (
                    (record.student, chapter, *row) for row in record.rows.get(chapter, rows)
                )


def write_canvas(book: Gradebook, out: Path, assignment: str, scale: float) -> None:
    rows: list[list[Cell]] = [
        [record.owner.name, record.owner.id, "", total * scale]
        for record, total in zip(book.records, book.totals())
        if record.owner.platform == "canvas" and total is not None
    ]
    _write(out / "canvas.csv", ["Student", "ID", "Section", assignment], rows)
