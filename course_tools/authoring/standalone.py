"""Notebooks that carry the package with them, for a course with no public address."""

import base64
import io
import re
import zipfile
from collections.abc import Iterator

import nbformat

from course_tools.authoring.edition import BADGES, SET_UP, set_up_cell
from course_tools.authoring.handout import package_files
from course_tools.editions import edition_file
from course_utils.catalog import Chapter, chapters

_LINK_TO_CHAPTER = re.compile(r"\[([^]]+)\]\(\d\d_\w+\.ipynb[^)]*\)")


def standalone_files(language: str) -> Iterator[tuple[str, bytes]]:
    package = dict(package_files())  # with no solutions, so that it is safe to post
    for chapter in chapters().values():
        notebook = nbformat.read(edition_file(chapter, language), as_version=4)
        notebook.cells = [cell for cell in notebook.cells if not cell.id.startswith(BADGES)]
        for place, cell in enumerate(notebook.cells):
            if cell.id.startswith(SET_UP):
                notebook.cells[place] = _unpacking_cell(_archive(package, chapter), language)
            elif cell.cell_type == "markdown":  # the other chapters are not beside it
                cell.source = _LINK_TO_CHAPTER.sub(r"\1", cell.source)
        yield f"{chapter.name}.ipynb", nbformat.writes(notebook).encode()


def _archive(package: dict[str, bytes], chapter: Chapter) -> str:
    def is_needed(path: str) -> bool:
        package, part, *rest = path.split("/")
        if package == "course_checks":
            return not rest or part == chapter.folder.name
        if package == "translations":
            return rest[0] in (f"{chapter.name}.po", "checker.po", "auditing.po")
        if part == "data":
            return "load_flights" in "".join(chapter.lesson_cells)
        return package == "course_utils"

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in filter(is_needed, package):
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
