"""What the paths on the command line are: each a download, or each a student."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from course_tools.grading.contents import needed_by
from course_tools.grading.files import (
    File,
    in_folder,
    in_zip,
    is_folder_of_marks,
    on_disk,
    without_links,
)
from course_tools.grading.headcount import COURSE_FOLDERS
from course_tools.grading.layout import ONE, Download, Sorter
from course_tools.grading.platforms import Owner, is_named_by_platform, recognise
from course_tools.grading.wording import few
from course_tools.notebook import Unreadable
from course_utils.errors import CourseError


class _Given(NamedTuple):
    path: Path  # for loose files, their folder
    files: list[File]
    is_loose: bool

    @property
    def name(self) -> str:
        if self.is_loose and len(self.files) == 1:
            return self.files[0].name.stem
        return self.path.stem if self.path.is_file() else self.path.name


def downloads_in(
    paths: Sequence[Path], sorter: Sorter, skip: Collection[Path]
) -> list[tuple[Path, Download]]:
    given = _list(paths, sorter, skip)
    parents = {one.path.parent for one in given}
    # Loose files that `*` finds among students' folders are not from a student's folder.
    peers = [one for one in given if not (one.is_loose and one.path in parents)]
    people = _names([one.path for one in peers]) if _are_people(peers, sorter) else {}
    downloads = []
    for one in given:
        if one.path in people:
            download = Download(ONE, {Owner(people[one.path]): one.files})
        else:
            download = sorter.sort(one.name, one.files, from_zip=one.path.is_file())
        if one.is_loose:
            _lend_neighbours(one, download, skip, sorter.encoding)
        elif download.layout == ONE and one.path.is_dir():
            download.work = {
                who: without_links(own, one.path) for who, own in download.work.items()
            }
        downloads.append((one.path, download))
    return downloads


def _list(paths: Sequence[Path], sorter: Sorter, skip: Collection[Path]) -> list[_Given]:
    """Loose files from one folder, as `*` gives them, count as one path."""
    given: dict[tuple[Path, bool], list[File]] = {}
    for path in dict.fromkeys(Path(os.path.abspath(path)) for path in paths):
        if is_named_by_platform(path.name) or not (path.is_dir() or path.suffix.lower() == ".zip"):
            if path.resolve() not in skip:
                files = on_disk(path, skip, sorter.encoding)
                given.setdefault((path.parent, True), []).extend(files)
        elif path.is_dir():
            inner = in_folder(path.resolve(), skip, sorter.encoding)
            if len(paths) == 1 or not is_folder_of_marks(path.resolve(), inner, skip):
                given[path, False] = inner
        else:
            [archive] = on_disk(path, skip, sorter.encoding)
            try:
                members = in_zip(archive, sorter.stack, sorter.encoding, of_class=True)
            except Unreadable as error:
                raise CourseError(f"{path}: {error}.") from None
            given[path, False] = [replace(file, path=file.name) for file in members]
    return [_Given(path, files, is_loose) for (path, is_loose), files in given.items()]


def _are_people(given: list[_Given], sorter: Sorter) -> bool:
    if len(given) < 2 or sorter.layout:
        return len(given) > 1 and sorter.layout == "paths"
    if any(recognise(one.files) for one in given):
        return False
    classes = [str(one.path) for one in given if not sorter.could_be_one(one.files)]
    if classes and 2 * len(classes) < len(given):
        raise CourseError(
            f"Most paths hold one student's work, but these seem to hold several: {few(classes)}. "
            "Add --layout paths if each path is a student, or grade these separately."
        )
    return not classes


def _names(paths: list[Path]) -> dict[Path, str]:
    """`c/ada/work` and `c/bob/work` are ada and bob. Namesakes keep the folders above them."""
    parts = {path: list((path.with_suffix("") if path.is_file() else path).parts) for path in paths}
    for own in parts.values():
        if own[-1] in COURSE_FOLDERS:
            own.pop()
    places = {tuple(own) for own in parts.values()}
    while len(places) > 1 and len({own[-1] for own in parts.values()}) == 1:
        for own in parts.values():
            own.pop()
    namesakes = Counter(own[-1] for own in {tuple(own) for own in parts.values()})
    shared = len(os.path.commonprefix(list(parts.values())))
    return {
        path: "/".join(own[shared:]) if namesakes[own[-1]] > 1 else own[-1]
        for path, own in parts.items()
    }


def _lend_neighbours(
    one: _Given, download: Download, skip: Collection[Path], encoding: str
) -> None:
    """A notebook that is given alone still finds the modules and data that it names."""
    given = {file.name.parts[0] for file in one.files}
    found = one.path.resolve().glob("[!.]*")
    others = {path.name: path for path in found if path not in skip and not path.is_symlink()}

    def find(name: str) -> list[File]:
        is_there = name in others and name not in given
        return list(on_disk(others[name], skip, encoding)) if is_there else []

    for owner, files in download.work.items():
        if not owner.platform:
            lent = [other for file in files if file.is_code for other in needed_by(file, find)]
            download.work[owner] = files + lent
            download.lent += lent
