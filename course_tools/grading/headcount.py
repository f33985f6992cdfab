"""Whether some files are one person's or several people's. Where they do not say, stop.

One person has one copy of each chapter, or copies named as versions. So copies of a chapter under
different names are a sign of different people.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress

from course_tools.grading import platforms
from course_tools.grading.branches import Branches, below, branches, is_loose, stem, with_work
from course_tools.grading.contents import chapters_named, peek
from course_tools.grading.files import File
from course_tools.grading.wording import few
from course_utils.catalog import chapters
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES

COURSE_FOLDERS = {"work", "notebooks"}
OWN_COPY = re.compile(r"-Copy\d+$| copy( \d+)?$")
_DOWNLOADED_AGAIN = re.compile(r" ?\(\d+\)$|-\d$")
_COUNTER = re.compile(r"(?<!\d)\d{1,3}(?!\d)|[()]")
_IN_A_CLONE = re.compile(r"work|notebooks|solutions|colab|zh-TW|tests|docs|course_\w+")
_VERSION = re.compile(
    r"(?i)(?<![a-z])(final|draft|old|new|first|second|copy|backup|scratch|untitled|attempt|version|try"
    r"|v(?=\d)|work|notebooks|solutions|zh-tw)\d{0,2}(?![a-z\d])"
)


def people(parts: Branches, ignoring: re.Pattern[str] = OWN_COPY) -> int:
    """The most names that stand over copies of one chapter, or of one file."""
    names = defaultdict(set)
    for top, branch in parts.items() if len(parts) > 1 else ():
        name = ignoring.sub("", stem(branch[0]) if is_loose(branch) else top)
        for subject in {subject for file in branch for subject in _subjects(file)}:
            names[subject].add(_VERSION.sub("", name).strip(" _.-"))
    return max(map(len, names.values()), default=1)


def _subjects(file: File) -> set[str]:
    if file.suffix == ".ipynb" or (file.suffix == ".py" and b"check(" in peek(file)):
        return _chapters_in(file) or {file.name.name}
    return {"a zip"} if file.suffix == ".zip" else set()


def _chapters_in(file: File) -> set[str]:
    return chapters_named(file.name) or chapters_named(file.name, peek(file))


def is_repository(files: list[File]) -> bool:
    folders = {file.name.parts[0] for file in files if len(file.name.parts) > 1}
    if "course_utils" in folders:
        return True
    if folders and folders <= set(LANGUAGES):  # notebooks/, with its translation
        return any(file.name.stem in chapters() for file in files)
    holders = {f.name.parts[0] for f in files if f.suffix == ".ipynb" and f.name.parts[1:]}
    return bool(folders & COURSE_FOLDERS) and (holders or folders) <= {*COURSE_FOLDERS, "solutions"}


def is_class(files: list[File]) -> bool:
    """Whether the inside of a folder, a wrapper or a student's, is several people's."""
    parts = with_work(branches(files))
    if len(parts) < 2 or people(parts) > 1:
        return len(parts) > 1
    held = [
        frozenset(name for file in branch if file.is_code for name in _chapters_in(file))
        for branch in parts.values()
    ]
    if any(is_loose(branch) and branch[0].is_code for branch in parts.values()):
        notebooks = {stem(file) for file in files if file.suffix == ".ipynb"}
        return not any(held) and len(notebooks) != 1  # projects of their own, to audit
    if all(held) and len(set(held)) == len(held):
        raise CourseError(
            "These hold different chapters, so they may be one student's or several students': "
            f"{few(list(parts))}. Add --layout folders if each folder in the path is a student, or "
            "--layout paths if the path is one."
        )
    return sum(bool(_VERSION.sub("", top)) for top in parts) > 1


def platform_owners(files: list[File]) -> int:
    with suppress(CourseError):  # a student's own file names must not stop the class
        return len({who for claim in platforms.recognise(files).values() for who in claim.owners})
    return 0


class Crowding:
    """Looks into each of a class's folders and zips, in case it is a class itself."""

    def __init__(self) -> None:
        self.certain: list[str] = []
        self.likely: dict[str, frozenset[str]] = {}  # each with its names and chapters
        self.possible: dict[str, frozenset[str]] = {}

    def look(self, top: str, files: list[File]) -> None:
        if is_repository(files):
            return
        parts = {name: part for name, part in branches(files).items() if _may_be_another(name, top)}
        folders = people({name: part for name, part in parts.items() if not is_loose(part)})
        if platform_owners(files) > 1 or folders > 2:
            self.certain.append(top)
        elif folders > 1:
            self.likely[top] = _contents(parts)
        elif (count := people(parts, _DOWNLOADED_AGAIN)) > 1:
            names = min(count, people(parts, _COUNTER))
            (self.likely if names > 2 else self.possible)[top] = _contents(parts)
            self.certain += [top] if names > 5 else []

    def refuse(self, among: int) -> None:
        """A few students keep several copies. Where most seem to, they are sections."""
        likely, either = _unlike(self.likely), _unlike(self.likely | self.possible)
        classes = {*self.certain, *(likely if 2 * len(likely) >= among else ())}
        if classes := classes.union(either if 2 * len(either) > among else ()):
            raise CourseError(
                f"Each of these seems to hold several students: {few(sorted(classes))}. Give each "
                "class as a path of its own, or add --layout folders if each is one student's."
            )


def _may_be_another(name: str, student: str) -> bool:
    """Not if it is named as a chapter, as a version, or after the folder that it is in."""
    name = re.sub(r"\.(ipynb|py|zip)$", "", name.casefold())
    is_own = len(student) > 2 and student.casefold().removesuffix(".zip") in name
    return not (is_own or name in chapters()) and bool(_VERSION.sub("", name).strip(" _-"))


def _contents(parts: Branches) -> frozenset[str]:
    notebooks = (file for part in parts.values() for file in part if file.suffix == ".ipynb")
    return frozenset(parts).union(*map(_chapters_in, notebooks))


def _unlike(contents: Mapping[str, frozenset[str]]) -> list[str]:
    """Names that several folders share for the same chapters are the assignment's, not people's."""
    uses = Counter(contents.values())
    return [top for top, names in contents.items() if uses[names] == 1]


def refuse_numbered_chapters(loose: list[File]) -> None:
    """A shared drive numbers the files of different people, and a browser those of one."""
    numbered = [file for file in loose if _DOWNLOADED_AGAIN.search(stem(file))]
    numbered = [file for file in numbered if _DOWNLOADED_AGAIN.sub("", stem(file)) in chapters()]
    if numbered and len(loose) > 1:
        raise CourseError(
            f"Nothing says whose these are: {few([str(file.path) for file in numbered])}. Name "
            "each file after its student, or add --layout files if each is a different student's, "
            "or --layout paths if all are one student's."
        )


def refuse_class_in_repository(folder: str, files: list[File]) -> None:
    rest = {top: part for top, part in branches(files).items() if not _IN_A_CLONE.fullmatch(top)}
    if people(rest) > 1 or any(people(branches(below(part))) > 2 for part in rest.values()):
        raise CourseError(
            f"{folder} looks like one student's copy of the course, but it also holds what may be "
            f"several people's work: {few(list(with_work(rest)))}. Give the folder that holds "
            "just the students, or add --layout paths if it is all one student's."
        )
