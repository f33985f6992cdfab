"""`feedback.zip`: the students' pages, named for the platform's bulk upload."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from markupsafe import Markup

from course_tools.grading.gradebook import Record
from course_tools.grading.roster import Student
from course_tools.grading.wording import few

_LIKE_A_GROUP = re.compile(
    r"(?i)\b(team|group|gruppe|groupe|grupo|groep)(?![a-z])|[組隊]|^[gt] ?\d\d?$"
)

Entries = dict[str, bytes]


def write_feedback_zip(records: Sequence[Record], has_sheet: bool, out: Path) -> Iterator[str]:
    """From the pages that are in `out` already."""
    students = {record.student: record.page for record in records if record.student.files}
    on_moodle = [student.name for student in students if student.owner.platform == "moodle"]
    if not has_sheet and (group := next(filter(_LIKE_A_GROUP.search, on_moodle), None)):
        yield (
            f"No feedback.zip was written, because {group} may be a group, and Moodle would take "
            "its id for a student's. Add --worksheet."
        )
        return
    pages = {student: (out / "feedback" / page).read_bytes() for student, page in students.items()}
    for platform, name_for in ("Moodle", _for_moodle), ("Canvas", _for_canvas):
        named = {student: name_for(student, page) for student, page in pages.items()}
        if entries := {name: file for own in named.values() for name, file in own.items()}:
            left = few([student.name for student in named if not named[student]], 10)
            more = f" It cannot reach {left}, so send their pages yourself." if left else ""
            yield f"Upload feedback.zip to {platform}.{more}"
            break
    else:
        entries = {students[student]: page for student, page in pages.items()}
    (out / "feedback.zip").write_bytes(_zipped(entries))


def _for_moodle(student: Student, page: bytes) -> Entries:
    name, platform, number = student.owner
    if platform != "moodle" or not number or student.is_unlisted:
        return {}
    name = re.sub(r'[_/\\:*?"<>|]', " ", name)
    return {f"{name}_{number}_assignsubmission_file/feedback.html": page}


def _for_canvas(student: Student, page: bytes) -> Entries:
    """Canvas gives the file the name of the one handed in, so it has to be of the same kind."""
    _, platform, number = student.owner
    # A group's files bear one member's id, and nobody else's page may go to that member.
    own = [
        file
        for file in student.files
        if platform == "canvas"
        and file.path.name != file.name.name
        and (f"_{number}_" in file.path.name or not number)
    ]
    for suffix, convert in (".ipynb", _as_notebook), (".zip", _as_zip), (".py", _as_script):
        if files := [file for file in own if file.suffix == suffix]:
            return {max(files, key=lambda file: file.attempt).path.name: convert(page)}
    return {}


def _body(page: bytes) -> str:
    return page.decode().partition("<body>")[2].rpartition("</body>")[0]


def _as_notebook(page: bytes) -> bytes:
    # As one line of HTML, none of a student's text can be read as Markdown or as maths.
    line = re.sub(r"\r\n?|\n", "&#10;", _body(page)).replace("$", "<span>&#36;</span>")
    cells = [dict(cell_type="markdown", id="feedback", metadata={}, source=f"<div>{line}</div>")]
    return json.dumps(dict(cells=cells, metadata={}, nbformat=4, nbformat_minor=5)).encode()


def _as_zip(page: bytes) -> bytes:
    return _zipped({"feedback.html": page})


def _as_script(page: bytes) -> bytes:
    text = Markup(re.sub(r"<[^>]*>", "", _body(page).replace("</div>", "\n"))).unescape()
    return "".join(f"# {line}\n" for line in text.splitlines() if line.strip()).encode()


def _zipped(entries: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(entries):
            entry = zipfile.ZipInfo(name)  # with no date, so that a regrade repeats
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, entries[name], zipfile.ZIP_DEFLATED)
    return stream.getvalue()
