"""Find the errors in a chapter's cells and declarations that show without running a case."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode

from course_tools.authoring.source import checked_by, role
from course_tools.authoring.uses import data_names
from course_tools.rehearsal import blaming, nearest
from course_tools.statements import split_cell
from course_utils.catalog import Chapter
from course_utils.checking.exercise import Exercise, Number, Task, Written
from course_utils.errors import CourseError


def verify_cells(notebook: NotebookNode, chapter: Chapter) -> None:
    prose = "\n".join(cell.source for cell in notebook.cells if role(cell) == "prose")
    headings = set(re.findall(r"^#+ (.+)$", prose, re.MULTILINE))
    problems = [*_misplaced_cells(notebook, chapter), *_unknown_data(notebook)]
    with blaming("A solution, which can use only the chapter's imports and earlier solutions,"):
        references = chapter.references
    for name, task in chapter.tasks.items():
        problems += [f"`{name}` {it}" for it in _misdeclared(task, references.get(name), headings)]
    if problems:
        raise CourseError("\n".join(problems))


def _misplaced_cells(notebook: NotebookNode, chapter: Chapter) -> Iterator[str]:
    checks = [cell for cell in notebook.cells if role(cell) == "check"]
    checked = Counter(name for cell in checks for name in checked_by(cell))
    for name in sorted(checked.keys() - chapter.starters.keys()):
        yield f"`{name}` is checked, and has no solution."
    for name in chapter.starters:
        if checked[name] != 1:
            yield f'`{name}` needs one cell with `check("{name}")`, after its solution.'
    for cell in checks:
        if len(split_cell(cell.source)) > 1:
            yield f"A check needs a cell to itself:\n{cell.source}"
    for statement in (statement for cell in chapter.lesson_cells for statement in split_cell(cell)):
        for name in sorted((statement.reads | statement.binds) & chapter.starters.keys()):
            yield f"The lesson uses `{name}`, which a learner may not have yet:\n{statement.code}"


def _unknown_data(notebook: NotebookNode) -> Iterator[str]:
    """A file reaches a hand-out because its name stands in the code."""
    files = data_names()
    trees = (ast.parse(cell.source) for cell in notebook.cells if cell.cell_type == "code")
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Call(ast.Name("load_csv"), [ast.Constant(str(name)), *_]) if name not in files:
                yield f'course_utils/data/ has no "{name}".{nearest(name, files)}'
            case ast.Call(ast.Name("load_csv"), [first, *_]) if not isinstance(first, ast.Constant):
                yield f"Give the file's name in quotes, in `{ast.unparse(node)}`."


def _misdeclared(task: Task, reference: Any, headings: set[str]) -> Iterator[str]:
    diagnoses = task.diagnoses if isinstance(task, Exercise) else []
    for section in sorted({task.section, *(known.section for known in diagnoses)} - headings):
        yield f'points to "{section}", which is no heading here.{nearest(section, headings)}'
    if isinstance(task.hints, str):
        yield "needs its hints in a list."
    if isinstance(task, Exercise):
        if not callable(reference):
            yield "is an Exercise, so its solution has to be a function."
        if not task.groups:
            yield "has no cases."
        ids = [mistake.id for mistake in task.mistakes]
        yield from {f"has two mistakes named `{id}`." for id in ids if ids.count(id) > 1}
        if task.picture and not hasattr(_pictures(), task.picture):
            yield f'asks for the picture "{task.picture}", which figures/feedback.py lacks.'
    elif isinstance(task, Written):
        if not isinstance(reference, str) or not reference.strip():
            yield "needs a model answer, as a string."
    elif not isinstance(task, Number) and reference not in list(task.explanations):
        yield f"has the answer {reference!r}, which is not among its `explanations`."


def _pictures() -> Any:
    from course_utils.figures import feedback as pictures  # Matplotlib is slow to load

    return pictures
