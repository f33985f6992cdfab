"""`course build`: derive every generated file from `solutions/NN_name.py`."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode

from course_tools.authoring import translation
from course_tools.authoring.edition import learner_edition
from course_tools.authoring.execute import execute
from course_tools.authoring.source import PACKAGE, ROOT, outline, read_source
from course_tools.editions import within
from course_tools.learning.workspace import edited_in_place
from course_utils.catalog import Chapter, chapters, read_json
from course_utils.checking.key import PRACTICE_SEED, make_key
from course_utils.checking.plain import same
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES

_PAIRING = {"cell_metadata_filter": "tags,alt,-all", "notebook_metadata_filter": "-all"}


def sources(names: Iterable[str] = ()) -> list[Path]:
    found = sorted((ROOT / "solutions").glob("[0-9][0-9]_*.py"))
    if not found:
        raise CourseError("This needs a clone of the course, with its `solutions/` folder.")
    if unknown := set(names) - {file.stem for file in found}:
        raise CourseError(f"There is no solutions/{min(unknown)}.py.")
    return [file for file in found if not names or file.stem in names]


def refuse_to_overwrite(files: list[Path]) -> None:
    built = [chapters()[file.stem] for file in files if file.stem in chapters()]
    if edited := [path for chapter in built for path in edited_in_place(ROOT, chapter)]:
        raise CourseError(
            f"{', '.join(map(str, edited))} has edits that a build would overwrite. Keep them with "
            "`course update`, which carries them into work/, then add --force."
        )


def build(file: Path) -> None:
    notebook = read_source(file)
    chapter = outline(file.stem, notebook)
    write(_checker_files(chapter))  # first, because the chapter's check cells read them
    write(_catalogue_files(chapter, notebook))
    execute(notebook, file)
    write(_notebook_files(chapter, notebook))
    write([(chapter.folder / "inputs.sha256", _inputs(file))])


def stale_files(file: Path) -> list[Path]:
    """The chapter's generated files that a build would change. Nothing is executed."""
    chapter, executed = outline(file.stem, read_source(file)), file.with_suffix(".ipynb")
    stamp = chapter.folder / "inputs.sha256"
    if not executed.exists() or not stamp.exists() or stamp.read_text() != _inputs(file):
        return [executed]
    notebook = nbformat.read(executed, as_version=4)
    if [cell.source for cell in notebook.cells] != [c.source for c in read_source(file).cells]:
        return [executed]
    wanted = [*_checker_files(chapter), *_notebook_files(chapter, notebook)]
    wanted += _catalogue_files(chapter, notebook)
    return [path for path, text in wanted if not path.exists() or not _holds(path, text)]


def _holds(path: Path, text: str | bytes) -> bool:
    if path.suffix == ".json":  # the last digits of a key vary between machines
        return same(read_json(path), json.loads(text))
    if isinstance(text, bytes):  # a catalogue, which each version of Babel lays out in its own way
        return translation.entries(path.read_bytes()) == translation.entries(text)
    return path.read_bytes() == text.encode()


def _inputs(file: Path) -> str:
    """A digest of what the pictures depend on, since nbval does not compare them."""
    files = [file, PACKAGE / "datasets.py", *sorted((PACKAGE / "figures").glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest() + "\n"


def _checker_files(chapter: Chapter) -> Iterator[tuple[Path, str]]:
    facts = {name: getattr(chapter, name) for name in ("name", "title", "lesson_cells", "starters")}
    yield chapter.folder / "outline.json", _json(facts, indent=1)
    yield chapter.folder / "solutions.json", _json(chapter.solutions, indent=1)
    keys = {
        name: make_key(task, chapter.references[name], PRACTICE_SEED)
        for name, task in chapter.tasks.items()
    }
    for name, key in keys.items():
        if raised := [
            o["error"] for group in key.get("expected", []) for o in group if "error" in o
        ]:
            raise CourseError(f"The reference solution of {name} raises {raised[0]} on a case.")
    short = json.loads(json.dumps(keys), parse_float=lambda text: float(f"{float(text):.9g}"))
    yield chapter.folder / "practice_key.json", _json(short, separators=(",", ":"))


def _notebook_files(chapter: Chapter, solved: NotebookNode) -> Iterator[tuple[Path, str | bytes]]:
    yield ROOT / "solutions" / f"{chapter.name}.ipynb", nbformat.writes(solved) + "\n"
    for language in LANGUAGES:
        learner = learner_edition(solved, chapter, language)
        file = ROOT / "notebooks" / f"{within(language)}{chapter.name}.ipynb"
        text = nbformat.writes(learner) + "\n"
        yield file, text
        learner.metadata["jupytext"] = dict(_PAIRING)
        yield file.with_suffix(".py"), jupytext.writes(learner, fmt="py:percent")


def _catalogue_files(chapter: Chapter, notebook: NotebookNode) -> Iterator[tuple[Path, bytes]]:
    texts = translation.code_texts() | {chapter.name: translation.chapter_texts(notebook, chapter)}
    for language in LANGUAGES[1:]:
        for name, english in texts.items():
            catalogue = translation.refreshed(language, name, english)
            yield translation.catalogue_file(language, name), catalogue


def _json(value: Any, **layout: Any) -> str:
    return json.dumps(value, ensure_ascii=False, **layout) + "\n"


def write(files: Iterable[tuple[Path, str | bytes]]) -> None:
    for path, content in files:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
