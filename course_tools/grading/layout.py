"""Decide from a whole download how it is laid out, and so whose each file is."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace

from course_tools.grading import headcount, platforms
from course_tools.grading.branches import (
    Branches,
    below,
    branches,
    is_loose,
    is_zip,
    lone,
    stem,
    with_work,
)
from course_tools.grading.contents import needed_by
from course_tools.grading.files import File, in_zip
from course_tools.grading.headcount import COURSE_FOLDERS, OWN_COPY, is_class, is_repository
from course_tools.grading.platforms import Claims, Owner
from course_tools.notebook import Unreadable
from course_utils.catalog import chapters

ONE, FOLDERS, FILES = "one student's work", "a folder for each student", "a file for each student"
PLAIN = ONE, FOLDERS, FILES
_WRAPPERS = {"submitted", "submissions"}
_MOST_WRAPPERS = 8  # a zip can be made to hold itself


@dataclass
class Download:
    layout: str  # a platform, or one of PLAIN
    work: dict[Owner, list[File]] = field(default_factory=dict)
    groups: dict[Owner, str] = field(default_factory=dict)  # where the platform lists members
    strays: list[File] = field(default_factory=list)  # nobody's
    lent: list[File] = field(default_factory=list)  # to the loose notebooks that name them


@dataclass
class Sorter:
    stack: ExitStack  # holds open the zips that may be classes
    encoding: str = ""
    layout: str = ""  # the instructor's word for it

    def sort(self, name: str, files: list[File], from_zip: bool = False) -> Download:
        """`name` is the folder's or the zip's, and goes to its owner if that is one person."""
        if self.layout == "paths":
            return Download(ONE, {Owner(name): files})
        if claims := self._claims(files):
            return self._from_platform(name, files, claims)
        if self.layout == "folders":
            return self._plain(name, files, {})
        if is_repository(files):
            headcount.refuse_class_in_repository(name, files)
            return Download(ONE, {Owner(name): files})
        return self._unwrapped(files, from_zip) or self._plain(name, files, {})

    def could_be_one(self, files: list[File]) -> bool:
        """Whether nothing in them points to a second person."""
        for _ in range(_MOST_WRAPPERS):
            if self._claims(files) or is_repository(files):
                return is_repository(files)
            if not (top := lone(files)):
                break
            files = self._open(files, top)
        return not is_class(files)

    def _claims(self, files: list[File]) -> Claims:
        if self.layout:
            return platforms.canvas(files) if self.layout == "canvas" else {}
        return platforms.recognise(files)

    def _from_platform(self, name: str, files: list[File], claims: Claims) -> Download:
        download = self._plain(name, [file for file in files if file not in claims], claims)
        for owners, file in claims.values():
            for owner in owners:
                download.layout = owner.platform
                download.work.setdefault(owner, []).append(file)
                if owners[1:]:
                    download.groups[owner] = " & ".join(member.name for member in owners)
        return download

    def _unwrapped(self, files: list[File], from_zip: bool) -> Download | None:
        """The class inside a lone folder or zip. None if that is one student, or is not alone."""
        chain: list[str] = []
        inner, strays = files, list[File]()
        while len(chain) < _MOST_WRAPPERS and (top := lone(inner)):
            strays += [file for file in inner if file.name.parts[0] != top and file.open]
            chain.append(top.removesuffix(".zip"))
            if is_repository(inner := self._open(inner, top)):
                break
            if self._claims(inner) or is_class(inner) or (inner and self.layout == "files"):
                found = self.sort(chain[-1], [replace(file, path=file.name) for file in inner])
                return replace(found, strays=strays + found.strays)
        # A class of one: zipping a folder wraps its student in that folder, and so does nbgrader.
        if chain[1:] and chain[1] not in COURSE_FOLDERS and (from_zip or chain[0] in _WRAPPERS):
            return self._plain(chain[0], self._open(files, lone(files)), {})
        return None

    def _open(self, files: list[File], top: str, briefly: ExitStack | None = None) -> list[File]:
        """A zip is taken for a class, unless it is opened only `briefly`, to look into it."""
        branch = branches(files)[top]
        if not is_zip(branch):
            return below(branch)
        with suppress(Unreadable):
            return in_zip(branch[0], briefly or self.stack, self.encoding, of_class=not briefly)
        return []

    def _plain(self, name: str, files: list[File], claims: Claims) -> Download:
        """A folder is a student, and so is a loose notebook, unless it is named as a chapter."""
        parts = branches(files)
        loose = [branch[0] for branch in parts.values() if is_loose(branch) and branch[0].is_code]
        as_chapters = {stem(file) for file in loose if OWN_COPY.sub("", stem(file)) in chapters()}
        if not self.layout and not claims:
            if as_chapters and name in COURSE_FOLDERS:
                return Download(ONE, {Owner(name): files})
            headcount.refuse_numbered_chapters(loose)
            if as_chapters and headcount.people(parts) < 2:
                return Download(ONE, {Owner(name): files})
        needs = {file: needed_by(file, parts.get) for file in loose}
        lent = [file for needed in needs.values() for file in needed]
        for top in branches(lent):
            del parts[top]
        is_flat = all(map(is_loose, with_work(parts).values()))
        download = Download(FILES if is_flat else FOLDERS, lent=lent)
        if not self.layout and len(parts) + len(claims) > 1:
            download.strays += self._take_out_classes(parts, claims)
        for top, branch in parts.items():
            first = branch[0]
            if not is_loose(branch):
                download.work.setdefault(Owner(top), []).extend(below(branch))
            elif first.is_code or is_zip(branch):
                is_nameless = as_chapters == {stem(first)} and len(parts) > 1
                owner = Owner(name if is_nameless else stem(first))
                download.work.setdefault(owner, []).extend([*branch, *needs.get(first, ())])
            else:
                download.strays.append(first)
        return download

    def _take_out_classes(self, parts: Branches, claims: Claims) -> list[File]:
        """Stops for a class among the students, unless it is the zip that the rest came from."""
        unzipped = [*claims, *(f for part in parts.values() if not is_zip(part) for f in part)]
        present, crowding, taken = {f.name for f in unzipped}, headcount.Crowding(), []
        for top, branch in list(parts.items()):
            with ExitStack() as stack:
                inner = self._open(branch, top, stack)
                code = {file.name for file in inner if file.is_code}
                if is_zip(branch) and len(code) > 1 and code <= present:
                    taken += parts.pop(top)
                    continue
                for _ in range(_MOST_WRAPPERS):
                    inner = self._open(inner, only, stack) if (only := lone(inner)) else inner
                crowding.look(top, inner)
        crowding.refuse(among=len(parts))
        return taken
