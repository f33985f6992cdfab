"""Read a chapter's source, and derive the learner's edition of its cells."""

import ast
import copy
from collections import Counter
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from course_tools.learning.carry import cell_id, digest
from course_tools.statements import split_cell
from course_utils.catalog import CHECKS, Chapter
from course_utils.errors import CourseError

ROOT = CHECKS.parent
PACKAGE = ROOT / "course_utils"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def role(cell: NotebookNode) -> str:
    """One of starter, solution, explanation, prose, check and lesson."""
    for tag in ("starter", "solution", "explanation"):
        if tag in cell.metadata.get("tags", []):
            return tag
    if cell.cell_type != "code":
        return "prose"
    statements = split_cell(cell.source)
    return "check" if any(s.checks or "progress" in s.reads for s in statements) else "lesson"


def read_source(file: Path) -> NotebookNode:
    notebook = jupytext.read(file, fmt="py:percent")
    notebook.metadata = copy.deepcopy(METADATA)
    for cell in notebook.cells:
        cell.metadata = {
            name: cell.metadata[name] for name in ("tags", "alt") if name in cell.metadata
        }
    return with_ids(notebook)


def with_ids(notebook: NotebookNode) -> NotebookNode:
    """Give each cell an id that follows from its text, so that a build repeats."""
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = cell_id(digest(f"{seen[cell.source]} {cell.source}"), cell.source)
    return notebook


def exercise_name(cell: NotebookNode) -> str:
    """The last name that a starter or solution cell defines."""
    statements = split_cell(cell.source)
    if not statements or statements[-1].kind not in ("def", "constant"):
        raise CourseError(f"An exercise cell has to end with its definition:\n{cell.source}")
    [name] = statements[-1].binds
    return name


def _blank_starter(solution: NotebookNode) -> str:
    name, node = exercise_name(solution), ast.parse(solution.source).body[-1]
    if isinstance(node, ast.FunctionDef):
        return f"def {name}({ast.unparse(node.args)}):\n    # Your code here\n    ..."
    return f'{name} = "?"'


def outline(name: str, notebook: NotebookNode) -> Chapter:
    """What the checker needs to know about a chapter."""
    written: dict[str, str] = {}
    starters: dict[str, str] = {}
    solutions: dict[str, dict[str, str]] = {}
    for cell in notebook.cells:
        if role(cell) == "starter":
            written[exercise_name(cell)] = cell.source
        elif role(cell) == "solution":
            exercise = exercise_name(cell)
            starters[exercise] = written.get(exercise) or _blank_starter(cell)
            solutions[exercise] = {"code": cell.source, "explanation": ""}
        elif role(cell) == "explanation":
            solutions[exercise]["explanation"] = cell.source
    title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
    lesson = [cell.source for cell in notebook.cells if role(cell) == "lesson"]
    chapter = Chapter(name, title, lesson, starters)
    chapter.solutions = solutions
    return chapter
