"""One student's files: which are chapters, which copy of each counts, and what is set aside."""

import difflib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import PurePath
from typing import Any

from course_tools.grading.contents import asked_for, chapters_named, may_hold_work, peek
from course_tools.grading.files import File
from course_tools.grading.roster import Student, beside, first_name
from course_tools.grading.work import Answer, Problem, Work
from course_tools.notebook import Unreadable, code_of, parse
from course_tools.recognition import recognise
from course_tools.running.copies import Choice, Copy, best_copy
from course_tools.running.runner import Runner
from course_tools.running.scorecard import PendingScorecard
from course_utils.catalog import Chapter, chapters
from course_utils.language import say

MOST_COPIES = 200
_LONGEST_CODE = 6000  # of one answer, on a page
_AUTHORS_FOLDERS = {"tests", "docs", "scripts"}
_DEFINED = re.compile(r"(?m)^(?:def +(\w+)|(\w+) *=)")
Cells = list[dict[str, Any]]


class Submission:
    """Starts marking when it is made. `finish` collects the marks."""

    def __init__(self, student: Student, runner: Runner, wanted: Collection[str]) -> None:
        self.runner, self.wanted, self.work = runner, wanted, Work()
        self.copies = defaultdict[Chapter, list[tuple[File, PendingScorecard]]](list)
        self.cells: dict[PurePath, Cells] = {}
        self.seen: set[object] = set()
        self.stack = ExitStack()  # the runner reads from the student's zips until it is done
        self.files, unopened = student.unpacked(self.stack)
        for file, reason in unopened.items():
            self._unreadable(file, reason)
        self.asked: set[str] = set()
        for file, notebook in list(self._notebooks()):
            self._take(file, notebook)
        if not self.copies and not self.work.problems:
            self.work.problems.append(Problem("", say("no notebook was handed in")))

    def _notebooks(self) -> Iterator[tuple[File, dict[str, Any]]]:
        """All that may be a chapter. The rest is a module or data, or is set aside."""
        is_clone = any(file.name.name == "pyproject.toml" for file in self.files)
        files = [
            file
            for file in self.files
            if file.suffix == ".ipynb" or not (is_clone and _AUTHORS_FOLDERS & {*file.name.parts})
        ]
        scripts = {f: peek(f).decode(errors="replace") for f in files if f.suffix == ".py"}
        self.asked |= asked_for("\n".join(scripts.values()))
        notebooks = [file for file in files if file.suffix == ".ipynb"]
        yield from self._parsed(notebooks)
        whole = [f for f, code in scripts.items() if "check(" in code or not self._is_asked_for(f)]
        yield from self._parsed(whole, already=len(notebooks))
        for file in files:
            is_expected = is_clone or file.suffix == ".zip" or file.name.name == "jupytext.toml"
            if not (file.is_code or is_expected or self._is_asked_for(file)):
                self._set_aside(file, say("set aside: not a notebook"))
                if may_hold_work(file):
                    self.work.unreadable |= chapters_named(file.name) or chapters().keys()

    def _is_asked_for(self, file: File) -> bool:
        return bool(self.asked & {*file.name.parts, first_name(file)})

    def _parsed(self, files: list[File], already: int = 0) -> Iterator[tuple[File, dict[str, Any]]]:
        for number, file in enumerate(files, start=already + 1):
            content = b""
            try:
                if number > MOST_COPIES:
                    raise Unreadable(say("past the limit of {n} notebooks", n=MOST_COPIES))
                content = file.read()
                cells = parse(file.name.name, content)["cells"]
            except Unreadable as error:
                self._unreadable(file, error.args[0], content)
                continue
            # Outputs can be large, and many notebooks are in hand at once.
            self.cells[file.path] = [_without_outputs(cell) for cell in cells]
            self.asked |= asked_for(_code(cells))
            yield file, {"cells": self.cells[file.path]}

    def _take(self, file: File, notebook: dict[str, Any]) -> None:
        try:
            statements = [statement for _, statement in code_of(notebook)]
        except Unreadable as error:
            return self._unreadable(file, error.args[0], _code(notebook["cells"]).encode())
        if (identity := (file.path.with_suffix(""), *statements)) in self.seen:
            return  # the paired script of a notebook with the very same code
        self.seen.add(identity)
        if "solutions" in file.name.parent.parts and _is_published(notebook["cells"]):
            return self._set_aside(file, say("set aside: the course's own solutions"), routine=True)
        found = recognise(statements)
        is_lesson = file.name.stem in chapters() and not chapters()[file.name.stem].marked
        if not (found or is_lesson or (file.suffix == ".py" and self._is_asked_for(file))):
            self._set_aside(file, say("not a chapter of this course"))
            self.work.unreadable |= chapters_named(file.name)
        for chapter in (chapter for chapter in found if chapter.marked):
            if self.wanted and chapter.name not in self.wanted:
                reason = say("set aside: {chapter} is not in this assignment", chapter=chapter.name)
                self._set_aside(file, reason, routine=True)
            else:
                bulky = ".ipynb", ".zip"
                files = [
                    f for f in self.files if f.suffix not in bulky or f.name.name in self.asked
                ]
                pending = self.runner.start(notebook, chapter, beside(file, files))
                self.copies[chapter].append((file, pending))

    def _set_aside(self, file: File, reason: str, routine: bool = False) -> None:
        self.work.problems.append(Problem(str(file.path), reason, routine))

    def _unreadable(self, file: File, reason: str, content: bytes = b"") -> None:
        self._set_aside(file, say("unreadable: {reason}", reason=reason))
        self.work.unreadable |= chapters_named(file.name, content) or chapters().keys()

    @property
    def pending(self) -> list[PendingScorecard]:
        return [pending for copies in self.copies.values() for _, pending in copies]

    def finish(self) -> Work:
        """With the marks of each chapter that has a copy to go by."""
        with self.stack:
            for chapter, copies in sorted(self.copies.items(), key=lambda item: item[0].name):
                choice = best_copy([Copy(f.path, p.result(), f.attempt) for f, p in copies])
                aside = [Problem(*copy) for copy in choice.set_aside]
                self.work.problems += aside
                self.work.replaced += [problem for problem in aside if not problem.routine]
                if choice.scorecard.worked or chapter.name not in self.work.unreadable:
                    self._keep(chapter, choice)
        return self.work

    def _keep(self, chapter: Chapter, choice: Choice) -> None:
        card, cells = choice.scorecard, self.cells[choice.copy.path]
        answers = self.work.answers[chapter.name] = {}
        for verdict in card.verdicts:
            name, file = verdict.task.name, choice.files[verdict.task.name]
            answers[name] = answer = Answer(verdict, str(file), lacking=card.lacking.get(name, ""))
            if source := card.sources.get(name):
                answer.cell = source.cell
                answer.code = _as_written(self.cells[file], source.cell, source.code, name)
            if verdict.status == "not_attempted" or (verdict.status == "error" and not source):
                answer.misspelt = _misspelt(name, chapter, cells)
        self.work.notes[chapter.name] = card.notes
        if _is_published(cells):
            self.work.published.append(str(choice.copy.path))
        if card.worked or not self.work.language:
            self.work.language = _language(cells)


