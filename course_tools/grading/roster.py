"""Work out whose each file is, from a platform's names or from the folders."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from course_tools.grading.files import LARGEST_CLASS, File, in_folder, in_zip
from course_tools.notebook import SUFFIXES, Unreadable
from course_utils.catalog import chapters
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES

_PLATFORMS = {
    "moodle": re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_"),
    "blackboard": re.compile(r"(?P<name>.+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?=_|\.txt$)"),
    "canvas": re.compile(r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+)_(?P<attempt>[1-9]\d*)_."),
}
_REPOSITORY = {"work", "notebooks"}
_COPY = re.compile(r"(-Copy\d+| ?\(\d+\)| copy|-\d+)$")


class Owner(NamedTuple):
    name: str
    platform: str = ""
    id: str = ""


@dataclass
class Student:
    name: str  # unique in the class
    owner: Owner
    # Each file with its attempt: of two attempts, the greater is the later.
    files: list[tuple[tuple[int, int], File]] = field(default_factory=list)


def find_students(paths: Sequence[Path], out: Path, stack: ExitStack) -> list[Student]:
    students: dict[Owner, Student] = {}
    for order, path in enumerate(paths):
        name, files = _list(path, out, stack)
        assignment = _blackboard_assignment(files)
        is_repository = _is_one_repository(files)
        for file in files:
            owner, attempt = _by_platform(file, assignment) or (None, 0)
            owner = owner or (Owner(name) if is_repository else _by_layout(file, name))
            if order and not owner.platform:  # a late file, filed under the student's name
                owner = _known_as(owner.name, students) or owner
            student = students.setdefault(owner, Student(owner.name, owner))
            if file.open and not (owner.platform == "blackboard" and _is_receipt(file.path)):
                student.files.append(((order, attempt), file))
    namesakes = Counter(owner.name for owner in students)
    for owner, student in students.items():
        if namesakes[owner.name] > 1 and owner.platform:
            student.name = f"{owner.name} ({owner.id or owner.platform})"
    return sorted(students.values(), key=lambda student: student.name)


def _is_one_repository(files: list[File]) -> bool:
    folders = {file.path.parts[0] for file in files if len(file.path.parts) > 1}
    loose = {file.path.stem for file in files if len(file.path.parts) == 1}
    if folders and folders <= set(LANGUAGES) and loose & chapters().keys():
        return True  # notebooks/, with its translation
    return "course_utils" in folders or bool(
        folders & _REPOSITORY and folders <= _REPOSITORY | {"solutions"}
    )


def _known_as(name: str, owners: Iterable[Owner]) -> Owner | None:
    matches = [
        owner
        for owner in owners
        if name.casefold() in (owner.name.casefold(), f"{owner.name} ({owner.id})".casefold())
    ]
    return matches[0] if len(matches) == 1 else None


def _list(path: Path, out: Path, stack: ExitStack) -> tuple[str, list[File]]:
    """The files under `path`, and the name to give them if they are one student's."""
    if path.is_dir():
        return path.resolve().name, list(in_folder(path.resolve(), out.resolve()))
    if path.suffix.lower() in SUFFIXES:
        return path.stem, [File(PurePosixPath(path.name), partial(open, path, "rb"))]
    if path.suffix.lower() != ".zip":
        raise CourseError(f"{path} is not a notebook, a folder or a zip.")
    try:
        name, files = path.stem, in_zip(path, LARGEST_CLASS, stack)
    except Unreadable as error:
        raise CourseError(f"{path}: {error}.") from None
    # Zipping a folder wraps the class in that folder.
    while len(tops := {file.path.parts[0] for file in files}) == 1:
        [top] = tops
        inner = [file for file in files if len(file.path.parts) > 1]
        if not inner or top in _REPOSITORY or _PLATFORMS["moodle"].match(top):
            break
        name, files = top, [File(file.path.relative_to(top), file.open) for file in inner]
    return name, files


def _by_platform(file: File, assignment: str) -> tuple[Owner, int] | None:
    top = file.path.parts[0]
    is_loose = len(file.path.parts) == 1 and file.open
    for platform, pattern in _PLATFORMS.items():
        if (match := pattern.match(top)) and (is_loose or platform == "moodle"):
            parts = match.groupdict()
            name = parts["name"].removeprefix(assignment if platform == "blackboard" else "")
            attempt = int(parts.get("attempt", "0").replace("-", ""))
            return Owner(name, platform, parts.get("id", "")), attempt
    return None


def _blackboard_assignment(files: list[File]) -> str:
    """The `<Assignment>_` that all names start with. Both it and a user name can hold `_`."""
    matches = (_PLATFORMS["blackboard"].match(file.path.parts[0]) for file in files)
    names = [match["name"].split("_")[:-1] for match in matches if match]
    shared = ""
    for words in zip(*names):
        if len(set(words)) > 1:
            break
        shared += words[0] + "_"
    return shared


def _is_receipt(path: PurePosixPath) -> bool:
    return bool(re.search(r"_attempt_[\d-]{19}\.txt$", path.name))


def _by_layout(file: File, folder: str) -> Owner:
    """A sub-folder is a student. So is a loose notebook, unless it is named as a chapter."""
    if len(file.path.parts) > 1 or not file.open:
        return Owner(file.path.parts[0])
    if _COPY.sub("", file.path.stem) in chapters():
        return Owner(folder)
    return Owner(file.path.stem if file.path.suffix.lower() in (*SUFFIXES, ".zip") else "")
