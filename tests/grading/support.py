"""Classes as they are handed in, and the folder that grading them leaves."""

import csv
import html
import io
import re
import zipfile
from contextlib import ExitStack

import jupytext

from course_tools.grading import batch
from course_tools.grading.roster import find_students
from tests.support import ROC, Notebook, table

FILE = f"{ROC}.ipynb"
RIGHT = Notebook().bytes()
UNTOUCHED = Notebook(solved=False).bytes()
RECTANGLES = "def auc_trapezoid(f, t):\n  return np.diff(f) @ t[1:]"
WRONG = Notebook().answer("auc_trapezoid", RECTANGLES).bytes()  # 11 of 13 points
SCRIPT = jupytext.writes(jupytext.reads(RIGHT.decode(), "ipynb"), "py:percent").encode()
[WRITTEN] = [name for name in Notebook().answers if name.startswith("w_")]


def only(language="en", **answers):
    """A notebook with few answers, which is quick to mark."""
    notebook = Notebook(solved=False, language=language)
    for name, code in answers.items():
        notebook.answer(name, code or notebook.right(name))
    return notebook.bytes()


ONE_POINT = only(q_auc_meaning="")
TWO_POINTS = only(q_auc_meaning="", q_lower_threshold="")


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def write_sheet(file, rows, delimiter=",", encoding="utf-8"):
    file.parent.mkdir(parents=True, exist_ok=True)
    with open(file, "w", encoding=encoding, newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(rows)
    return file


def handed_in(*paths, **options):
    """What each student handed in, without marking it."""
    with ExitStack() as stack:
        return {
            student.name: sorted(f.read() for f in student.unpacked(stack)[0] if f.suffix != ".zip")
            for student in find_students(paths, stack, **options).students
        }


class Graded:
    def __init__(self, tmp_path, contents, as_zip=False, **options):
        self.source, self.out = tmp_path / ("class.zip" if as_zip else "class"), tmp_path / "out"
        write(self.source, {"": zipped(contents)} if as_zip else contents)
        self.again(**options)

    def again(self, **options):
        self.said = []
        self.said += batch.grade([self.source], self.out, announce=self.said.append, **options)
        self.gradebook = {row["student"]: row for row in table(self.out / "gradebook.csv")}
        self.totals = {student: row["total"] for student, row in self.gradebook.items()}
        self.results = table(self.out / "results.csv")
        self.problems = {row["file"]: row["reason"] for row in table(self.out / "problems.csv")}
        return self

    def adjust(self, *rows):
        with open(self.out / "adjustments.csv", "a", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
        return self

    def text(self, page):
        """What a reader sees."""
        body = (self.out / page).read_text("utf-8").partition("<body>")[2]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())

    def feedback_zip(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}
