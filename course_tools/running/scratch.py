"""A throw-away copy of what lies beside a notebook. What its code names is copied first."""

import os
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from course_utils.errors import CourseError

# A real folder, or for each relative path a function that reads the file.
Folder = Path | Mapping[str, Callable[[], bytes]]
NAMED_BYTES, OTHER_BYTES = 500 * 10**6, 20 * 10**6
_LEAST_CHARGE = 100_000  # so that many small files also reach the limit
_MOST_LISTED = 20_000
_NAMING = re.compile(r"""'[^'\n]*'|"[^"\n]*"|\b(?:import|from) .*|%.*""")
_UPWARDS = re.compile(r"\.\.[/\\]|['\"]\.\.['\"]|\.parent|dirname|pardir")
_NOT_WORK = re.compile(r"\.|(__pycache__|node_modules|site-packages|conda-meta)$")


@contextmanager
def scratch_copy(folder: Folder, code: str) -> Iterator[tuple[str, Path]]:
    """Yield its top, and the notebook's place, which lies deep so that `..` stays inside."""
    top = os.path.realpath(tempfile.mkdtemp(prefix="course-"))
    folder = folder.resolve() if isinstance(folder, Path) else _also_as_typed(folder, code)
    try:
        here = Path(top, "a", "b", folder.name if isinstance(folder, Path) else "work")
        here.mkdir(parents=True)
        _fill(here, folder, code)
        yield top, here
    finally:
        with suppress(RecursionError):  # a student can nest folders deeper than Python recurses
            shutil.rmtree(top, ignore_errors=True)


def _also_as_typed(files: Mapping[str, Callable[[], bytes]], code: str) -> Folder:
    """The student's system may find a file whatever its case, and take a backslash for `/`."""
    real, as_typed = {name.casefold(): read for name, read in files.items()}, {}
    for name in (text[1:-1].replace("\\\\", "\\") for text in _NAMING.findall(code)):
        if "." in name and (
            read := real.get(name.replace("\\", "/").removeprefix("./").casefold())
        ):
            as_typed[name] = read
    return as_typed | dict(files)


def _fill(here: Path, folder: Folder, code: str) -> None:
    names = _listing(folder, code) if isinstance(folder, Path) else folder
    paths, words, room = {name: PurePosixPath(name) for name in names}, _words(code), NAMED_BYTES

    def copy(wanted: Callable[[PurePosixPath], object]) -> None:
        nonlocal room
        for name in [name for name, path in paths.items() if room > 0 and wanted(path)]:
            target = Path(os.path.normpath(here / paths.pop(name)))
            if room > 0 and target.is_relative_to(here.parents[1]):
                with suppress(CourseError, OSError, ValueError):
                    room -= _copy(folder, name, target, room, words)

    def named(part: str) -> bool:
        return words.issuperset(re.findall(r"\w+", part) or [part])

    def beside(path: PurePosixPath) -> bool:
        return ".." not in path.parts and path.suffix != ".ipynb"

    copy(lambda path: path.suffix == ".py" and named(path.stem))
    copy(lambda path: path.suffix == ".py" and beside(path))
    copy(lambda path: named(path.name))
    copy(lambda path: any(map(named, path.parent.parts)) or (beside(path) and named(path.suffix)))
    room = min(room, OTHER_BYTES)
    copy(beside)


def _copy(folder: Folder, name: str, target: Path, room: int, words: set[str]) -> int:
    """Returns the bytes to charge. A module adds the `words` with which it names other files."""
    if target.exists() or (isinstance(folder, Path) and (folder / name).stat().st_size > room):
        return 0
    if name.endswith("/"):
        target.mkdir(parents=True)
        return _LEAST_CHARGE
    content = (folder / name).read_bytes() if isinstance(folder, Path) else folder[name]()
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
    if name.endswith(".py"):
        words |= _words(content.decode(errors="replace"))
    return max(len(content), _LEAST_CHARGE)


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(_NAMING.findall(code))))


def _listing(folder: Path, code: str) -> Iterator[str]:
    """Shallow entries first. Links are followed, so that the copy holds none."""
    queue, left = deque(["", "../", "../../"] if _UPWARDS.search(code) else [""]), _MOST_LISTED
    while queue and left > 0:
        below = queue.popleft()
        with suppress(OSError), os.scandir(folder / below) as entries:
            for entry in islice(entries, _MOST_LISTED // 4):
                left -= 1
                if entry.is_file():
                    yield below + entry.name
                elif entry.is_dir() and not _NOT_WORK.match(entry.name):
                    queue.append(f"{below}{entry.name}/")
                    yield queue[-1]
