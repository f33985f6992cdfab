"""List the files of a folder or a zip alike. Archives are read in memory, never unpacked."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from course_tools.notebook import LARGEST_FILE, TOO_LARGE, Unreadable

LARGEST_CLASS = 20 * 10**9  # unpacked
LARGEST_INNER_ZIP = 500 * 10**6  # unpacked, for a zip that one student handed in
MOST_FILES = 500_000
_LITTER = {"__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini", "site-packages"}


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    open: Callable[[], IO[Any]] | None = None  # None for a folder

    def read(self) -> bytes:
        assert self.open
        try:
            with self.open() as stream:
                content = stream.read(LARGEST_FILE + 1)
        except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise Unreadable(
                f"it could not be read ({getattr(error, 'strerror', None) or error})"
            ) from None
        if len(content) > LARGEST_FILE:
            raise Unreadable(TOO_LARGE)
        return content


def _is_litter(name: str) -> bool:
    return name in _LITTER or name.startswith("~$") or (name.startswith(".") and name != "..")


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))


def _refuse(reason: str) -> IO[bytes]:
    raise Unreadable(reason)


def in_folder(folder: Path, skip: Path, below: str = "") -> Iterator[File]:
    """Links are followed only at the top, where the instructor made them."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        reason = f"the folder could not be read ({error.strerror})"
        yield File(_path(below + "*.ipynb"), partial(_refuse, reason))
        return
    for entry in entries:
        name = below + entry.name
        if _is_litter(entry.name) or Path(entry.path) == skip:
            continue
        if entry.is_dir(follow_symlinks=not below):
            yield File(_path(name))
            if name.count("/") < 20:
                yield from in_folder(Path(entry.path), skip, name + "/")
        elif entry.is_file(follow_symlinks=not below):
            yield File(_path(name), partial(open, entry.path, "rb"))
        else:
            yield File(_path(name), partial(_refuse, "it is a link or a device, not a file"))


def in_zip(source: Path | IO[bytes], largest: int, stack: ExitStack) -> list[File]:
    try:
        archive = stack.enter_context(zipfile.ZipFile(source))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Unreadable("the zip is truncated or damaged; download it again") from None
    entries = archive.infolist()
    if len(entries) > MOST_FILES:
        raise Unreadable(f"the zip holds more than the limit of {MOST_FILES:,} files")
    if sum(entry.file_size for entry in entries) > largest:
        raise Unreadable(f"the zip unpacks to more than the limit of {largest // 10**6:,} MB")
    files = [File(_path(_name(entry)), _opener(archive, entry)) for entry in entries]
    return [file for file in files if file.path.parts and not any(map(_is_litter, file.path.parts))]


def _name(entry: zipfile.ZipInfo) -> str:
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _opener(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Callable[[], IO[bytes]] | None:
    if entry.filename.endswith(("/", "\\")):
        return None
    refusals = {
        "its path leads out of the zip": ".." in _path(entry.filename).parts,
        TOO_LARGE: entry.file_size > LARGEST_FILE,
        "it is locked with a password": entry.flag_bits & 1,
        "it is packed by a method other than zip's usual one": entry.compress_type not in (0, 8),
    }
    reason = next((reason for reason, applies in refusals.items() if applies), "")
    return partial(_refuse, reason) if reason else partial(archive.open, entry)


def inside(file: File, stack: ExitStack) -> list[File]:
    """The files of a zip that a student handed in."""
    inner = in_zip(io.BytesIO(file.read()), LARGEST_INNER_ZIP, stack)
    return [File(file.path / member.path, member.open) for member in inner]
