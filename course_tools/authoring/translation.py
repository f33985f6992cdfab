"""The gettext catalogues in `translations/`: one for each chapter and each part of the code."""

import io
import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog, extract, pofile
from nbformat import NotebookNode

from course_tools.authoring.source import ROOT, role
from course_utils.catalog import Chapter
from course_utils.checking.exercise import Question, Task, Written
from course_utils.errors import CourseError
from course_utils.feedback import model_answer
from course_utils.language import LANGUAGES, headings, read_catalogue

_ANCHOR = re.compile(r"\]\((\d\d_\w+)\.ipynb#([^)]+)\)")


def chapter_texts(notebook: NotebookNode, chapter: Chapter) -> dict[str, str]:
    """Each English text, with what kind it is."""
    texts = {}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            texts[cell.source] = role(cell)
        elif "alt" in cell.metadata:
            texts[cell.metadata["alt"]] = "alt text"
    for task in chapter.tasks.values():
        if isinstance(task, Written):
            texts[model_answer(chapter, task.name)] = "explanation"
        texts |= dict.fromkeys(feedback_texts(task), f"feedback on {task.name}")
    return texts


def feedback_texts(task: Task) -> list[str]:
    if isinstance(task, Question):
        return [*task.hints, *task.explanations.values()]
    texts = [*task.hints, *(group.label for group in task.groups)]
    return texts + [known.message for known in task.diagnoses] + [task.form] * bool(task.form)


@cache
def code_texts() -> dict[str, dict[str, str]]:
    """The sentences that the code says, by catalogue. Each stands in the first that has it."""
    home: dict[str, str] = {}
    for package in "course_utils", "course_tools":
        for file in sorted((ROOT / package).rglob("*.py")):
            for _, text, _, _ in extract.extract_from_file("python", file, {"say": None}):
                home.setdefault(str(text), _part(file.relative_to(ROOT)))
    return {
        part: {text: part for text in home if home[text] == part} for part in set(home.values())
    }


def _part(file: Path) -> str:
    package, part, *deeper = file.with_suffix("").parts
    if package == "course_utils":
        return part if part == "auditing" else "checker"
    return "site" if {"site", "standalone"} & {*deeper} else part if deeper else "running"


def catalogue_file(language: str, name: str) -> Path:
    return ROOT / "translations" / language / f"{name}.po"


def read(language: str, name: str) -> Catalog:
    file = catalogue_file(language, name)
    blank = b'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n'
    try:  # Babel would skip a broken line, and the build then drop its translation for good
        content = file.read_bytes() if file.exists() else blank
        return pofile.read_po(io.BytesIO(content), abort_invalid=True)
    except (pofile.PoFileError, UnicodeError) as error:
        raise CourseError(f"{file.relative_to(ROOT)} is not a valid catalogue: {error}") from None


def refreshed(language: str, name: str, texts: dict[str, str]) -> bytes:
    """The catalogue with an entry for each text. A changed one keeps its translation, as fuzzy."""
    catalogue, template = read(language, name), Catalog()
    for text, kind in texts.items():
        template.add(text, auto_comments=[kind])
    catalogue.update(template)
    return _bytes(catalogue)


def written(translated: dict[str, str]) -> bytes:
    catalogue = Catalog()
    for english, other in translated.items():
        catalogue.add(english, other)
    return _bytes(catalogue)


def _bytes(catalogue: Catalog) -> bytes:
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel takes "5% of" for a format string
    stream = io.BytesIO()
    stream.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
    pofile.write_po(stream, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    return stream.getvalue()


def catalogues(name: str, texts: dict[str, str]) -> dict[Path, bytes]:
    return {catalogue_file(other, name): refreshed(other, name, texts) for other in LANGUAGES[1:]}


def code_catalogues() -> dict[Path, bytes]:
    parts = (catalogues(name, texts) for name, texts in sorted(code_texts().items()))
    return {file: content for part in parts for file, content in part.items()}


def unfinished(content: bytes) -> list[str]:
    entries = pofile.read_po(io.BytesIO(content))
    return [str(entry.id) for entry in entries if entry.id and (entry.fuzzy or not entry.string)]


def translations(language: str, name: str) -> dict[str, str]:
    file = catalogue_file(language, name)
    return read_catalogue(file) if file.exists() else {}


def entries(content: bytes) -> dict[object, object]:
    return {entry.id: entry.string for entry in pofile.read_po(io.BytesIO(content)) if entry.id}


def translate(notebook: NotebookNode, language: str, name: str) -> None:
    """Code stays as it is."""
    translated = translations(language, name)

    @cache
    def anchors(chapter: str) -> dict[str, str]:
        pairs = headings(translations(language, chapter)).items()
        return {english.replace(" ", "-"): other.replace(" ", "-") for english, other in pairs}

    def relink(link: re.Match[str]) -> str:
        return f"]({link[1]}.ipynb#{anchors(link[1]).get(link[2], link[2])})"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _ANCHOR.sub(relink, translated.get(cell.source, cell.source))
        elif "alt" in cell.metadata:
            cell.metadata["alt"] = translated.get(cell.metadata["alt"], cell.metadata["alt"])
            for output in cell.outputs:
                if "image/png" in output.get("metadata", {}):
                    output.metadata["image/png"]["alt"] = cell.metadata["alt"]
