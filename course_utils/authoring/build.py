"""`course build`: derive every generated file from `solutions/NN_name.py`."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode

from course_utils.authoring.execute import execute
from course_utils.authoring.source import learner_edition, outline, read_source
from course_utils.catalog import GENERATED, Chapter, read_json
from course_utils.checking.key import PRACTICE_SEED, make_key
from course_utils.checking.plain import same
from course_utils.errors import CourseError

PACKAGE = GENERATED.parent
ROOT = PACKAGE.parent
_PAIRING = {"cell_metadata_filter": "tags,alt,-all", "notebook_metadata_filter": "-all"}


def sources(names: Iterable[str] = ()) -> list[Path]:
    found = sorted((ROOT / "solutions").glob("[0-9][0-9]_*.py"))
    if not found:
        raise CourseError("This needs a clone of the course, with its `solutions/` folder.")
    return [file for file in found if not names or file.stem in names]


def build(file: Path) -> None:
    notebook = read_source(file)
    chapter = outline(file.stem, notebook)
    _write(_checker_files(chapter))  # first, because the chapter's check cells read them
    execute(notebook, file)
    _write(_notebook_files(chapter, notebook))
    _write([(chapter.folder / "inputs.sha256", _inputs(file))])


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
    return [path for path, text in wanted if not path.exists() or not _holds(path, text)]


def _holds(path: Path, text: str) -> bool:
    if path.suffix == ".json":  # the last digits of a key vary between machines
        return same(read_json(path), json.loads(text))
    return path.read_text(encoding="utf-8") == text


def _inputs(file: Path) -> str:
    """A digest of what the pictures depend on, since nbval does not compare them."""
    files = [file, PACKAGE / "datasets.py", *sorted((PACKAGE / "figures").glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest() + "\n"


def _checker_files(chapter: Chapter) -> Iterator[tuple[Path, str]]:
    facts = {name: getattr(chapter, name) for name in ("title", "lesson_cells", "starters")}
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


def _notebook_files(chapter: Chapter, solved: NotebookNode) -> Iterator[tuple[Path, str]]:
    yield ROOT / "solutions" / f"{chapter.name}.ipynb", nbformat.writes(solved) + "\n"
    learner = learner_edition(solved, chapter)
    text = nbformat.writes(learner) + "\n"
    yield ROOT / "notebooks" / f"{chapter.name}.ipynb", text
    yield chapter.folder / "notebook.ipynb", text
    learner.metadata["jupytext"] = dict(_PAIRING)
    yield ROOT / "notebooks" / f"{chapter.name}.py", jupytext.writes(learner, fmt="py:percent")


def _json(value: Any, **layout: Any) -> str:
    return json.dumps(value, ensure_ascii=False, **layout) + "\n"


def _write(files: Iterable[tuple[Path, str]]) -> None:
    for path, text in files:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
