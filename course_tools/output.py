"""The one way into an output folder: replace only what we wrote, as we wrote it."""

import hashlib
import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

ASIDE = "kept-aside"
_NAMED = 5  # more files than this are counted, not listed

# By path, the digests that we may have left there: two while a run is under way.
Record = dict[str, list[str]]


def deliver(
    staged: Path, out: Path, kind: str, earlier: Iterable[Path] = (), editable: Collection[str] = ()
) -> list[str]:
    """Make `out` hold the files of `staged`, and return what to tell the user.

    What the last delivery of this `kind` wrote is replaced or removed. Anything else stays where it
    is, or moves to `kept-aside/` if it is in the way. `earlier` is what release 1.0.0, which kept
    no record, may have written there. An `editable` file is never touched once the user has.
    """
    new = {
        file.relative_to(staged).as_posix(): _digest(file)
        for file in sorted(staged.rglob("*"))
        if file.is_file()
    }
    record = _read_record(out, kind)
    if not is_output(out, kind):
        record = {file.relative_to(out).as_posix(): [] for file in earlier if file.is_file()}
    record |= {name: sorted({*record.get(name, []), digest}) for name, digest in new.items()}
    _write_record(out, kind, record)  # first, so that a killed run knows its own files again

    def is_ours(name: str) -> bool:
        return _is_plain_file(out, name) and _digest(out / name) in record[name]

    aside = next(place for n in count(1) if not (place := out / ASIDE / str(n)).exists())
    moved = []
    for name in sorted(record.keys() - new.keys() - {*editable}):
        if is_ours(name):
            (out / name).unlink()
        elif _is_plain_file(out, name):
            moved.append(_move_aside(out, name, aside))
        else:
            continue
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):  # it holds something else
                (out / folder).rmdir()
    for name in new:
        if not is_ours(name) and (obstacle := _in_the_way(out, name)):
            if name in editable:
                continue
            moved.append(_move_aside(out, obstacle, aside))
        _replace(out, name, (staged / name).read_bytes())
    _write_record(out, kind, {name: [digest] for name, digest in new.items()})
    return [_report(moved, aside)] if moved else []


def is_output(out: Path, kind: str) -> bool:
    return (out / _record_name(kind)).is_file()


def written(out: Path, kind: str) -> set[Path]:
    """The files that the last delivery wrote, edited or not, with its record and `kept-aside/`."""
    return {out / name for name in [*_read_record(out, kind), _record_name(kind), ASIDE]}


def _record_name(kind: str) -> str:
    return f".course-{kind}.json"


def _read_record(out: Path, kind: str) -> Record:
    try:
        record = json.loads((out / _record_name(kind)).read_bytes())
        return {name: list(digests) for name, digests in record.items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}  # then nothing counts as ours, and nothing is lost


def _write_record(out: Path, kind: str, record: Record) -> None:
    lines = (f"{json.dumps(name)}: {json.dumps(digests)}" for name, digests in record.items())
    _replace(out, _record_name(kind), ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _digest(file: Path) -> str:
    """Git may change the line ends, which is nobody's edit."""
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:32]


def _is_plain_file(out: Path, name: str) -> bool:
    """A file inside `out`, with no link on the way to it."""
    file = out.resolve() / name
    return file.is_file() and file.resolve() == file and file.is_relative_to(out.resolve())


def _in_the_way(out: Path, name: str) -> str:
    """What stands where the file belongs, or where it needs a real folder."""
    for folder in reversed(Path(name).parents[:-1]):
        if (out / folder).is_symlink() or (out / folder).is_file():
            return folder.as_posix()
    return name if (out / name).is_symlink() or (out / name).exists() else ""


def _replace(out: Path, name: str, content: bytes) -> None:
    """A reader, or a run after a killed one, finds the whole old file or the whole new one."""
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    incoming = out / ".course-incoming"
    incoming.unlink(missing_ok=True)
    incoming.write_bytes(content)
    incoming.replace(out / name)


def _move_aside(out: Path, name: str, aside: Path) -> str:
    (aside / name).parent.mkdir(parents=True, exist_ok=True)
    if not (ignore := aside.parent / ".gitignore").exists():
        ignore.write_text("*\n")  # the output folder may be a repository that students see
    (out / name).rename(aside / name)
    return name


def _report(moved: list[str], aside: Path) -> str:
    names = ", ".join(moved[:_NAMED])
    if len(moved) > _NAMED:
        names += f" and {len(moved) - _NAMED} more"
    return f"Kept in {aside}, as edited or not known to come from this command: {names}."
