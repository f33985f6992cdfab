"""Put the course's chapters into `work/`. Nothing here replaces a file without keeping it."""

import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from course_tools.learning import saved, workspace
from course_tools.learning.carry import adopt, carry
from course_tools.learning.cells import digest, is_own, texts
from course_tools.learning.handed_out import STAMP, edition
from course_tools.learning.rehearsal import objection
from course_tools.learning.workspace import Copy
from course_tools.notebook import Unreadable
from course_utils.catalog import chapters
from course_utils.language import say, speaking


def revised(copy: Copy, language: str) -> tuple[saved.Notebook | None, list[Path]]:
    """The notebook brought up to date, unless it is, and the files that it takes work from."""
    new, cells, work = edition(copy.chapter, language), copy.cells, copy.file.parent
    stamp, exercises = new["metadata"][STAMP], set(copy.chapter.starters)
    if any(copy.stamp.get(key) != stamp[key] for key in ("revision", "language")):
        cells = carry(cells, new["cells"], copy.had, exercises)
    carried, sources = set(copy.stamp.get("carried", ())), list[Path]()
    # A notebook with no such record took in whatever there was when it was last backed up.
    backups = () if "carried" in copy.stamp else work.glob(f".backups/{copy.file.stem}.*")
    taken_until = max(map(os.path.getmtime, backups), default=0)
    for file in workspace.strays(work, copy.chapter):
        others = Copy(file, copy.chapter, language, saved.read(file)).cells
        theirs = {digest(cell["source"]) for cell in others if is_own(cell)}
        had = carried | {digest(cell["source"]) for cell in cells} | {digest("")}
        if theirs - had and os.path.getmtime(file) > taken_until:
            cells, sources = adopt(cells, others, had, exercises), [*sources, file]
        carried |= theirs
    if texts(cells) == texts(copy.notebook["cells"]):
        return None, []
    metadata = {key: value for key, value in new["metadata"].items() if key != "jupytext"}
    metadata |= copy.notebook["metadata"] | {STAMP: stamp | {"carried": sorted(carried)}}
    return new | {"cells": cells, "metadata": metadata}, sources


def remarks(copies: list[Copy]) -> Iterator[str]:
    """What `course update` would do something about."""
    for copy in copies:
        with suppress(Unreadable):
            notebook, sources = revised(copy, copy.language)
            if sources:
                yield say("You have work in {file}. `course update` brings it in.", file=sources[0])
            elif notebook:
                yield say("An update to {name} is waiting: `course update`.", name=copy.file.stem)


def start(work: Path, language: str = "") -> Iterator[str]:
    copies, _ = workspace.survey(work)
    with speaking(spoken := language or workspace.language_of(copies)):
        if copies and spoken != workspace.language_of(copies):
            yield say("`course update --language {code}` changes your edition.", code=spoken)
        yield from [*_fill(work, copies, spoken), *remarks(copies)]


def update(work: Path, language: str = "") -> Iterator[str]:
    """`language` moves the work to that edition; without it each notebook keeps its own."""
    workspace.notebooks(work)
    (copies, untold), line = workspace.survey(work), ""
    with speaking(spoken := language or workspace.language_of(copies)):
        unread = (say("A copy could not be read: {why}.", why=e.args[0]) for e in untold.values())
        steps = [_update(copy, language or copy.language) for copy in copies]
        for line in chain(map(_left_alone, untold, unread), *steps, _fill(work, copies, spoken)):
            yield line
        if not line:
            yield say("Everything is up to date.")


def _fill(work: Path, copies: list[Copy], language: str) -> Iterator[str]:
    """Copy the chapters that are missing, with any work done on them in `notebooks/`."""
    present, empty = [copy.chapter for copy in copies], saved.Notebook(cells=[], metadata={})
    new = [Copy(work / f"{name}.ipynb", c, language, empty) for name, c in chapters().items()]
    new = [copy for copy in new if copy.chapter not in present and not os.path.lexists(copy.file)]
    for copy in new:
        yield from _update(copy, language)
    if copied := sum(copy.file.exists() for copy in new):
        yield say("Notebooks copied to {work}/: {n}.", work=work, n=copied)


def _update(copy: Copy, language: str) -> Iterator[str]:
    file, backups = copy.file, copy.file.parent / ".backups"
    try:
        notebook, sources = revised(copy, language)
    except Unreadable as error:
        yield _left_alone(file, say("A copy could not be read: {why}.", why=error.args[0]))
        return
    if not notebook:
        return
    existing = [half for half in saved.halves(file, notebook) if half.exists()]
    if existing and (why := objection(copy, notebook, edition(copy.chapter, language)["cells"])):
        yield _left_alone(file, why)
        return
    for half in existing:
        stamp = f"{time.strftime('%Y%m%d')}.{zlib.crc32(before := half.read_bytes()):08x}"
        saved.put(backups / f"{half.stem}.{stamp}{half.suffix}", before)
    saved.write(file, notebook)
    if existing:
        yield say("Updated {file}, with your cells. The old one is in {to}.", file=file, to=backups)
    for source in sources:
        yield say("{file} now has your work from {source}.", file=file, source=source)


def _left_alone(file: Path, why: str) -> str:
    return say("{file} was left as it is. {why}", file=file, why=why)
