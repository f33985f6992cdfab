"""Decide from a whole download how it is laid out, and so whose each file is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from course_tools.grading import platforms
from course_tools.grading.contents import chapters_named, may_hold_work, needed_by, peek
from course_tools.grading.files import File, in_zip
from course_tools.grading.platforms import Claims, Owner
from course_tools.notebook import Unreadable
from course_utils.catalog import chapters
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES

ONE, FOLDERS, FILES = "one student's work", "a folder for each student", "a file for each student"
PLAIN = ONE, FOLDERS, FILES
COURSE_FOLDERS = {"work", "notebooks"}
_IN_A_CLONE = re.compile(r"work|notebooks|solutions|colab|zh-TW|tests|docs|course_\w+")
_WRAPPERS = {"submitted", "submissions"}
_OWN_COPY = re.compile(r"-Copy\d+$| copy( \d+)?$")
_DOWNLOADED_AGAIN = re.compile(r" ?\(\d+\)$|-\d$")
_VERSION = re.compile(
    r"(?<![a-z])(final|draft|old|new|first|second|copy|backup|scratch|untitled|attempt|version|try"
    r"|v(?=\d)|work|notebooks|solutions|zh-tw)\d*(?![a-z])"
)

Branches = dict[str, list[File]]


@dataclass
class Download:
    layout: str  # a platform, or one of PLAIN
    work: dict[Owner, list[File]] = field(default_factory=dict)
    groups: dict[Owner, str] = field(default_factory=dict)  # where the platform lists members
    strays: list[File] = field(default_factory=list)  # nobody's
    lent: list[File] = field(default_factory=list)  # to the loose notebooks that name them


@dataclass
class Sorter:
    stack: ExitStack  # holds open the zips that turn out to be classes
    encoding: str = ""
    layout: str = ""  # the instructor's word for it

    def sort(self, name: str, files: list[File], wrapped: bool = False) -> Download:
        """`name` is the folder's or the zip's, and goes to its owner if that is one person."""
        if self.layout == "paths":
            return Download(ONE, {Owner(name): files})
        if claims := self._claims(files):
            return self._from_platform(name, files, claims)
        if self.layout != "folders" and _is_repository(files):
            _refuse_class_in_repository(name, files)
            return Download(ONE, {Owner(name): files})
        if self.layout != "folders" and (found := self._unwrapped(files, wrapped)):
            return found
        return self._plain(name, files)

    def could_be_one(self, files: list[File]) -> bool:
        """Whether nothing in it points to a second person."""
        if self._claims(files) or _is_repository(files):
            return _is_repository(files)
        top = _lone(files)
        return self.could_be_one(self._open(files, top)) if top else not _is_class(files)

    def _claims(self, files: list[File]) -> Claims:
        if self.layout:
            return platforms.canvas(files) if self.layout == "canvas" else {}
        return platforms.recognise(files)

    def _from_platform(self, name: str, files: list[File], claims: Claims) -> Download:
        rest = self._plain(name, [file for file in files if file not in claims], claims)
        for owners, file in claims.values():
            for owner in owners:
                rest.layout = owner.platform
                rest.work.setdefault(owner, []).append(file)
                if owners[1:]:
                    rest.groups[owner] = " & ".join(member.name for member in owners)
        return rest

    def _unwrapped(self, files: list[File], wrapped: bool) -> Download | None:
        """The class inside a lone folder or zip. None if that is one student, or is not alone."""
        chain: list[str] = []
        inner, strays = files, list[File]()
        while len(chain) < 8 and (top := _lone(inner)) and (below := self._open(inner, top)):
            strays += [file for file in inner if file.name.parts[0] != top and file.open]
            chain.append(top.removesuffix(".zip"))
            inner = below
            if _is_repository(inner):
                break
            if self._claims(inner) or _is_class(inner) or self.layout == "files":
                found = self.sort(chain[-1], [replace(f, path=f.name) for f in inner])
                return replace(found, strays=strays + found.strays)
        # Zipping a student's folder wraps it in one more, and so does nbgrader.
        if chain[1:] and chain[1] not in COURSE_FOLDERS and (wrapped or chain[0] in _WRAPPERS):
            return self.sort(chain[0], self._open(files, _lone(files)))
        return None

    def _open(self, files: list[File], top: str) -> list[File]:
        branch = branches(files)[top]
        if not _is_zip(branch):
            return _below(branch)
        with suppress(Unreadable):
            return in_zip(branch[0], self.stack, self.encoding, of_class=True)
        return []

    def _plain(self, name: str, files: list[File], claims: Claims | None = None) -> Download:
        parts = branches(files)
        loose = [branch[0] for branch in parts.values() if _is_loose(branch) and branch[0].is_code]
        as_chapters = [f for f in loose if _OWN_COPY.sub("", _stem(f)) in chapters()]
        if not self.layout and not claims:
            _refuse_numbered_chapters(name, loose)
            if as_chapters and (name in COURSE_FOLDERS or _people(parts) < 2):
                return Download(ONE, {Owner(name): files})
        # What a loose notebook imports or opens is its own, though others may use it too.
        needs = {file: needed_by(file, parts.get) for file in loose}
        lent = [file for needed in needs.values() for file in needed]
        for top in branches(lent):
            del parts[top]
        is_flat = all(map(_is_loose, _with_work(parts).values()))
        download = Download(FILES if is_flat else FOLDERS, lent=lent)
        for top, branch in self._without_classes(parts, download, claims or {}).items():
            first = branch[0]
            if not _is_loose(branch):
                download.work.setdefault(Owner(top), []).extend(_below(branch))
            elif first.is_code or first.suffix == ".zip":
                is_only = first in as_chapters and len(set(map(_stem, as_chapters))) == 1
                owner = Owner(name if is_only and len(parts) > 1 else _stem(first))
                download.work.setdefault(owner, []).extend([*branch, *needs.get(first, ())])
            else:
                download.strays.append(first)
        return download

    def _without_classes(self, parts: Branches, download: Download, claims: Claims) -> Branches:
        """Never let a folder or a zip that holds several people pass for one of them."""
        if self.layout:
            return parts
        unpacked = {file.name.name for file in claims} | {
            file.name.name for branch in parts.values() if not _is_zip(branch) for file in branch
        }
        kept, classes = {}, []
        by_file, by_folder = list[tuple[str, frozenset[str]]](), list[tuple[str, frozenset[str]]]()
        for top, branch in parts.items():
            with ExitStack() as stack, suppress(CourseError):
                kept[top] = branch
                is_zip = _is_zip(branch)
                inner = in_zip(branch[0], stack, self.encoding) if is_zip else _below(branch)
                while (lone := _lone(inner)) and not _is_zip(branches(inner)[lone]):
                    inner = _below(branches(inner)[lone])
                if _is_repository(inner):
                    continue
                inside = branches(inner)
                owners = {o for claim in platforms.recognise(inner).values() for o in claim.owners}
                folders = _people({t: b for t, b in inside.items() if not _is_loose(b)})
                people = max(len(owners), _people(inside, _DOWNLOADED_AGAIN, by_zip=False))
                if is_zip and people > 1 and {f.name.name for f in inner if f.is_code} <= unpacked:
                    download.strays += kept.pop(top)  # "Extract here" leaves the zip behind
                elif len(owners) > 1 or folders > 2 or people > 5:
                    classes.append(top)
                elif people > 1:
                    (by_folder if folders > 1 else by_file).append((top, frozenset(inside)))
        # Names that most folders share are the assignment's, not people's.
        alike = Counter(names for _, names in by_file + by_folder)
        for crowded, least in (
            (by_folder, len(kept) / 2),
            (by_file + by_folder, len(kept) / 2 + 0.5),
        ):
            if len(tops := [top for top, names in crowded if alike[names] == 1]) >= least:
                classes += tops
        if classes and len(parts) + len(claims) > 1:
            raise CourseError(
                f"Each of these seems to hold several students: {few(sorted(set(classes)))}. Give "
                "each class as a path of its own, or add --layout folders if each is one student's."
            )
        return kept


def branches(files: Iterable[File]) -> Branches:
    """By the file or folder at the top."""
    found = defaultdict(list)
    for file in files:
        found[file.name.parts[0]].append(file)
    return dict(found)


def _below(branch: list[File]) -> list[File]:
    inner = (file for file in branch if file.name.parts[1:])
    return [replace(file, name=PurePosixPath(*file.name.parts[1:])) for file in inner]


def _stem(file: File) -> str:
    return re.sub(r"(?i)\.ipynb$", "", file.name.stem)


def few(names: Sequence[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def _is_loose(branch: list[File]) -> bool:
    return all(file.open and len(file.name.parts) == 1 for file in branch)


def _is_zip(branch: list[File]) -> bool:
    return _is_loose(branch) and branch[0].suffix == ".zip"


def _with_work(parts: Branches) -> Branches:
    def counts(branch: list[File]) -> bool:
        if _is_loose(branch):
            return branch[0].is_code or _is_zip(branch)
        return any(file.is_code or may_hold_work(file) for file in branch)

    return {top: branch for top, branch in parts.items() if counts(branch)}


def _lone(files: list[File]) -> str:
    """The one folder or zip that holds all the work, if there is such."""
    parts = branches(files)
    if "submitted" in parts and parts.keys() & {"source", "release", "nbgrader_config.py"}:
        return "submitted"
    match list(_with_work(parts).items()):
        case [(top, branch)] if _is_zip(branch) or not _is_loose(branch):
            return top
    return ""


def _is_repository(files: list[File]) -> bool:
    folders = {file.name.parts[0] for file in files if len(file.name.parts) > 1}
    if "course_utils" in folders:
        return True
    if folders and folders <= set(LANGUAGES):  # notebooks/, with its translation
        return any(file.name.stem in chapters() for file in files)
    holders = {f.name.parts[0] for f in files if f.suffix == ".ipynb" and f.name.parts[1:]}
    return bool(folders & COURSE_FOLDERS) and (holders or folders) <= {*COURSE_FOLDERS, "solutions"}


def _people(parts: Branches, also: re.Pattern[str] = _OWN_COPY, by_zip: bool = True) -> int:
    """The most names that stand over copies of one chapter. `draft` and `final` are no names."""
    names = defaultdict(set)
    for top, branch in parts.items() if len(parts) > 1 else ():
        name = also.sub("", _stem(branch[0]) if _is_loose(branch) else top).casefold()
        name = re.sub(r"[\s_.-]", "", _VERSION.sub("", name))
        for file in branch:
            if file.suffix == ".zip" and by_zip:
                names["a zip"].add(name)
            elif file.is_code:
                held = chapters_named(file.name) or chapters_named(file.name, peek(file))
                is_helper = file.suffix == ".py" and b"check(" not in peek(file)
                for subject in () if is_helper else held or [file.name.name]:
                    names[subject].add(name)
    return max(map(len, names.values()), default=1)


def _is_class(files: list[File]) -> bool:
    """Whether the inside of a lone folder is several people's."""
    parts = _with_work(branches(files))
    if len(parts) < 2 or _people(parts) > 1:
        return len(parts) > 1
    held = {
        top: {name for f in branch if f.is_code for name in chapters_named(f.name, peek(f))}
        for top, branch in parts.items()
    }
    if any(_is_loose(branch) and branch[0].is_code for branch in parts.values()):
        notebooks = {_stem(file) for file in files if file.suffix == ".ipynb"}
        return not any(held.values()) and len(notebooks) != 1  # projects of their own, to audit
    if all(held.values()) and len(set(map(frozenset, held.values()))) == len(held):
        raise CourseError(
            f"These hold different chapters, so they may be one student's or several students': "
            f"{few(list(parts))}. Add --layout folders if each folder in the path is a student, or "
            "--layout paths if the path is one."
        )
    named = [top for top in parts if _VERSION.sub("", top.casefold())]
    return len(named) > 1


def _refuse_numbered_chapters(folder: str, loose: list[File]) -> None:
    """A shared drive numbers the files of different people, and a browser those of one."""
    numbered = [f for f in loose if _DOWNLOADED_AGAIN.search(_stem(f))]
    numbered = [f for f in numbered if _DOWNLOADED_AGAIN.sub("", _stem(f)) in chapters()]
    if numbered and len(loose) > 1 and folder not in COURSE_FOLDERS:
        raise CourseError(
            f"Nothing says whose these are: {few([str(file.path) for file in numbered])}. Name "
            "each file after its student, or add --layout files if each is a different student's, "
            "or --layout paths if all are one student's."
        )


def _refuse_class_in_repository(folder: str, files: list[File]) -> None:
    rest = {top: b for top, b in branches(files).items() if not _IN_A_CLONE.fullmatch(top)}
    inner = [branches(_below(branch)) for branch in rest.values()]
    if _people(rest) > 1 or any(_people(parts) > 2 for parts in inner):
        raise CourseError(
            f"{folder} looks like one student's copy of the course, but it also holds what may be "
            f"several people's work: {few(list(_with_work(rest)))}. Give the folder that holds "
            "just the students, or add --layout paths if it is all one student's."
        )
