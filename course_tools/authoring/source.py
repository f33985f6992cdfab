"""Read a chapter's source: its cells, their roles, and what the checker needs to know of them."""

import ast
import copy
import re
from collections import Counter
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from course_tools.learning.cells import cell_id, digest
from course_tools.rehearsal import blaming
from course_tools.statements import split_cell
from course_utils.catalog import CHECKS, Chapter
from course_utils.checking.exercise import Number, Task, Written
from course_utils.errors import CourseError

ROOT = CHECKS.parent
PACKAGE = ROOT / "course_utils"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_TAGS = {"starter": "code", "solution": "code", "explanation": "markdown"}
# Without the blank lines, Jupytext finds that the pair differs, and refuses to open it.
_KEPT = ("tags", "alt", "lines_to_next_cell", "lines_to_end_of_cell_marker")


def role(cell: NotebookNode) -> str:
    """One of starter, solution, explanation, prose, check and lesson."""
    for tag in _TAGS:
        if tag in cell.metadata.get("tags", []):
            return tag
    if cell.cell_type != "code":
        return "prose"
    shows_progress = any("progress" in statement.reads for statement in split_cell(cell.source))
    return "check" if checked_by(cell) or shows_progress else "lesson"


def checked_by(cell: NotebookNode) -> list[str]:
    return [name for statement in split_cell(cell.source) for name in statement.checks]


def read_source(file: Path) -> NotebookNode:
    notebook = jupytext.reads(file.read_text("utf-8-sig"), fmt="py:percent")
    notebook.metadata = copy.deepcopy(METADATA)
    for cell in notebook.cells:
        if problem := _cell_problem(cell):
            raise CourseError(f"This cell {problem}:\n\n{cell.source}")
        cell.metadata = {name: cell.metadata[name] for name in _KEPT if name in cell.metadata}
    if not notebook.cells or role(notebook.cells[0]) != "prose" or not title(notebook):
        raise CourseError("The first cell has to be Markdown that starts with `# # The title`.")
    return with_ids(notebook)


def _cell_problem(cell: NotebookNode) -> str:
    if "incorrectly_encoded_metadata" in cell.metadata:
        return 'has a first line that is not like `# %% tags=["solution"]` or `# %% alt="..."`'
    for tag in cell.metadata.get("tags", []):
        if tag not in _TAGS:
            return f"has the tag {tag!r}, which is not one of {', '.join(_TAGS)}"
        if _TAGS[tag] != cell.cell_type:
            return f"has the tag {tag!r}, so it has to be a {_TAGS[tag]} cell"
    try:
        ast.parse(cell.source if cell.cell_type == "code" else "")
    except SyntaxError as error:
        return f"is not plain Python ({error.msg}, in its line {error.lineno})"
    return ""


def title(notebook: NotebookNode) -> str:
    match = re.match(r"# +(.+)", notebook.cells[0].source)
    return match[1] if match else ""


def with_ids(notebook: NotebookNode) -> NotebookNode:
    """Give each cell an id that follows from its text, so that a build repeats."""
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = cell_id(digest(f"{seen[cell.source]} {cell.source}"), cell.source)
    return notebook


def exercise_name(cell: NotebookNode) -> str:
    """The last name that a starter or solution cell defines."""
    match ast.parse(cell.source).body[-1:]:
        case [ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(name)])]:
            return name
    raise CourseError(f"A starter or solution has to end with its definition:\n\n{cell.source}")


def outline(name: str, notebook: NotebookNode) -> Chapter:
    solutions: dict[str, dict[str, str]] = {}
    latest = None
    for cell in notebook.cells:
        if role(cell) == "solution":
            if exercise_name(cell) in solutions:
                raise CourseError(f"`{exercise_name(cell)}` has two solutions.")
            solutions[exercise_name(cell)] = latest = {"code": cell.source, "explanation": ""}
        elif role(cell) == "explanation":
            if not latest or latest["explanation"]:
                raise CourseError(
                    f"This explanation follows no solution of its own:\n\n{cell.source}"
                )
            latest["explanation"] = cell.source
    starters = {exercise_name(c): c.source for c in notebook.cells if role(c) == "starter"}
    if unsolved := starters.keys() - solutions.keys():
        raise CourseError(f"`{min(unsolved)}` has a starter and no solution.")
    lesson = [cell.source for cell in notebook.cells if role(cell) == "lesson"]
    chapter = Chapter(name, title(notebook), lesson, dict.fromkeys(solutions, ""))
    chapter.solutions = solutions
    with blaming("Loading the checks"):
        tasks = chapter.tasks
    for exercise, task in tasks.items():
        chapter.starters[exercise] = starters.get(exercise) or _blank(task, solutions[exercise])
    return chapter


def _blank(task: Task, solution: dict[str, str]) -> str:
    node = ast.parse(solution["code"]).body[-1]
    if isinstance(node, ast.FunctionDef):
        return f"def {task.name}({ast.unparse(node.args)}):\n    # Your code here\n    ..."
    if isinstance(task, Written):
        return f'{task.name} = """\n\n"""'
    return f"{task.name} = ..." if isinstance(task, Number) else f'{task.name} = "?"'
