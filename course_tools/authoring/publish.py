"""`course publish`: the site and stand-alone notebooks, or a hand-out."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from course_tools import output
from course_tools.authoring import build, handout
from course_tools.authoring.release import Release
from course_tools.authoring.standalone import standalone_files
from course_utils.catalog import chapters
from course_utils.errors import CourseError

_CHOSEN = ".chapters"  # what a folder holds, if not the whole course
_FORMAT_1_MARK = ".published"
_FORMAT_1_FILES = {
    "handout": ["course_utils/**/*", "notebooks/**/[0-9][0-9]_*.ipynb"],
    "site": [
        f"site/{edition}{pattern}"
        for edition in ("", "zh-TW/")
        for pattern in "[0-9][0-9]_*.html solutions/*.html _static/**/* _images/*".split()
    ],
}
_EDITABLE = "README.md", ".gitignore"


def publish(
    out: Path, as_handout: bool = False, chosen: Sequence[str] = (), solutions: bool = False
) -> list[str]:
    kind = "handout" if as_handout else "site"
    if as_handout and solutions:
        raise CourseError("A hand-out never holds solutions. Leave out --solutions or --handout.")
    earlier = _written_in_format_1(out, kind)
    is_ours = output.is_output(out, kind)
    if not is_ours and not earlier and any(entry.name != ".git" for entry in out.glob("*")):
        raise CourseError(f"{out} holds other files. Choose a new or empty folder.")
    some = _chosen_so_far(out, chosen)
    sources = build.sources(some)
    if stale := [path for file in sources for path in build.stale_files(file)]:
        raise CourseError(f"{stale[0]} is out of date. Run `course build` first.")
    release = Release([chapters()[file.stem] for file in sources], solutions)
    editable = _EDITABLE if is_ours else ()
    with tempfile.TemporaryDirectory() as folder:
        staged = Path(folder)
        (_stage_handout if as_handout else _stage_site)(staged, release)
        if some:
            (staged / _CHOSEN).write_text("".join(f"{name}\n" for name in some), "utf-8")
        kept = output.deliver(staged, out, kind, earlier, editable)
        kept += [
            f"{out / name} is as you edited it."
            for name in editable
            if as_handout
            and (out / name).read_bytes().split() != (staged / name).read_bytes().split()
        ]
    return [*_report(out, release, as_handout), *kept]


def _written_in_format_1(out: Path, kind: str) -> list[Path]:
    mark = out / _FORMAT_1_MARK
    if not mark.is_file() or mark.read_bytes().strip() != kind.encode():
        return []
    return [mark, *(file for pattern in _FORMAT_1_FILES[kind] for file in out.glob(pattern))]


def _chosen_so_far(out: Path, chosen: Sequence[str]) -> list[str]:
    """A release adds to the last one, and a mend repeats it. None means the whole course."""
    if (out / _CHOSEN).exists():
        held = (out / _CHOSEN).read_text("utf-8-sig").split()
    elif chosen:
        folders = out / "notebooks", out / "standalone"
        held = [file.stem for folder in folders for file in folder.glob("*.ipynb")]
    else:
        return []
    asked = build.sources(chosen) if chosen else []
    return [
        file.stem
        for file in build.sources()
        if file in asked or file.stem in held or file.stem.startswith("00_")
    ]


def _stage_handout(staged: Path, release: Release) -> None:
    build.write({staged / path: text for path, text in handout.repository_files(release).items()})


def _stage_site(staged: Path, release: Release) -> None:
    from course_tools.authoring.site import write_site

    notebooks = staged / "standalone"
    build.write({notebooks / path: text for path, text in standalone_files(release).items()})
    write_site(staged / "site", notebooks, release)


def _report(out: Path, release: Release, as_handout: bool) -> Iterator[str]:
    if as_handout:
        yield f"The hand-out is in {out}, and its files for Colab in {out / 'colab'}."
    else:
        site, notebooks = out / "site", out / "standalone"
        yield f"The site is in {site}, and the stand-alone notebooks in {notebooks}."
    which = ", ".join(chapter.name for chapter in release.chapters)
    which = "every chapter" if len(release.chapters) == len(build.sources()) else which
    if release.solutions:
        yield f"It holds {which}, with all the solutions."
    else:
        yield f"It holds {which}, and no solutions." + " --solutions adds them." * (not as_handout)
