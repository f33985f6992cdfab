"""What goes back to the platform: the marks, and the feedback in one zip."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from markupsafe import Markup

from course_tools.grading.gradebook import Gradebook, Record
from course_tools.grading.roster import Student
from course_tools.grading.spreadsheets import number_in, write_csv
from course_tools.grading.worksheet import Person, Worksheet

_LIKE_A_GROUP = re.compile(r"(?i)\b(team|group|gruppe|groupe|grupo|groep)|[組隊]|^\D{0,12}\d\d?$")


def fill_worksheet(
    book: Gradebook,
    sheet: Worksheet,
    people: Mapping[Student, Person | None],
    out_of: float | None,
    out: Path,
) -> Iterator[str]:
    most = number_in(sheet.most) or out_of or book.most
    marks = {
        person: record.total / book.most * most
        for record in book.records
        if (person := people[record.student]) and record.total is not None and book.most
    }
    if sheet.platform == "moodle" and (over := [p for p in marks if marks[p] > most + 1e-9]):
        marks |= dict.fromkeys(over, most)
        yield f"Moodle takes no more than {most:g}, so that is the mark of {_names(over)}."
    sheet.write(marks, most, out / f"{sheet.platform}.csv")
    if missing := [student for student, person in people.items() if not person]:
        yield f"Not in the worksheet, so enter their marks yourself: {_names(missing)}."
    yield (
        f"Upload {sheet.platform}.csv to {sheet.platform.capitalize()}. It has {len(marks)} marks, "
        f"out of {most:g}, in the column {sheet.header[sheet.column]}."
    )


def write_without_worksheet(
    book: Gradebook, assignment: str, out_of: float | None, out: Path
) -> Iterator[str]:
    """Canvas alone takes a file that it did not export."""
    platforms = {record.student.owner.platform for record in book.records}
    known = [r for r in book.records if r.student.owner.platform == "canvas" and r.student.owner.id]
    if known:
        scale = out_of / book.most if out_of and book.most else 1
        write_csv(
            out / "canvas.csv",
            ["Student", "ID", "Section", assignment or "Honest Evaluation"],
            (
                [record.student.owner.name, record.student.owner.id, "", record.total * scale]
                for record in known
                if record.total is not None
            ),
        )
        if loose := [record.student for record in book.records if record not in known]:
            yield f"These have no id, so add --worksheet or enter their marks: {_names(loose)}."
        yield f"Upload canvas.csv to Canvas. Its marks are out of {out_of or book.most:g}."
    elif "canvas" in platforms:
        yield "Canvas imports no marks for anonymous work. Enter them in SpeedGrader."
    for platform in sorted(platforms & {"moodle", "blackboard", "brightspace"}):
        yield f"For a file to upload to {platform.capitalize()}, add its sheet as --worksheet."


def _names(people: list[Person] | list[Student]) -> str:
    return ", ".join(person.name for person in people)


def write_feedback_zip(book: Gradebook, unknown: set[Student] | None, out: Path) -> Iterator[str]:
    """From the pages in `out`. `unknown` are those whom the worksheet lacks, if there is one."""
    owners = [record.student.owner for record in book.records]
    platforms = {owner.platform for owner in owners} & {"canvas", "moodle"}
    doubtful = [o.name for o in owners if o.platform == "moodle" and _LIKE_A_GROUP.search(o.name)]
    if doubtful and unknown is None:
        yield (
            f"No feedback.zip was written, because {doubtful[0]} may be a group, and Moodle would "
            "take its id for a student's. Add --worksheet."
        )
        return
    entries: dict[str, bytes] = {}
    for record in book.records:
        name, platform, number = record.student.owner
        page = (out / "feedback" / record.page).read_bytes()
        if not platforms:
            entries[record.page] = page
        elif (
            platform == "moodle"
            and number
            and record.student.files
            and record.student not in (unknown or ())
        ):
            name = re.sub(r'[_/\\:*?"<>|]', " ", name)
            entries[f"{name}_{number}_assignsubmission_file/feedback.html"] = page
        elif platform == "canvas":
            entries = _for_canvas(record, page) | entries
    (out / "feedback.zip").write_bytes(_zipped(entries))


def _for_canvas(record: Record, page: bytes) -> dict[str, bytes]:
    """Canvas gives the file the name of the one handed in, so it has to be of the same kind."""
    body = page.decode().partition("<body>")[2].rpartition("</body>")[0]
    for suffix in ".ipynb", ".zip", ".py":
        for file in sorted(record.student.files, key=lambda file: file.attempt, reverse=True):
            if file.suffix == suffix and file.path.name != file.name.name:
                if suffix == ".zip":
                    return {file.path.name: _zipped({"feedback.html": page})}
                return {file.path.name: (_as_script if suffix == ".py" else _as_notebook)(body)}
    return {}


def _as_notebook(body: str) -> bytes:
    # As one line of HTML, none of a student's text can be read as Markdown or as maths.
    line = (
        f"<div>{body}</div>".replace("\n", "&#10;")
        .replace("\r", "")
        .replace("$", "<span>&#36;</span>")
    )
    cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": line}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    ).encode()


def _as_script(body: str) -> bytes:
    text = Markup(re.sub(r"<[^>]*>", "", body.replace("</div>", "\n"))).unescape()
    return "".join(f"# {line}\n" for line in text.splitlines() if line.strip()).encode()


def _zipped(entries: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(entries):  # with no date, so that a regrade repeats
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, entries[name], zipfile.ZIP_DEFLATED)
    return stream.getvalue()
