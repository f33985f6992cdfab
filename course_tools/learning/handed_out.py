"""What the course hands to a learner, and what its earlier releases handed out."""

import re
from functools import cache
from pathlib import Path

from course_tools.editions import edition_file
from course_tools.learning import saved
from course_tools.learning.cells import COURSE_ID, digest, identified
from course_tools.notebook import Unreadable
from course_utils.catalog import Chapter, chapters, read_json
from course_utils.language import say

STAMP = "honest_evaluation"
# The cell ids of notebooks that did not record their own, by chapter, language and revision.
_RELEASED = read_json(Path(__file__).with_name("released.json"))
_SECTION_LINK = re.compile(r"(?<=\]\()(\w+)\.ipynb#([^)]*[^ -~][^)]*)")


@cache
def edition(chapter: Chapter, language: str) -> saved.Notebook:
    """In a clone, a learner may have worked in the very file, so that work is taken out again."""
    notebook = saved.read(edition_file(chapter, language))
    texts = {digest(text): text for text in [*chapter.starters.values(), *chapter.lesson_cells]}
    cells = [cell for cell in identified(notebook["cells"]) if COURSE_ID.fullmatch(cell["id"])]
    stamp = notebook["metadata"].get(STAMP)
    if not cells or not stamp:
        raise Unreadable(say("{file} has lost its metadata", file=edition_file(chapter, language)))
    for cell in cells:
        cell["source"] = texts.get(cell["id"][9:], cell["source"])
        linked = _SECTION_LINK.sub(lambda link: _to_cell(link, language), cell["source"])
        if linked != cell["source"]:
            cell["source"] = linked
            stamp["revision"] = digest(f"{stamp['revision']} {re.findall('cell-id=[^ ]+', linked)}")
    stamp["cells"] = {stamp["revision"]: " ".join(cell["id"] for cell in cells)}
    return notebook | {"cells": cells}


def _to_cell(link: re.Match[str], language: str) -> str:
    """JupyterLab finds a heading only by an ASCII name, but it finds any cell by its id."""
    chapter = chapters().get(link[1])  # a hand-out may not have it yet
    for cell in saved.read(edition_file(chapter, language))["cells"] if chapter else ():
        if link[2] in [text.replace(" ", "-") for text in re.findall(r"#+ (.+)", cell["source"])]:
            return f'{link[1]}.ipynb#cell-id={cell["id"]} "{link[2]}"'
    return link[0]


@cache
def revisions(chapter: Chapter, language: str) -> dict[str, str]:
    """The ids of the cells of each known revision, with spaces between them."""
    released = _RELEASED.get(chapter.name, {}).get(language, {})
    try:
        return released | edition(chapter, language)["metadata"][STAMP]["cells"]
    except Unreadable:
        return released
