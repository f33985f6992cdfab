"""Notebooks that carry the package with them, for a course with no public address."""

import base64
import io
import re
import zipfile

import nbformat

from course_tools.authoring.edition import BADGES, SET_UP, set_up_cell
from course_tools.authoring.release import Files, Release
from course_tools.editions import within
from course_utils.language import LANGUAGES

_LINK_TO_CHAPTER = re.compile(r"\[([^]]+)\]\(\d\d_\w+\.ipynb[^)]*\)")


def standalone_files(release: Release) -> Files:
    """Both editions, by path within their folder."""
    files = {}
    for chapter in release.chapters:
        archive = _archive(Release([chapter], release.solutions).package_files())
        for language in LANGUAGES:
            notebook = release.edition(chapter, language)
            notebook.cells = [cell for cell in notebook.cells if not cell.id.startswith(BADGES)]
            for place, cell in enumerate(notebook.cells):
                if cell.id.startswith(SET_UP):
                    notebook.cells[place] = _unpacking_cell(archive, language)
                elif cell.cell_type == "markdown":  # the other chapters are not beside it
                    cell.source = _LINK_TO_CHAPTER.sub(r"\1", cell.source)
            files[f"{within(language)}{chapter.name}.ipynb"] = nbformat.writes(notebook).encode()
    return files


def _archive(package: Files) -> str:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in package:
            archive.writestr(zipfile.ZipInfo(path), package[path], zipfile.ZIP_DEFLATED)
    return base64.b64encode(buffer.getvalue()).decode()


def _unpacking_cell(archive: str, language: str) -> nbformat.NotebookNode:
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
