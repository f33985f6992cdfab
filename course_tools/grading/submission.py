"""One student's files: which are chapters, which copy of each counts, and what is set aside."""

import difflib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import PurePath, PurePosixPath
from typing import Any

from course_tools.grading.contents import asked_for, chapters_named, code_in, may_hold_work, peek
from course_tools.grading.files import File
from course_tools.grading.roster import Student, beside, first_name
from course_tools.grading.work import Answer, Problem, Work
from course_tools.notebook import Unreadable, code_cells, code_of, language_of, parse
from course_tools.recognition import recognise
from course_tools.running.copies import Choice, Copy, best_copy
from course_tools.running.runner import Runner
from course_tools.running.scorecard import PendingScorecard, Source
from course_utils.catalog import Chapter, chapters
from course_utils.language import say

MOST_COPIES = 200
_LONGEST_CODE = 6000  # of one answer, on a page
_AUTHORS_FOLDERS = {"tests", "docs", "scripts"}
_DEFINED = re.compile(r"(?m)^(?:def +|(?=\w+ *=))(\w+)")
Notebook = dict[str, Any]


class Submission:
    """Starts marking when it is made. `finish` collects the marks."""

    def __init__(self, student: Student, runner: Runner, wanted: Collection[str]) -> None:
        self.runner, self.wanted, self.work = runner, wanted, Work()
        self.copies = defaultdict[Chapter, list[tuple[File, PendingScorecard]]](list)
        self.notebooks: dict[PurePath, Notebook] = {}
        self.asked: set[str] = set()  # the modules and files that their code names
        self.seen: set[object] = set()
        self.stack = ExitStack()  # the runner reads from the student's zips until it is done
        self.files, unopened = student.unpacked(self.stack)
        for file, reason in unopened.items():
            self._unreadable(file, reason)
        for number, file in enumerate(self._candidates(student)):
            content = b""
            try:
                if number >= MOST_COPIES:
                    raise Unreadable(say("past the limit of {n} notebooks", n=MOST_COPIES))
                self._take(file, parse(file.name.name, content := file.read()))
            except Unreadable as error:
                self._unreadable(file, error.args[0], content)
        if not self.copies and not self.work.problems:
            self.work.problems.append(Problem("", say("no notebook was handed in")))

    def _candidates(self, student: Student) -> Iterator[File]:
        """Notebooks, then the scripts that are not their modules. Unused files are set aside."""
        is_clone = any(file.name.name == "pyproject.toml" for file in self.files)
        yield from (file for file in self.files if file.suffix == ".ipynb")
        others = [f for f in self.files if not (is_clone and _AUTHORS_FOLDERS & {*f.name.parts})]
        scripts = {file: code_in(file) for file in others if file.suffix == ".py"}
        self.asked |= asked_for("\n".join(scripts.values()).casefold())
        yield from (f for f, code in scripts.items() if "check(" in code or not self._is_used(f))
        for file in () if is_clone else others:
            was_opened = file.suffix == ".zip" and file in student.files
            is_expected = file.is_code or was_opened or file.name.name == "jupytext.toml"
            if not (is_expected or self._is_used(file)):
                self._set_aside(file, say("set aside: not a notebook"))
                if may_hold_work(file):
                    self.work.unreadable |= chapters_named(file.name) or chapters().keys()
                else:  # such as answers in a text file
                    self.work.unreadable |= chapters_named(PurePosixPath(), peek(file))

    def _is_used(self, file: File) -> bool:
        return bool(self.asked & {*map(str.casefold, [*file.name.parts, first_name(file)])})

    def _take(self, file: File, notebook: Notebook) -> None:
        statements = [statement for _, statement in code_of(notebook)]
        if (identity := (file.path.with_suffix(""), *statements)) in self.seen:
            return  # the paired script of a notebook with the very same code
        self.seen.add(identity)
        if "solutions" in file.name.parent.parts and _is_published(notebook):
            return self._set_aside(file, say("set aside: the course's own solutions"), routine=True)
        self.asked |= asked_for(_code(notebook).casefold())
        found = recognise(statements)
        is_lesson = file.name.stem in chapters() and not chapters()[file.name.stem].marked
        if not (found or is_lesson or (file.suffix == ".py" and self._is_used(file))):
            self._set_aside(file, say("not a chapter of this course"))
            self.work.unreadable |= chapters_named(file.name)
        for chapter in (chapter for chapter in found if chapter.marked):
            if self.wanted and chapter.name not in self.wanted:
                reason = say("set aside: {chapter} is not in this assignment", chapter=chapter.name)
                self._set_aside(file, reason, routine=True)
            else:
                self.notebooks[file.path] = _without_outputs(notebook)
                pending = self.runner.start(notebook, chapter, beside(file, self.files))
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
        card, notebook = choice.scorecard, self.notebooks[choice.copy.path]
        names = {str(file.path): str(file.name) for file, _ in self.copies[chapter]}
        answers = self.work.answers[chapter.name] = {}
        for verdict in card.verdicts:
            name, file = verdict.task.name, choice.files[verdict.task.name]
            answers[name] = answer = Answer(
                verdict, names[str(file)], lacking=card.lacking.get(name, "")
            )
            source = card.sources.get(name)
            if not source and verdict.status != "passed":
                answer.misspelt, source = _misspelt(name, chapter, self.notebooks[file])
            if source:
                answer.cell, answer.code = source.cell, source.code.strip("\n")[:_LONGEST_CODE]
                answer.code += "\n..." * (len(source.code) > _LONGEST_CODE)
        self.work.notes[chapter.name] = card.notes
        if _is_published(notebook):
            self.work.published.append(str(choice.copy.path))
        if card.worked or not self.work.language:
            self.work.language = language_of(notebook)


def _without_outputs(notebook: Notebook) -> Notebook:
    """They can be large, and many notebooks are in hand at once."""
    for cell in notebook["cells"]:
        cell.pop("outputs", None)
    return notebook


def _code(notebook: Notebook) -> str:
    return "\n".join(code_cells(notebook).values())


def _is_published(notebook: Notebook) -> bool:
    """Only the notebooks in our `solutions/` have this tag."""
    return any("'solution'" in str(cell.get("metadata")) for cell in notebook["cells"])


def _misspelt(name: str, chapter: Chapter, notebook: Notebook) -> tuple[str, Source | None]:
    """A name of the student's own that is nearly `name`, and its cell."""
    given = set(_DEFINED.findall("\n".join([*chapter.lesson_cells, *chapter.starters.values()])))
    own = {
        other.lower(): (other, Source(cell, code))
        for cell, code in code_cells(notebook).items()
        for other in _DEFINED.findall(code)
        if other not in given
    }
    close = difflib.get_close_matches(name.lower(), own, n=1, cutoff=0.8)
    return own[close[0]] if close else ("", None)