def _without_outputs(cell: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in cell.items() if key not in ("outputs", "attachments")}


def _code(cells: Cells) -> str:
    return "\n".join(cell["source"] for cell in cells if cell.get("cell_type") == "code")


def _is_published(cells: Cells) -> bool:
    """Only the notebooks in our `solutions/` have this tag."""
    return any("'solution'" in str(cell.get("metadata")) for cell in cells)


def _as_written(cells: Cells, cell: int, statement: str, name: str) -> str:
    """The whole cell, with its comments, unless it also has a definition that was not marked."""
    source = cells[cell - 1]["source"].strip("\n") if 0 < cell <= len(cells) else ""
    defined = [first or second for first, second in _DEFINED.findall(source)]
    code = (
        source if source and defined.count(name) < 2 and len(source) < _LONGEST_CODE else statement
    )
    return code if len(code) < _LONGEST_CODE else f"{code[:_LONGEST_CODE]}\n..."


def _misspelt(name: str, chapter: Chapter, cells: Cells) -> str:
    given = "\n".join([*chapter.lesson_cells, *chapter.starters.values()])
    own = set(_DEFINED.findall(_code(cells))) - set(_DEFINED.findall(given))
    names = {(first or second).lower(): first or second for first, second in sorted(own)}
    close = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.8)
    return names[close[0]] if close else ""


def _language(cells: Cells) -> str:
    """By the set-up cell or, if that was deleted, by the text."""
    if chosen := re.search(r"""(?m)^set_language\(["'](en|zh-TW)["']""", _code(cells)):
        return chosen[1]
    prose = [cell["source"] for cell in cells if cell.get("cell_type") == "markdown"]
    chinese = sum(bool(re.search("[\u4e00-\u9fff]", text)) for text in prose)
    return "zh-TW" if 2 * chinese > len(prose) else "en"
