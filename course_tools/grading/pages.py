"""The pages that people read: feedback for each student, the class report, a Markdown summary."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import jinja2
from markupsafe import Markup

from course_tools.grading.gradebook import Gradebook, Record
from course_tools.grading.spreadsheets import as_text
from course_tools.running.scorecard import Scorecard
from course_utils import feedback
from course_utils.catalog import chapters
from course_utils.language import again, say, speaking

_LARGEST_SUMMARY = 1_000_000  # GitHub drops a step summary of more than 1 MiB
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("course_tools.grading"), autoescape=True, auto_reload=False
)
_templates.filters.update(number=as_text, inline=lambda text: Markup(feedback.inline_html(text)))


def _write(file: Path, template: str, **values: object) -> None:
    file.write_text(_templates.get_template(template).render(values), "utf-8", "replace")


def page_names(students: list[str]) -> dict[str, str]:
    """A safe file name for each student, distinct even where the file system ignores case."""
    names, uses = {}, Counter[str]()
    for student in students:
        stem = re.sub(r"[^\w-]+", "_", student).strip("_-")[:50] or "student"
        uses[stem.casefold()] += 1
        number = uses[stem.casefold()]
        names[student] = f"{stem}.html" if number == 1 else f"{stem}.{number}.html"
    return names


def write_feedback(
    book: Gradebook, record: Record, marks: dict[str, Scorecard], folder: Path, language: str
) -> None:
    with speaking(language):
        covered = book.wanted or list(marks)
        points, most = as_text(record.total(covered)), as_text(book.most(covered))
        overview = [
            say("{title}: no notebook to mark.", title=say(chapters()[name].title))
            for name in covered
            if name not in marks
        ]
        if points and len(covered) > 1:
            overview.append(say("In all: {points} of {most} points.", points=points, most=most))
        _write(
            folder / record.page,
            "student.html",
            language=language,
            title=say("Feedback for {student}", student=record.student),
            overview=overview,
            files_heading=say("Files that were not marked"),
            problems=[(problem.file, again(problem.reason)) for problem in record.worth_telling],
            chapters=list(_sections(record, marks)),
        )


def _sections(
    record: Record, marks: dict[str, Scorecard]
) -> Iterator[tuple[str, list[str], list[str]]]:
    for name, marked in marks.items():
        rows = {row.exercise: row for row in record.rows[name]}
        heading = say(
            "{title}: {points} of {most} points",
            title=say(marked.chapter.title),
            points=as_text(record.points(name)),
            most=as_text(sum(row.max_points for row in rows.values())),
        )
        verdicts = [
            feedback.as_html(verdict, worth=rows[verdict.task.name].max_points)
            for verdict in marked.verdicts
            if verdict.task.name in rows
        ]
        yield heading, [again(note) for note in marked.notes], verdicts


def write_report(book: Gradebook, out: Path) -> None:
    totals, most = book.totals(), book.most(book.chapters)
    marked = [total for total in totals if total is not None]
    bands = Counter(min(int(10 * total / most + 1e-9), 9) for total in marked if most)
    rows = [row for record in book.records for rows in record.rows.values() for row in rows]
    statuses = Counter((row.exercise, row.status) for row in rows)
    handed_in = Counter(row.exercise for row in rows)
    mistakes = Counter((row.exercise, row.mistake) for row in rows if row.mistake)
    messages = {(row.exercise, row.mistake): row.message for row in rows}
    # A question has only three ways to go wrong, so questions would crowd out the rest.
    in_choices = [item for item in mistakes.most_common() if item[0][1].startswith("option_")]
    in_code = [item for item in mistakes.most_common() if item not in in_choices]

    def rate(name: str) -> tuple[str, int, int, int]:
        passed, left = statuses[name, "passed"], statuses[name, "not_attempted"]
        return name, passed, handed_in[name] - passed - left, left

    _write(
        out / "report.html",
        "class.html",
        title="Class report",
        students=list(zip(book.records, totals)),
        marked=marked,
        most=most,
        median=statistics.median(marked or [0]),
        bands=[bands[band] for band in range(10)],
        mistakes=[(kind, count, messages[kind]) for kind, count in in_code[:12] + in_choices[:5]],
        rates=[
            (chapters()[name].title, [rate(task) for task in book.worth(name) if handed_in[task]])
            for name in book.chapters
        ],
    )


def write_summary(book: Gradebook, out: Path) -> None:
    """For a CI step summary: every exercise of one student, or the totals of a class."""
    most = as_text(book.most(book.chapters))
    lines = ["| Student | Points |", "|---|---|"]
    for record, total in zip(book.records, book.totals()):
        points = "not read" if total is None else f"{as_text(total)} of {most}"
        lines.append(f"| {_literal(record.student)} | {points} |")
    if len(book.records) == 1:
        [record] = book.records
        for name, rows in record.rows.items():
            if all(row.status == "not_attempted" for row in rows):
                lines += ["", f"### {chapters()[name].title}: not started"]
                continue
            lines += ["", f"### {chapters()[name].title}", ""]
            lines += ["| Exercise | Status | Points | Feedback |", "|---|---|---|---|"]
            for row in rows:
                score = f"{as_text(row.points)} of {as_text(row.max_points)}"
                cells = row.exercise, row.status.replace("_", " "), score, row.message
                lines.append(f"| {' | '.join(map(_literal, cells))} |")
        lines += [
            "",
            *(f"- {_literal(p.file)}: {_literal(p.reason)}" for p in record.worth_telling),
        ]
    text = "\n".join(lines).encode(errors="replace")[:_LARGEST_SUMMARY]
    (out / "summary.md").write_bytes(text + b"\n")


def _literal(text: str) -> str:
    """Text that Markdown shows as it is: no link, image, tag or table cell can come of it."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.replace("`", "").split()))
