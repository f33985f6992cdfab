"""What leaves the author's copy: some chapters, with or without their solutions."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_tools.authoring import translation
from course_tools.authoring.edition import relabel, without_address
from course_tools.authoring.redact import redacted
from course_tools.authoring.source import PACKAGE, ROOT
from course_tools.authoring.uses import DATA, used_by
from course_tools.editions import edition_file
from course_utils.catalog import CHECKS, Chapter, chapters, read_json
from course_utils.checking.exercise import Exercise, Question, Task
from course_utils.language import LANGUAGES, headings

Files = dict[str, bytes]  # by path from the root of the course
_LINK = re.compile(r"\[([^]]+)\]\((\d\d_\w+)\.ipynb[^)]*\)")
_ROW_OR_ITEM = re.compile(r"^(?:\|.*|(?:[-*]|\d+\.) .*(?:\n +\S.*)*)\n?", re.MULTILINE)
_NO_ENTRIES = re.compile(r"(\|.*\n[-|: ]+)?")
_FIGURES = PACKAGE / "figures"


@dataclass
class Release:
    chapters: list[Chapter]
    solutions: bool = False

    def edition(self, chapter: Chapter, language: str) -> NotebookNode:
        """The learner's notebook, with no link to a chapter that is not here."""
        notebook = nbformat.read(edition_file(chapter, language), as_version=4)
        if not self.solutions:  # the address leads to the whole course
            without_address(notebook, language)
        here = {chapter.name for chapter in self.chapters}
        is_index = chapter.name.startswith("00_") or not chapter.lesson_cells
        for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
            text = self._listing(cell.source, here) if is_index else cell.source
            cell.source = _LINK.sub(lambda link: link[0] if link[2] in here else link[1], text)
        notebook.cells = [cell for cell in notebook.cells if cell.source]
        return relabel(notebook, language)

    def _listing(self, text: str, here: set[str]) -> str:
        """Less the rows and items about what is absent, and the lead-in of a list that empties."""

        def entry(row: re.Match[str]) -> str:
            linked = {link[2] for link in _LINK.finditer(row[0])}
            is_void = not self.solutions and "`solution(" in row[0]
            return "" if is_void or (linked and not linked & here) else row[0]

        kept: list[str] = []
        for paragraph in text.split("\n\n"):
            left = _ROW_OR_ITEM.sub(entry, paragraph).rstrip("\n")
            if left == paragraph or not _NO_ENTRIES.fullmatch(left):
                kept.append(left)
            elif kept and not kept[-1].startswith("#"):
                kept.pop()
        is_bare_heading = len(kept) == 1 and kept[0].startswith("##") and "\n\n" in text
        return "" if is_bare_heading else "\n\n".join(kept)

    def package_files(self) -> Files:
        """What these chapters' notebooks import: `course_utils`, their checks and their Chinese."""
        checks = self._checks()
        files = {file: code.encode() for file, code in checks.items()}
        files |= {file: file.read_bytes() for file in self._library(list(checks.values()))}
        for chapter in self.chapters:
            files |= self._built_files(chapter)
        for language in LANGUAGES[1:]:
            for name in "checker", "auditing":
                if (file := translation.catalogue_file(language, name)).exists():
                    files[file] = file.read_bytes()
        return {file.relative_to(ROOT).as_posix(): files[file] for file in sorted(files)}

    def _judges(self, chapter: Chapter) -> bool:
        """Whether `check` may say that a letter is right. Four tries would give a mark away."""
        return self.solutions or not chapter.marked

    def _shown(self, chapter: Chapter) -> Iterator[Task]:
        for task in chapter.tasks.values():
            if isinstance(task, Question) and not self._judges(chapter):
                task = replace(task, explanations=dict.fromkeys(task.explanations, ""), hints=[])
            yield task

    def _checks(self) -> dict[Path, str]:
        tasks = [task for chapter in self.chapters for task in chapter.tasks.values()]
        exercises = {task.name for task in tasks if isinstance(task, Exercise)}
        others = {name for chapter in chapters().values() for name in chapter.starters} - exercises
        files = [file for chapter in self.chapters for file in chapter.folder.glob("[!.]*.py")]
        checks = redacted(files, exercises, others)
        for chapter in self.chapters:
            questions = [task for task in self._shown(chapter) if isinstance(task, Question)]
            lines = [checks.get(file := chapter.folder / "questions.py", "")]
            lines += ["from course_checks import Number, Question, Written\n"]
            checks[file] = "".join(lines + [f"{task.name} = {task!r}\n" for task in questions])
        return checks

    def _library(self, checks: list[str]) -> Iterator[Path]:
        """All of `course_utils` but the figures and data of other chapters."""
        code = [cell for chapter in self.chapters for cell in chapter.lesson_cells]
        code += [s["code"] for chapter in self.chapters for s in chapter.solutions.values()]
        used = {*used_by(code + checks), *_figures_of_the_checker()}
        credits = (DATA / "README.md").read_text("utf-8")
        if any(file.name in credits for file in used if DATA in file.parents):
            used.add(DATA / "README.md")
        yield CHECKS / "__init__.py"
        for file in files_in(PACKAGE):
            if file in used or not {DATA, _FIGURES} & {*file.parents}:
                yield file

    def _built_files(self, chapter: Chapter) -> dict[Path, bytes]:
        names = ["outline.json", "practice_key.json", *["solutions.json"] * self.solutions]
        files = {chapter.folder / name: (chapter.folder / name).read_bytes() for name in names}
        if not self._judges(chapter):
            keys = read_json(file := chapter.folder / "practice_key.json")
            for key in keys.values():
                key.pop("choice", None)
            files[file] = json.dumps(keys, separators=(",", ":")).encode()
        said = {text for task in self._shown(chapter) for text in translation.feedback_texts(task)}
        for language in LANGUAGES[1:]:
            texts = translation.translations(language, chapter.name)
            if not self.solutions:
                texts = _headings(chapter, texts) | {t: texts[t] for t in texts if t in said}
            files[translation.catalogue_file(language, chapter.name)] = translation.written(texts)
        return files


def _headings(chapter: Chapter, texts: dict[str, str]) -> dict[str, str]:
    explanations = {solved["explanation"] for solved in chapter.solutions.values()}
    return headings({text: texts[text] for text in texts if text not in explanations})


@cache
def _figures_of_the_checker() -> list[Path]:
    library = [f for f in files_in(PACKAGE) if f.suffix == ".py" and _FIGURES not in f.parents]
    used = used_by(file.read_text("utf-8") for file in library)
    return [file for file in used if _FIGURES in file.parents]


def files_in(folder: Path) -> list[Path]:
    """Less what an editor, Jupyter or Python left there."""

    def is_litter(file: Path) -> bool:
        parts = file.relative_to(folder).parts
        return any(part.startswith((".", "__pycache__")) or part.endswith("~") for part in parts)

    return [file for file in sorted(folder.rglob("*")) if file.is_file() and not is_litter(file)]
