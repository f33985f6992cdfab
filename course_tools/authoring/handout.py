"""A copy of the course that holds no solution and no known mistake's code."""

import re
from collections.abc import Iterator
from pathlib import Path

from course_tools.authoring import translation
from course_tools.authoring.mistakes import without_mistakes
from course_tools.authoring.source import ROOT
from course_tools.editions import edition_file
from course_utils.catalog import chapters
from course_utils.language import LANGUAGES

_TEMPLATE = Path(__file__).parent / "handout_files"


def package_files() -> Iterator[tuple[str, bytes]]:
    checks = {}
    for file in sorted(ROOT.glob("course_*/**/*")):
        path = file.relative_to(ROOT)
        hidden = any(part.startswith((".", "__pycache__")) for part in path.parts)
        if not file.is_file() or hidden or file.name.startswith(("solutions.", "inputs.")):
            continue
        if path.parts[0] != "course_checks" or file.suffix != ".py":
            yield path.as_posix(), file.read_bytes()
        else:
            checks[path.as_posix()] = file.read_text("utf-8")
    yield from ((name, code.encode()) for name, code in without_mistakes(checks).items())
    for file in sorted(ROOT.glob("translations/*/*.po")):
        kinds = "prose", "feedback", *translation.code_texts()
        yield (
            file.relative_to(ROOT).as_posix(),
            translation.only(kinds, file.parent.name, file.stem),
        )


def repository_files() -> Iterator[tuple[str, bytes]]:
    yield from package_files()
    for file in (edition_file(c, language) for c in chapters().values() for language in LANGUAGES):
        yield file.relative_to(ROOT).as_posix(), file.read_bytes()
    for name in "environment.yml", "docs/learners.md":
        yield name, (ROOT / name).read_bytes()
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    authors_tools = r"\[(dependency-groups|tool\.(ruff|mypy|pytest)[^]]*)\]\n(.+\n)*\n?"
    yield "pyproject.toml", re.sub(authors_tools, "", project).encode()
    yield "README.md", (_TEMPLATE / "README.md").read_bytes()
    yield ".gitignore", (_TEMPLATE / "gitignore").read_bytes()
    yield ".github/workflows/mark.yml", (_TEMPLATE / "mark.yml").read_bytes()
