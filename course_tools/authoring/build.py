"""`course build`: read `solutions/`, `course_checks/` and `translations/`, check, then write."""

import copy
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

import jupytext
import nbformat
from nbformat import NotebookNode

from course_tools.authoring import address, translation
from course_tools.authoring.edition import learner_edition
from course_tools.authoring.execute import Lesson, describe_figures
from course_tools.authoring.source import (
    ROOT,
    checked_by,
    exercise_name,
    outline,
    read_source,
    role,
)
from course_tools.authoring.verify import verify_cells
from course_tools.editions import within
from course_tools.learning.workspace import edited_in_place
from course_tools.rehearsal import rehearse, rehearse_grading
from course_utils import feedback
from course_utils.catalog import Chapter, chapters, read_json
from course_utils.checking.exercise import Number
from course_utils.checking.key import Key
from course_utils.checking.plain import same
from course_utils.checking.verdict import Verdict
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES

Files = dict[Path, bytes]
Run = Literal["always", "if stale", "never"]  # when a lesson gets a kernel
_PAIRING = {"cell_metadata_filter": "tags,alt,-all", "notebook_metadata_filter": "-all"}


class Built(NamedTuple):
    chapter: Chapter
    files: Files


class NeedsKernel(Exception):
    """The lesson's stored outputs no longer hold."""


def sources(names: Iterable[str] = ()) -> list[Path]:
    """The chapters with these names or numbers, or else all."""
    found = sorted((ROOT / "solutions").glob("[0-9][0-9]_*.py"))
    if not found:
        raise CourseError("This needs a clone of the course, with its `solutions/` folder.")
    chosen = set()
    for name in (part.strip() for text in names for part in text.split(",")):
        wanted = name.zfill(2) if name.isdecimal() else Path(name).stem
        matching = {file for file in found if wanted in (file.stem, file.stem[:2])}
        if not matching:
            known = ", ".join(file.stem for file in found)
            raise CourseError(f"There is no chapter {name!r} in solutions/, which has {known}.")
        chosen |= matching
    return sorted(chosen) or found


def refuse_to_overwrite(files: list[Path]) -> None:
    built = [chapters()[file.stem] for file in files if file.stem in chapters()]
    if edited := [path for chapter in built for path in edited_in_place(ROOT, chapter)]:
        raise CourseError(
            f"{', '.join(map(str, edited))} has edits that a build would overwrite. Keep them with "
            "`course update`, which carries them into work/, then add --force."
        )


def build(files: list[Path], repository: str | None = None, rerun: bool = False) -> Iterator[str]:
    url = address.load() if repository is None else address.checked(repository)
    wanted = {} if repository is None else {address.SETTING: f"{url}\n".lstrip().encode()}
    course = dict(chapters())
    for file in files:
        with _naming(file):
            course[file.stem], derived = _derive(file, url, "always" if rerun else "if stale")
        wanted |= derived
    _refuse_clashes([course[file.stem] for file in sources() if file.stem in course])
    wanted |= translation.code_catalogues()
    write({path: content for path, content in wanted.items() if not _holds(path, content)})
    for file in files:  # Jupytext distrusts a script that is older than its notebook
        os.utime(file.with_suffix(".ipynb"), ns=(file.stat().st_atime_ns, file.stat().st_mtime_ns))
        yield f"Built {file.stem}"
    for path in (path for path in wanted if path.suffix == ".po"):
        if count := len(translation.unfinished(wanted[path])):
            yield f"{path.relative_to(ROOT)}: {count} to translate or review, in English until then"


def stale_files(file: Path) -> list[Path]:
    """The chapter's generated files that a build would change. No kernel is started."""
    try:
        with _naming(file):
            files = _derive(file, address.load(), "never").files
    except NeedsKernel:
        return [file.with_suffix(".ipynb")]
    return [path for path, content in files.items() if not _holds(path, content)]


def write(files: Files) -> None:
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _holds(path: Path, content: bytes) -> bool:
    if not path.exists():
        return False
    if path.read_bytes().replace(b"\r\n", b"\n") == content:
        return True
    try:
        if path.name == "practice_key.json":  # its last digits vary between machines
            return _same_key(read_json(path), json.loads(content))
    except ValueError:  # such as the markers of a merge
        return False
    if path.suffix == ".po":  # each version of Babel lays it out in its own way
        return translation.entries(path.read_bytes()) == translation.entries(content)
    return False


def _same_key(stored: dict[str, Key], fresh: dict[str, Key]) -> bool:
    return list(stored) == list(fresh) and same(stored, fresh)


def _refuse_clashes(course: list[Chapter]) -> None:
    """`check` finds an exercise by its name alone, and a chapter's checks by the chapter's."""
    owners: dict[str, str] = {}
    for chapter in course:
        for name in f"course_checks/{chapter.folder.name}", *chapter.starters:
            if owners.setdefault(name, chapter.name) != chapter.name:
                raise CourseError(f"{owners[name]} and {chapter.name} both have `{name}`.")


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise CourseError(f"{file.relative_to(ROOT)}: {error}\nNothing was written.") from None


