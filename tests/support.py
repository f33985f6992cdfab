"""Helpers that several test modules share."""

import csv
import json
import linecache
import subprocess
import sys
import textwrap
from functools import partial
from itertools import count

from course_tools.editions import edition_file
from course_tools.notebook import parse
from course_utils.catalog import chapter_with, chapters
from course_utils.checking.judge import judge
from course_utils.checking.key import PRACTICE_SEED
from course_utils.checking.observe import observers

_cells = count()


class KnownMistake(partial):
    """Has no source to read, since a known mistake may be the very starter to be mended."""


def define(name, source):
    """Run `source` as a cell of the exercise's chapter, and return what `name` then holds."""
    namespace = {"__name__": "__main__"}
    exec("\n".join(chapter_with(name).imports), namespace)
    file = f"cell-{next(_cells)}"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def verdict_of(name, answer, seed=PRACTICE_SEED):
    chapter = chapter_with(name)
    task = chapter.tasks[name]
    observed = [observe(answer) for observe in observers(task, seed, chapter.starters[name])]
    if isinstance(answer, KnownMistake):  # these may lean on the library that learners may not
        for group in observed[1:]:
            for outcome in group:
                outcome.pop("library", None)
    return judge(task, chapter.key(name, seed), observed)


ROC = "06_roc_by_hand"
COURSE = [sys.executable, "-m", "course_tools"]


def course(*arguments, **options):
    command = [*COURSE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def table(file):
    with open(file, encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def code_cell(source):
    return {
        "id": f"added-{next(_cells)}",
        "cell_type": "code",
        "source": textwrap.dedent(source).strip(),
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }


class Notebook:
    """A learner's copy of a chapter, with the edits that learners make."""

    def __init__(self, chapter=ROC, solved=True, language="en"):
        self.chapter = chapters()[chapter]
        self.json = json.loads(edition_file(self.chapter, language).read_bytes())
        self.cells = self.json["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])
        by_source = {cell["source"]: cell for cell in self.cells}
        self.answers = {name: by_source[code] for name, code in self.chapter.starters.items()}
        self.checks = {name: by_source[f'check("{name}")'] for name in self.answers}
        for name in self.answers if solved else ():
            self.answer(name, self.right(name))

    def right(self, name):
        return self.chapter.solutions[name]["code"]

    def answer(self, name, source):
        self.answers[name]["source"] = textwrap.dedent(source).strip()
        return self

    def only(self, name):
        """Put back every other starter, which makes marking quick."""
        for other in self.answers.keys() - {name}:
            self.answers[other]["source"] = self.chapter.starters[other]
        return self

    def place(self, cell):
        return next(number for number, other in enumerate(self.cells) if other is cell)

    def insert(self, place, source):
        self.cells.insert(place, code_cell(source))
        return self

    def before(self, name, source):
        return self.insert(self.place(self.answers[name]), source)

    def append(self, source):
        return self.insert(len(self.cells), source)

    def remove(self, cell):
        del self.cells[self.place(cell)]
        return self

    def bytes(self):
        return json.dumps(self.json, indent=1).encode()

    def save(self, file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(self.bytes())
        return file


def scorecard(runner, notebook, folder=None):
    read = parse("any.ipynb", notebook.bytes())
    return runner.start(read, notebook.chapter, folder or {}).result()


def mark(runner, notebook, folder=None):
    """Verdicts by exercise, and the notes."""
    marked = scorecard(runner, notebook, folder)
    return {verdict.task.name: verdict for verdict in marked.verdicts}, marked.notes


def not_passed(verdicts):
    return {
        name: verdict.status
        for name, verdict in verdicts.items()
        if verdict.status not in ("passed", "recorded")
    }
