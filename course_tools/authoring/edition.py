"""The learner's edition of an executed chapter."""

import copy
import textwrap

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_tools.authoring import address, translation
from course_tools.authoring.source import exercise_name, role, with_ids
from course_tools.editions import within
from course_tools.learning.cells import cell_id, digest
from course_utils.catalog import Chapter

SET_UP, BADGES = "setup000", "badges00"  # places, as in learning/cells.py


def learner_edition(
    solved: NotebookNode, chapter: Chapter, language: str, url: str
) -> NotebookNode:
    """Starters in place of solutions, and outputs for the lesson cells alone."""
    notebook = copy.deepcopy(solved)
    notebook.cells = [c for c in notebook.cells if role(c) not in ("starter", "explanation")]
    executed = 0
    for cell in notebook.cells:
        if role(cell) == "lesson":
            cell.execution_count = executed = executed + 1
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = executed
        elif cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            if role(cell) == "solution":
                cell.source = chapter.starters[exercise_name(cell)]
        cell.metadata = {name: value for name, value in cell.metadata.items() if name == "alt"}
    with_ids(notebook)
    if language != "en":
        translation.translate(notebook, language, chapter.name)
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.source == "progress()":
            cell.source = _progress_alone(language)
    relabel(notebook, language)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        notebook.cells.insert(1, set_up_cell(address.install_lines(url), language))
    if badges := address.badges(url, f"notebooks/{within(language)}{chapter.name}.ipynb"):
        notebook.cells.insert(1, new_markdown_cell(badges, id=cell_id(BADGES, badges)))
    return notebook


def _progress_alone(language: str) -> str:
    """After a restart, this may be the first cell that a learner runs."""
    if language == "en":
        return "from course_utils import progress\n\nprogress()"
    imports = "from course_utils import progress, set_language"
    return f'{imports}\n\nset_language("{language}")\nprogress()'


def relabel(notebook: NotebookNode, language: str) -> NotebookNode:
    """Make the checksums and the revision fit the text. Each cell keeps its place."""
    for cell in notebook.cells:
        cell.id = cell_id(cell.id[:8], cell.source)
    text = "".join(cell.source for cell in notebook.cells if cell.id[:8] not in (SET_UP, BADGES))
    notebook.metadata["honest_evaluation"] = {"revision": digest(text), "language": language}
    return notebook


def without_address(notebook: NotebookNode, language: str) -> None:
    notebook.cells = [
        set_up_cell(address.install_lines(""), language) if cell.id.startswith(SET_UP) else cell
        for cell in notebook.cells
        if not cell.id.startswith(BADGES)
    ]


def set_up_cell(install: list[str], language: str) -> NotebookNode:
    lines = ["# Set-up: run this cell first. It installs nothing where the course is present."]
    lines += ["import importlib.util", ""]
    lines += ['if importlib.util.find_spec("course_utils") is None:']
    lines += [textwrap.indent(line, "    ") for line in install]
    if language != "en":
        lines += ["", "from course_utils import set_language", "", f'set_language("{language}")']
    source = "\n".join(lines)
    return new_code_cell(source, id=cell_id(SET_UP, source))
