"""The gettext catalogues in `translations/`: one for each chapter, and one for the checker."""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile
from nbformat import NotebookNode

from course_utils.authoring.source import PACKAGE, ROOT, role
from course_utils.catalog import Chapter
from course_utils.checking.exercise import Question

CHECKER = "messages"
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # so that a build repeats
_HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)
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
        if isinstance(task, Question):
            messages = list(task.explanations.values())
        else:
            messages = [group.label for group in task.groups] + [d.message for d in task.diagnoses]
        texts |= dict.fromkeys([*task.hints, *messages], f"feedback on {task.name}")
    return texts


@cache
def checker_texts() -> dict[str, str]:
    return {
        str(text): "checker"
        for file in sorted(PACKAGE.rglob("*.py"))
        for _, text, _, _ in extract.extract_from_file("python", file, {"say": None})
    }


def catalogue_file(language: str, name: str) -> Path:
    return ROOT / "translations" / language / f"{name}.po"


def read(language: str, name: str) -> Catalog:
    file = catalogue_file(language, name)
    blank = b'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n'
    return pofile.read_po(io.BytesIO(file.read_bytes() if file.exists() else blank))


def refreshed(language: str, name: str, texts: dict[str, str]) -> bytes:
    """The catalogue with an entry for each text. A changed one keeps its translation, as fuzzy."""
    catalogue, template = read(language, name), Catalog()
    for text, kind in texts.items():
        template.add(text, auto_comments=[kind])
    catalogue.update(template)
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel takes "5% of" for a format string
    stream = io.BytesIO()
    stream.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
    pofile.write_po(stream, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    return stream.getvalue()


def translations(language: str, name: str) -> dict[str, str]:
    """Whatever has no finished translation is left out, and so shows in English."""
    entries = read(language, name)
    return {str(e.id): str(e.string) for e in entries if e.id and e.string and not e.fuzzy}


def entries(suffix: str, content: bytes) -> dict[object, object]:
    catalogue = (pofile.read_po if suffix == ".po" else mofile.read_mo)(io.BytesIO(content))
    return {entry.id: entry.string for entry in catalogue if entry.id}


def headings(translated: dict[str, str]) -> dict[str, str]:
    """Feedback and links name headings, which are translated once, in their cells."""
    return {
        english: other
        for cell, translation in translated.items()
        for english, other in zip(_HEADING.findall(cell), _HEADING.findall(translation))
    }


def compiled(entries: Iterable[tuple[str, str]]) -> bytes:
    catalogue, stream = (
        Catalog(creation_date=_NO_DATE, revision_date=_NO_DATE, fuzzy=False),
        io.BytesIO(),
    )
    for english, translation in entries:
        catalogue.add(english, translation)
    mofile.write_mo(stream, catalogue)
    return stream.getvalue()


def compiled_for(
    language: str, notebook: NotebookNode, chapter: Chapter
) -> Iterator[tuple[Path, bytes]]:
    """Explained solutions get a file of their own, which a hand-out leaves behind."""
    kinds, translated = chapter_texts(notebook, chapter), translations(language, chapter.name)

    def of_kind(kind: str) -> dict[str, str]:
        return {text: to for text, to in translated.items() if kinds.get(text, "").startswith(kind)}

    feedback = of_kind("feedback") | headings(of_kind("prose"))
    yield chapter.folder / f"{language}.mo", compiled(feedback.items())
    yield chapter.folder / f"solutions.{language}.mo", compiled(of_kind("explanation").items())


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
