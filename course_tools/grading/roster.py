"""The students in the paths that an instructor gives, each with their own files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from os.path import commonprefix
from pathlib import Path, PurePosixPath

from course_tools.grading.branches import branches
from course_tools.grading.files import File, in_zip
from course_tools.grading.headcount import people
from course_tools.grading.layout import FOLDERS, ONE, PLAIN, Download, Sorter
from course_tools.grading.paths import downloads_in
from course_tools.grading.platforms import Owner
from course_tools.notebook import Unreadable
from course_utils.errors import CourseError

_LATE = re.compile(r"(?i)(late([ _-]?(work|files|submissions|\d+))?|遲交|補交)(\.zip)?")
_COURSE_PACKAGES = {"course_utils", "course_checks", "course_tools"}


@dataclass(eq=False)
class Student:
    name: str  # unique in the class
    owner: Owner
    files: list[File] = field(default_factory=list)
    group: str = ""
    late: bool = False
    is_afterwards: bool = False  # known only from late work that came outside the download
    is_unlisted: bool = False  # there is a worksheet, and they were not found in it
    aliases: set[str] = field(default_factory=set)  # what else they go by
    encoding: str = ""

    def unpacked(self, stack: ExitStack) -> tuple[list[File], dict[File, str]]:
        """Their files, earliest first, with their zips opened; and why any zip would not open."""
        files, unreadable = [], {}
        for file in sorted(self.files, key=lambda file: file.attempt):
            try:
                members = in_zip(file, stack, self.encoding) if file.suffix == ".zip" else []
                files += [file, *members]
            except Unreadable as error:
                unreadable[file] = error.args[0]
        return [f for f in files if f.open and not _COURSE_PACKAGES & {*f.name.parts}], unreadable


def first_name(file: File) -> str:
    """Canvas renames `helper.py` to `helper-1.py` when it is handed in again."""
    is_renamed = file.path.name != file.name.name
    return re.sub(r"-\d+(?=\.\w+$)", "", file.name.name) if is_renamed else file.name.name


def beside(notebook: File, files: Sequence[File]) -> dict[str, Callable[[], bytes]]:
    """The student's other files, as the runner takes them. The notebook's own attempt wins."""
    folder, here = {}, notebook.name.parent.parts
    for file in sorted(files, key=lambda file: (file.attempt == notebook.attempt, file.attempt)):
        shared = len(commonprefix([here, file.name.parent.parts]))
        way = [*[".."] * (len(here) - shared), *file.name.parent.parts[shared:]]
        for name in (first_name(file), file.name.name) if file is not notebook else ():
            folder["/".join([*way, name])] = file.read
    return folder


@dataclass
class Roster:
    students: list[Student]
    strays: list[File]  # nobody's
    layouts: list[str]
    lent: list[File]  # nobody's for certain, but given to the notebooks that name them

    def describe(self) -> str:
        kinds = [k if k in PLAIN else f"a {k.capitalize()} download" for k in self.layouts]
        count = f"{len(self.students)} student{'s' * (len(self.students) != 1)}"
        lent = ", ".join(sorted({file.name.parts[0] for file in self.lent}))
        more = f" Given to the notebooks that name them: {lent}." if lent else ""
        return f"Recognised {' and '.join(dict.fromkeys(kinds))}: {count}.{more}"


def find_students(
    paths: Sequence[Path],
    stack: ExitStack,
    skip: Collection[Path] = (),
    layout: str = "",
    encoding: str = "",
    late: Sequence[Path] = (),
) -> Roster:
    """The files can be read until `stack` closes. Those in `skip` are nobody's, and go unseen."""
    late = [*(path for path in paths[1:] if _LATE.fullmatch(path.name)), *late]
    skip, first = {path.resolve() for path in skip}, [path for path in paths if path not in late]
    apart = skip | {path.resolve() for path in late}  # it may lie among the rest
    downloads = downloads_in(first, Sorter(stack, encoding, layout), apart)
    if not layout:
        _refuse_late_as_student(downloads)
    on_time, known = len(downloads), _by_name([o for _, found in downloads for o in found.work])
    for path in late:
        # A folder that is named as a student is theirs, whatever is in it.
        is_theirs = path.name.removesuffix(".zip").casefold() in known
        holds_theirs = any(folder.name.casefold() in known for folder in path.glob("*/"))
        sorter = Sorter(stack, encoding, "paths" if is_theirs else "folders" * holds_theirs)
        downloads += downloads_in([path], sorter, skip)
    students = told_apart(_gather(downloads, on_time, encoding))
    layouts = [found.layout for _, found in downloads[:on_time]]
    return Roster(
        students,
        [file for _, found in downloads for file in found.strays],
        [FOLDERS if layout == ONE and layouts[1:] else layout for layout in layouts],
        [file for _, found in downloads for file in found.lent],
    )


