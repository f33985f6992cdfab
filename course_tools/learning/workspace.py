"""Find a learner's notebooks, and tell by its content which chapter each one is."""

import os
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from course_tools.learning import saved
from course_tools.learning.cells import Cell, digest, identified, is_own
from course_tools.learning.handed_out import STAMP, revisions
from course_tools.notebook import SUFFIXES, Unreadable
from course_utils.catalog import Chapter, chapters
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES, say


class Copy(NamedTuple):
    file: Path
    chapter: Chapter
    language: str
    notebook: saved.Notebook

    @property
    def stamp(self) -> dict[str, Any]:
        return self.notebook["metadata"].get(STAMP, {})

    @property
    def had(self) -> list[str]:
        """The ids of the cells that it was handed out with, if those are known."""
        known = revisions(self.chapter, self.language) | self.stamp.get("cells", {})
        return known.get(self.stamp.get("revision"), "").split()

    @property
    def cells(self) -> list[Cell]:
        every = " ".join(ids for x in LANGUAGES for ids in revisions(self.chapter, x).values())
        return identified(self.notebook["cells"], self.had or every.split())


def folder() -> Path:
    """The nearest `work/` that holds a chapter or belongs to a clone, or else a new one."""
    for parent in Path.cwd(), *Path.cwd().parents:
        signs = [parent / "course_checks", *(parent / f"work/{name}.ipynb" for name in chapters())]
        if any(map(os.path.exists, signs)):
            return Path(os.path.relpath(parent / "work"))
    return Path("work")


def copy_in(file: Path) -> Copy | None:
    notebook = saved.read(file)
    held = {digest(cell["source"]) for cell in notebook["cells"]}

    def share(chapter: Chapter, language: str) -> float:
        editions = [ids.split() for ids in revisions(chapter, language).values()]
        return max((sum(i[9:] in held for i in ids) / len(ids) for ids in editions), default=0)

    found = [c for c in chapters().values() if any(share(c, x) > 1 / 3 for x in LANGUAGES)]
    if len(found) > 1:
        raise Unreadable(say("it holds more than one chapter"))
    if not (chapter := found[0] if found else chapters().get(file.stem)):
        return None
    return Copy(file, chapter, max(LANGUAGES, key=partial(share, chapter)), notebook)


def survey(work: Path) -> tuple[list[Copy], dict[Path, Unreadable]]:
    """The copies of chapters in a folder, and the files that cannot be told."""
    copies, untold = list[Copy](), {}
    for file in sorted(work.glob("[!.]*.ipynb")):
        try:
            copies += filter(None, [copy_in(file)])
        except Unreadable as error:
            untold[file] = error
    return copies, untold


def language_of(copies: list[Copy]) -> str:
    return max(LANGUAGES, key=[copy.language for copy in copies].count)


def edited_in_place(root: Path, chapter: Chapter) -> list[Path]:
    """The chapter's files in `notebooks/` that somebody has worked in, newest first."""
    edited = []
    for file in (root / "notebooks").rglob(f"{chapter.name}.*"):
        try:
            cells = (
                Copy(file, chapter, "en", saved.read(file)).cells if file.suffix in SUFFIXES else []
            )
            edited += [file] * any(is_own(cell) and cell["source"].strip() for cell in cells)
        except Unreadable:
            edited.append(file)  # it is not what we wrote, so it may hold work
    return sorted(edited, key=os.path.getmtime, reverse=True)


def strays(work: Path, chapter: Chapter) -> list[Path]:
    return edited_in_place(Path(os.path.relpath(work.resolve().parent)), chapter)


def notebooks(work: Path) -> list[Path]:
    """Everything that may hold the learner's answers."""
    files = sorted(work.glob("[!.]*.ipynb"))
    files += [file for chapter in chapters().values() for file in strays(work, chapter)]
    if not files:
        raise CourseError(say("No notebooks are in {work}/. Run `course start`.", work=work))
    return files
