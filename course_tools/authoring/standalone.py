"""Notebooks that carry the package with them, for a course with no public address."""

import base64
import io
import json
import re
import zipfile

import nbformat
from nbformat import NotebookNode

from course_tools.authoring.edition import BADGES, SET_UP, set_up_cell
from course_tools.authoring.release import Files, Release
from course_tools.editions import within
from course_tools.learning.cells import cell_id
from course_utils.language import LANGUAGES, parse_catalogue, say, speaking


def standalone_files(release: Release) -> Files:
    """Both editions, by path within their folder."""
    files = {}
    for chapter in release.chapters:
        archive = _archive(Release([chapter], release.solutions).package_files())
        for language in LANGUAGES:
            notebook = release.edition(chapter, language)
            cells = [
                _unpacking_cell(archive, language) if cell.id.startswith(SET_UP) else cell
                for cell in notebook.cells
                if not cell.id.startswith(BADGES)
            ]
            with speaking(language):
                notebook.cells = [cells[0], *_note(cells), *cells[1:]]
            if not chapter.marked:
                _drop_course_progress(notebook.cells)
            files[f"{within(language)}{chapter.name}.ipynb"] = nbformat.writes(notebook).encode()
    return files


def _note(cells: list[NotebookNode]) -> list[NotebookNode]:
    """What the text takes for granted, and a notebook that comes alone may lack."""
    text, sentences = "\n".join(cell.source for cell in cells), []
    if re.search(r"\]\(\d\d_\w+\.ipynb", text):
        sentences.append(
            say("Links to other chapters open in Jupyter, once you have them in the same folder.")
        )
    if "course audit" in text:
        sentences.append(
            say(
                "To audit a notebook of your own, copy the set-up cell below to its top. "
                "The `course` command comes only with the installed course."
            )
        )
    note = f"> {' '.join(sentences)}"
    return [nbformat.v4.new_markdown_cell(note, id=cell_id(BADGES, note))] if sentences else []


def _drop_course_progress(cells: list[NotebookNode]) -> None:
    """The welcome page's last section marks the other chapters, which takes the whole course."""
    if cells[-1].source.endswith("\nprogress()"):
        cells.pop()
        cells[-1].source = cells[-1].source.rpartition("## ")[0].rstrip()
        cells[:] = [cell for cell in cells if cell.source]


def _archive(package: Files) -> str:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in package.items():
            if path.endswith(".po"):  # reading one takes Babel, which a reader may not have
                texts = json.dumps(parse_catalogue(content), ensure_ascii=False)
                path, content = path.removesuffix("po") + "json", texts.encode()
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return base64.b64encode(buffer.getvalue()).decode()


def _unpacking_cell(archive: str, language: str) -> NotebookNode:
    cell = set_up_cell(
        [
            "import base64, io, sys, tempfile, zipfile",
            "",
            "sys.path.append(tempfile.mkdtemp())",
            f'package = "{archive}"',
            "zipfile.ZipFile(io.BytesIO(base64.b64decode(package))).extractall(sys.path[-1])",
        ],
        language,
    )
    cell.metadata = {"cellView": "form", "jupyter": {"source_hidden": True}}
    return cell