def _derive(file: Path, url: str, run: Run) -> Built:
    if not re.fullmatch(r"\d\d_[a-z][a-z0-9_]*", file.stem):
        raise CourseError("Name it like 20_our_data.py, in lower-case letters, digits and `_`.")
    notebook = read_source(file)
    chapter = outline(file.stem, notebook)
    verify_cells(notebook, chapter)
    tried = {
        name: rehearse(chapter.tasks[name], reference)
        for name, reference in chapter.references.items()
    }
    for rehearsal in tried.values() if run != "never" else ():  # no generated file depends on it
        rehearse_grading(chapter, rehearsal)
    catalogues = translation.catalogues(chapter.name, translation.chapter_texts(notebook, chapter))
    numbers = [name for name, task in chapter.tasks.items() if isinstance(task, Number)]
    lessons = [Lesson(notebook, numbers)]
    if lessons[0].speaks:
        lessons += [Lesson(copy.deepcopy(notebook), (), other) for other in LANGUAGES[1:]]
    for lesson in lessons:
        _give_outputs(lesson, chapter, run)
    for cell in (cell for cell in notebook.cells if "value" in cell.metadata):
        task = chapter.tasks[exercise_name(cell)]
        tried[task.name] = rehearse(task, cell.metadata["value"])
    _show_verdicts(notebook, {name: rehearsal.verdict for name, rehearsal in tried.items()})
    texts = {
        chapter.folder / "inputs.sha256": "".join(f"{lesson.stamp()}\n" for lesson in lessons),
        **_checker_files(chapter, {name: tried[name].key for name in chapter.tasks}),
        **dict(_notebook_files(chapter, {it.language: it.notebook for it in lessons}, url)),
    }
    return Built(chapter, {path: text.encode() for path, text in texts.items()} | catalogues)


def _give_outputs(lesson: Lesson, chapter: Chapter, run: Run) -> None:
    """From the last build, if they still hold, or else from a kernel."""
    folder = "solutions/" if lesson.language == "en" else f"notebooks/{within(lesson.language)}"
    try:
        lesson.reuse(nbformat.read(ROOT / f"{folder}{chapter.name}.ipynb", as_version=4))
        is_current = lesson.stamp() in (chapter.folder / "inputs.sha256").read_text()
    except (FileNotFoundError, ValueError):
        is_current = False
    if run == "never" and not is_current:
        raise NeedsKernel
    if run == "always" or not is_current:
        lesson.run(ROOT / "solutions")
    describe_figures(lesson.notebook)


def _show_verdicts(notebook: NotebookNode, verdicts: dict[str, Verdict]) -> None:
    """As a run from the top would. `progress()` depends on who runs it, and so stays blank."""
    count = 0
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        if role(cell) == "check":
            cell.outputs = [_output(verdicts[name]) for name in checked_by(cell)]
        if role(cell) != "check" or cell.outputs:
            cell.execution_count = count = count + 1
            for output in (output for output in cell.outputs if "execution_count" in output):
                output.execution_count = count


def _output(verdict: Verdict) -> NotebookNode:
    text, html = feedback.as_text(verdict, True), feedback.as_html(verdict, True)
    return nbformat.v4.new_output("display_data", {"text/plain": text, "text/html": html})


def _checker_files(chapter: Chapter, keys: dict[str, Key]) -> dict[Path, str]:
    facts = {name: getattr(chapter, name) for name in ("name", "title", "lesson_cells", "starters")}
    short = json.loads(json.dumps(keys), parse_float=lambda text: float(f"{float(text):.9g}"))
    return {
        chapter.folder / "outline.json": _json(facts, indent=1),
        chapter.folder / "solutions.json": _json(chapter.solutions, indent=1),
        chapter.folder / "practice_key.json": _json(short, separators=(",", ":")),
    }


def _notebook_files(
    chapter: Chapter, solved: dict[str, NotebookNode], url: str
) -> Iterator[tuple[Path, str]]:
    yield ROOT / "solutions" / f"{chapter.name}.ipynb", nbformat.writes(solved["en"]) + "\n"
    for language in LANGUAGES:
        learner = learner_edition(solved.get(language, solved["en"]), chapter, language, url)
        file = ROOT / "notebooks" / f"{within(language)}{chapter.name}.ipynb"
        yield file, nbformat.writes(learner) + "\n"
        learner.metadata["jupytext"] = dict(_PAIRING)
        yield file.with_suffix(".py"), jupytext.writes(learner, fmt="py:percent")


def _json(value: Any, **layout: Any) -> str:
    return json.dumps(value, ensure_ascii=False, **layout) + "\n"
