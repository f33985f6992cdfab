"""The tables of marks: results, gradebook and problems as CSV, and a summary as Markdown."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from course_tools.grading.files import File
from course_tools.grading.gradebook import Gradebook, Record, Row
from course_tools.grading.spreadsheets import Cell, as_text, write_csv
from course_utils.catalog import chapters

RESULTS_HEADER = ("student", "chapter", *Row._fields)
_LARGEST_SUMMARY = 1_000_000  # GitHub drops a step summary of more than 1 MiB
# Each is in the gradebook only if it has something to say.
_FURTHER_COLUMNS: dict[str, Callable[[Record], Cell]] = {
    "adjustment": lambda record: record.extra.points,
    "late": lambda record: "late" if record.student.late else "",
    "group": lambda record: record.student.group,
}


def write_tables(book: Gradebook, strays: Sequence[File], out: Path) -> None:
    results = (row for record in book.records for row in _results(record))
    write_csv(out / "results.csv", RESULTS_HEADER, results)
    further = {
        name: cell for name, cell in _FURTHER_COLUMNS.items() if any(map(cell, book.records))
    }
    write_csv(
        out / "gradebook.csv",
        ["student", *book.worth, "total", "max_points", *further],
        (
            [r.student.name, *map(r.points, book.worth), r.total, book.most]
            + [cell(r) for cell in further.values()]
            for r in book.records
        ),
    )
    write_csv(out / "problems.csv", ["student", "file", "reason"], _problems(book, strays))
    summary = "\n".join(_summary(book)).encode(errors="replace")
    (out / "summary.md").write_bytes(summary[:_LARGEST_SUMMARY] + b"\n")


def _problems(book: Gradebook, strays: Sequence[File]) -> Iterator[tuple[str, str, str]]:
    for file in strays:
        why = "no student's" if file.is_code or file.suffix == ".zip" else "not a notebook"
        yield "", str(file.path), f"set aside: {why}"
    for record in book.records:
        yield from ((record.student.name, p.file, p.reason) for p in sorted(record.work.problems))
        if record.student.is_unlisted:
            yield record.student.name, "", "not in the worksheet"


def _results(record: Record) -> Iterator[tuple[Cell, ...]]:
    for chapter, rows in record.rows.items():
        for row in rows:
            if record.was_read(chapter) or row.points is not None:
                yield record.student.name, chapter, *row
    if record.extra.points:
        comment = " ".join(record.extra.comments)
        yield record.student.name, "", *Row("", "adjusted", record.extra.points, 0, "", comment)


def _summary(book: Gradebook) -> Iterator[str]:
    """For a CI step summary: the totals of a class, and every exercise if it is of one."""
    yield from ["| Student | Points |", "|---|---|"]
    for record in book.records:
        blank = "not yet marked" if any(record.waiting()) else "not read"
        points = blank if record.total is None else _score(record.total, book.most)
        yield f"| {_literal(record.student.name)} | {points} |"
    for record in book.records if len(book.records) == 1 else ():
        for name in record.work.answers:
            if all(row.status == "not_attempted" for row in record.rows[name]):
                yield f"\n### {chapters()[name].title}: not started"
                continue
            yield f"\n### {chapters()[name].title}\n"
            yield from ["| Exercise | Status | Points | Feedback |", "|---|---|---|---|"]
            for row in record.rows[name]:
                score = _score(row.points, row.max_points)
                cells = row.exercise, row.status.replace("_", " "), score, row.message
                yield f"| {' | '.join(map(_literal, cells))} |"
            if asked := ", ".join(n for n in book.exercises(name) if n not in book.worth[name]):
                yield f"\nLeft to the instructor, and not counted here: {_literal(asked)}"
        yield ""
        yield from (
            f"- {_literal(p.file)}: {_literal(p.reason)}" for p in record.work.worth_telling
        )


def _score(points: float | None, most: float) -> str:
    return f"{as_text(points) or '?'} of {as_text(most)}"


def _literal(text: str) -> str:
    """Text that Markdown shows as it is: no link, image, tag or table cell can come of it."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.replace("`", "").split()))
