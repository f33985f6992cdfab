"""List the files of a folder or a zip alike. A zip is read where it is, never unpacked."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from course_tools.notebook import LARGEST_FILE, SUFFIXES, TOO_LARGE, Unreadable
from course_utils.errors import CourseError
from course_utils.language import say

LARGEST_CLASS = 20 * 10**9  # unpacked
LARGEST_OWN_ZIP = 500 * 10**6  # unpacked, for a zip that one student handed in
MOST_FILES = 500_000
DEEPEST = 20
_LITTER = re.compile(
    # A platform writes ". Name" for someone who has only one.
    r"__MACOSX|__pycache__|node_modules|site-packages|Thumbs\.db|desktop\.ini|~\$.*|\.[^. ].*"
)


@dataclass(frozen=True, eq=False)
class File:
    path: PurePosixPath  # as the instructor sees it in the download
    name: PurePosixPath  # what is left of that, once wrappers and the student's name are taken off
    open: Callable[[], IO[Any]] | None = None  # None for a folder
    attempt: tuple[int, ...] = ()  # a later attempt is greater
    late: bool = False

    @property
    def suffix(self) -> str:
        if self.name.name.lower().endswith((".ipynb.json", ".ipynb.txt")):  # as browsers save it
            return ".ipynb"
        return self.name.suffix.lower() if self.open else "/"

    @property
    def is_code(self) -> bool:
        return self.suffix in SUFFIXES

    def read(self) -> bytes:
        with self.reading() as stream:
            content = stream.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise Unreadable(TOO_LARGE)
        return content

    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        assert self.open
        try:
            with self.open() as stream:
                yield stream
        except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Unreadable(say("it could not be read ({cause})", cause=cause)) from None


def _listed(name: str, opener: Callable[[], IO[Any]] | None = None) -> File:
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))
    return File(path, path, opener)


def _refuse(reason: str) -> IO[bytes]:
    raise Unreadable(reason)


def _link() -> IO[bytes]:
    raise Unreadable(say("it is a link or a device, not a file"))


def without_links(files: list[File], folder: Path) -> list[File]:
    """For a folder that turned out to be one student's, so that its links are theirs too."""
    return [
        replace(file, open=_link) if (folder / file.path.parts[0]).is_symlink() else file
        for file in files
    ]


def _unknown_encoding(where: object) -> CourseError:
    return CourseError(
        f"The file names in {where} are not UTF-8, so students cannot be told apart. Name their "
        "encoding, such as --encoding cp950 for Windows in Taiwan, or cp850 in western Europe."
    )


def on_disk(
    path: Path, skip: Collection[Path] = (), encoding: str = "", above: str = ""
) -> Iterator[File]:
    """`path` and all in it. Links are followed only at the top, where the instructor made them."""
    try:
        name = above + os.fsencode(path.name).decode()
    except UnicodeError:
        try:
            name = above + os.fsencode(path.name).decode(encoding or "utf-8")
        except UnicodeError:
            raise _unknown_encoding(path.parent) from None
    if (above and path.is_symlink()) or not (path.is_dir() or path.is_file()):
        yield _listed(name, _link)
    elif path.is_file():
        yield _listed(name, partial(open, path, "rb"))
    elif above.count("/") >= DEEPEST:
        reason = say("it lies more than {n} folders deep", n=DEEPEST)
        yield _listed(f"{name}/*.ipynb", partial(_refuse, reason))
    else:
        try:
            files = in_folder(path, skip, encoding, f"{name}/")
        except OSError as error:
            reason = say("it could not be read ({cause})", cause=error.strerror)
            files = [_listed(f"{name}/*.ipynb", partial(_refuse, reason))]
        if not is_folder_of_marks(path, files, skip):
            yield from files or [_listed(name)]


def is_folder_of_marks(path: Path, files: list[File], skip: Collection[Path]) -> bool:
    """One that lies among the submissions is nobody's."""
    if any(file.is_code for file in files):
        return False
    records = [*path.glob(".course-*.json"), *path.glob("*/.course-*.json")]
    return bool(records) or any(child in skip for child in path.glob("*"))


def in_folder(
    folder: Path, skip: Collection[Path] = (), encoding: str = "", above: str = ""
) -> list[File]:
    paths = (p for p in sorted(folder.iterdir()) if p not in skip and not _LITTER.fullmatch(p.name))
    return [file for path in paths for file in on_disk(path, skip, encoding, above)]


def in_zip(file: File, stack: ExitStack, encoding: str = "", of_class: bool = False) -> list[File]:
    """Its members, as if unpacked where it lies. They can be read until `stack` closes."""
    largest = LARGEST_CLASS if of_class else LARGEST_OWN_ZIP
    # One student's garbled file names must not stop the class.
    encodings = ["utf-8", encoding or "utf-8", *([] if of_class else ["cp437"])]
    archive = stack.enter_context(_archive(file, _seekable(file, largest, stack), encodings))
    entries = archive.infolist()
    if len(entries) > MOST_FILES:
        raise Unreadable(say("the zip holds more than the limit of {n} files", n=MOST_FILES))
    if sum(entry.file_size for entry in entries) > largest:
        raise _too_large(largest)
    members = (_listed(entry.filename, _opener(archive, entry)) for entry in entries)
    return [
        replace(file, path=file.path / m.path, name=file.name.parent / m.path, open=m.open)
        for m in members
        if m.path.parts and not any(map(_LITTER.fullmatch, m.path.parts))
    ]


def _too_large(largest: int) -> Unreadable:
    return Unreadable(say("the zip unpacks to more than the limit of {n} MB", n=largest // 10**6))


def _seekable(file: File, largest: int, stack: ExitStack) -> IO[bytes]:
    """Each step back in a zip's member unpacks it from the start, so an inner zip is copied."""
    with file.reading() as stream:
        if not isinstance(stream, zipfile.ZipExtFile):
            assert file.open
            return stack.enter_context(file.open())
        copy = stack.enter_context(SpooledTemporaryFile(16 * 10**6))  # noqa: SIM115
        while piece := stream.read(10**6):
            copy.write(piece)
            if copy.tell() > 1.05 * largest:  # its headers take some room too
                raise _too_large(largest)
    return copy


def _archive(file: File, stream: IO[bytes], encodings: list[str]) -> zipfile.ZipFile:
    try:
        for encoding in encodings:
            with suppress(UnicodeError):
                return zipfile.ZipFile(stream, metadata_encoding=encoding)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise Unreadable(say("the zip is truncated or damaged")) from None
    raise _unknown_encoding(file.path)


def _opener(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Callable[[], IO[bytes]] | None:
    if entry.filename.endswith(("/", "\\")):
        return None
    if ".." in _listed(entry.filename).path.parts:
        return partial(_refuse, say("its path leads out of the zip"))
    if entry.flag_bits & 1:
        return partial(_refuse, say("it is locked with a password"))
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return partial(_refuse, say("it is packed by a method other than zip's usual one"))
    return partial(archive.open, entry)