def _refuse_late_as_student(downloads: list[tuple[Path, Download]]) -> None:
    """It may be somebody's name, but not with several people or a classmate inside."""
    for path, found in downloads:
        names = {owner.name for owner in found.work}
        for owner, files in () if found.layout == ONE else found.work.items():
            if owner.platform or not _LATE.fullmatch(owner.name):
                continue
            inside = {PurePosixPath(file.name.parts[0]).stem for file in files} - {owner.name}
            if inside & names or people(branches(files)) > 1:
                raise CourseError(
                    f"{owner.name} in {path} seems to hold late work. Give its path with --late, "
                    "or rename it if it is one student's."
                )


def _gather(downloads: list[tuple[Path, Download]], on_time: int, encoding: str) -> list[Student]:
    """A plain name joins the student of a platform, and late work any student of that name."""
    students: dict[Owner, Student] = {}
    source: dict[Owner, Path] = {}
    platforms_first = sorted(range(len(downloads)), key=lambda n: downloads[n][1].layout in PLAIN)
    for order in platforms_first:
        (path, download), is_late = downloads[order], order >= on_time
        earlier = _by_name([owner for owner in students if owner.platform or is_late])
        for named, files in download.work.items():
            owner = named if named.platform else _known_as(named, earlier, path)
            if source.setdefault(owner, path) != path and not (owner.platform or is_late):
                raise _may_be_two_people(owner.name, source[owner], path)
            new = Student(owner.name, owner, is_afterwards=is_late, encoding=encoding)
            student = students.setdefault(owner, new)
            student.group = student.group or download.groups.get(owner, "")
            student.aliases |= {named.name} if named != owner else set()
            student.late |= is_late or any(file.late for file in files)
            above = PurePosixPath(path.name if order else "")
            student.files += [
                replace(file, path=above / file.path, attempt=(order, *file.attempt))
                for file in files
                if file.open
            ]
    return list(students.values())


def told_apart(students: list[Student]) -> list[Student]:
    """In order, with an id after each name that two people share."""
    namesakes = Counter(student.owner.name for student in students)
    for student in students:
        name, platform, number = student.owner
        is_shared = namesakes[name] > 1 and platform
        student.name = f"{name} ({number or platform})" if is_shared else name
    return sorted(students, key=lambda student: student.name)


def _by_name(owners: Collection[Owner]) -> dict[str, list[Owner]]:
    found = defaultdict(list)
    for owner in dict.fromkeys(owners):
        for name in owner.name, f"{owner.name} ({owner.id})":
            found[name.casefold()].append(owner)
    return found


def _known_as(owner: Owner, earlier: dict[str, list[Owner]], path: Path) -> Owner:
    matches = earlier.get(owner.name.casefold(), [])
    if len(matches) > 1 and owner not in matches:
        names = " or ".join(f"'{match.name} ({match.id})'" for match in matches)
        raise CourseError(f"{owner.name} in {path} could be two students. Rename it {names}.")
    return matches[0] if len(matches) == 1 else owner


def _may_be_two_people(name: str, first: Path, second: Path) -> CourseError:
    return CourseError(
        f"Both {first} and {second} hold work named {name}. If that is one student, give the later "
        f"one as --late {second}. If it is two, rename one. If each path is a student, add "
        "--layout paths."
    )
