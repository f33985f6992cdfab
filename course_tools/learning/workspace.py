"""The learner's copies in `work/`. Nothing here replaces one without keeping it."""

import json
import os
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from course_tools.editions import edition_file
from course_tools.learning.carry import carry, own_cells
from course_tools.notebook import SUFFIXES, Unreadable, parse
from course_utils.catalog import Chapter, chapters
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES


def folder() -> Path:
    here = Path()
    return here if Path.cwd().name == "work" and any(here.glob("*.ipynb")) else here / "work"


def _read(file: Path) -> dict[str, Any]:
    return parse(file.name, file.read_bytes())


def _stamp(notebook: dict[str, Any]) -> dict[str, str]:
    return (notebook.get("metadata") or {}).get("honest_evaluation", {})


def _write(file: Path, content: bytes) -> None:
    """All or nothing, even if the process is killed."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".saving-", dir=file.parent) as folder:
        with open(Path(folder, file.name), "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(stream.name, file)


def edited_in_place(root: Path, chapter: Chapter) -> list[Path]:
    """The chapter's files in `notebooks/` that somebody has worked in, newest first."""
    editions, edited = _editions(chapter), []
    for file in (root / "notebooks").rglob(f"{chapter.name}.*"):
        if file.suffix in SUFFIXES and editions:
            try:
                if own_cells(_cells(file), editions):
                    edited.append(file)
            except Unreadable:
                edited.append(file)  # it is not what we wrote, so it may hold work
    return sorted(edited, key=lambda file: -file.stat().st_mtime)


def _cells(file: Path) -> list[dict[str, Any]]:
    return _read(file)["cells"]


def _editions(chapter: Chapter) -> list[dict[str, Any]]:
    return [cell for language in LANGUAGES for cell in _cells(edition_file(chapter, language))]


def _in_place(work: Path, chapter: Chapter) -> list[Path]:
    return edited_in_place(Path(os.path.relpath(work.resolve().parent)), chapter)


def notebooks(work: Path) -> list[Path]:
    """Everything that may hold the learner's answers."""
    files = sorted(work.glob("*.ipynb"))
    files += [file for chapter in chapters().values() for file in _in_place(work, chapter)]
    if not files:
        raise CourseError(f"There are no notebooks in {work}/. `course start` puts them there.")
    return files


def fill(work: Path, language: str = "en") -> Iterator[str]:
    """Copy the chapters that are missing, with any work done on them in `notebooks/`."""
    copied = 0
    for chapter in chapters().values():
        file = work / f"{chapter.name}.ipynb"
        if os.path.lexists(file):
            continue
        _write(file, edition_file(chapter, language).read_bytes())
        copied += 1
        if _in_place(work, chapter):
            yield from _update(work, chapter, language)
    if copied:
        yield f"Notebooks copied to {work}/: {copied}."


def start(work: Path, language: str) -> Iterator[str]:
    if language and (work / "00_welcome.ipynb").exists() and _language_of(work) != language:
        yield f"Your work is in another edition. `course update --language {language}` moves it."
    yield from fill(work, language or _language_of(work))


def remarks(work: Path) -> Iterator[str]:
    """What `course update` would do something about."""
    for chapter in chapters().values():
        try:
            mine = _read(work / f"{chapter.name}.ipynb")
            edition = _read(edition_file(chapter, _stamp(mine).get("language", "en")))
            if _is_outdated(mine, edition):
                yield f"An update to {chapter.name} is waiting. `course update` keeps your work."
            if elsewhere := _not_yet_carried(work, chapter, mine)[0]:
                yield f"You have work in {elsewhere}. `course update` carries it into {work}/."
        except (Unreadable, FileNotFoundError):
            continue


def _is_outdated(mine: dict[str, Any], edition: dict[str, Any]) -> bool:
    if _stamp(mine):
        return _stamp(mine) != _stamp(edition)
    # Some editors drop metadata. An old course cell then gives the revision away.
    known = {cell["source"].strip() for cell in edition["cells"]} | {""}
    strangers = [cell for cell in mine["cells"] if cell["source"].strip() not in known]
    return len(strangers) > len(own_cells(mine["cells"], edition["cells"]))


def _not_yet_carried(
    work: Path, chapter: Chapter, mine: dict[str, Any]
) -> tuple[Path | None, list[dict[str, Any]]]:
    """A file in `notebooks/` with work that the copy in `work/` has never had, and its cells."""
    for file in _in_place(work, chapter):
        earlier = [cell for old in work.glob(f".backups/{chapter.name}.*") for cell in _cells(old)]
        if own_cells(_cells(file), _editions(chapter) + earlier + mine["cells"]):
            return file, _cells(file)
    return None, []


def update(work: Path, language: str = "") -> Iterator[str]:
    """`language` moves the work to that edition; without it each notebook keeps its own."""
    notebooks(work)
    present = [c for c in chapters().values() if (work / f"{c.name}.ipynb").exists()]
    lines = (line for chapter in present for line in _update(work, chapter, language))
    changed = False
    for line in chain(lines, fill(work, language or _language_of(work))):
        changed = True
        yield line
    if not changed:
        yield "Everything is up to date."


def _language_of(work: Path) -> str:
    with suppress(Unreadable, FileNotFoundError):
        return _stamp(_read(work / "00_welcome.ipynb")).get("language", "en")
    return "en"


def _update(work: Path, chapter: Chapter, language: str) -> Iterator[str]:
    file = work / f"{chapter.name}.ipynb"
    try:
        before = file.read_bytes()
        mine = parse(file.name, before)
        elsewhere, more = _not_yet_carried(work, chapter, mine)
    except Unreadable as error:
        yield f"{chapter.name} was left as it is, because a copy could not be read: {error}."
        return
    edition = _read(edition_file(chapter, language or _stamp(mine).get("language", "en")))
    if not elsewhere and not _is_outdated(mine, edition):
        return
    carried = carry(mine["cells"] + more, edition["cells"], chapter.starters)
    stamp = f"{time.strftime('%Y%m%d')}.{zlib.crc32(before):08x}"
    backup = work / ".backups" / f"{chapter.name}.{stamp}.ipynb"
    _write(backup, before)
    _write(file, json.dumps(edition | {"cells": carried.cells}, indent=1).encode() + b"\n")
    yield (
        f"Updated {file}{f', with your work from {elsewhere}' if elsewhere else ''}. Answers kept: "
        f"{carried.answers}. Other cells of yours: {carried.others} in place, "
        f"{carried.left_over} at the end. The old copy is {backup}."
    )
