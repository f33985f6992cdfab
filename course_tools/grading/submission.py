"""One student's files: which copy of each chapter counts, and what is set aside."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import PurePath, PurePosixPath

from course_tools.grading.files import File, inside
from course_tools.grading.gradebook import Problem
from course_tools.grading.roster import Student
from course_tools.notebook import SUFFIXES, Placed, Unreadable, code_of, parse
from course_tools.recognition import recognise
from course_tools.running.copies import Copy, best_copy
from course_tools.running.runner import Folder, Runner
from course_tools.running.scorecard import PendingScorecard, Scorecard
from course_tools.statements import Statement
from course_utils.catalog import Chapter, chapters
from course_utils.language import LANGUAGES, say

MOST_COPIES = 200
_MAY_HOLD_WORK = {".pdf", ".html", ".htm", ".docx", ".zip", ".rar", ".7z", ".gz", ".json", ""}
_COURSE_FOLDERS = {"solutions", "course_utils"}
_REPOSITORY_FOLDERS = {"tests", "docs", "scripts"}


class Submission:
    """Starts marking when it is made. `finish` collects the marks."""

    def __init__(self, student: Student, runner: Runner, wanted: Collection[str]) -> None:
        self.student, self.runner, self.wanted = student, runner, wanted
        self.copies: defaultdict[
            Chapter, list[tuple[PurePosixPath, tuple[int, int], PendingScorecard]]
        ] = defaultdict(list)
        self.problems: list[Problem] = []
        self.unreadable: set[str] = set()  # chapters that an unreadable file may have held
        self.read: dict[PurePath, list[Statement]] = {}
        self.language = ""  # of the student's own copies, once they are marked
        self.helpers: set[PurePosixPath] = set()
        with ExitStack() as stack:
            files = sorted(self._candidates(stack), key=lambda item: item[0])
            self.by_path = {file.path: file for _, file in files}
            # Notebooks first: a script is passed over if it is a notebook's twin or its helper.
            files.sort(key=lambda item: item[1].path.suffix.lower() == ".py")
            for number, (attempt, file) in enumerate(files):
                if number >= MOST_COPIES:
                    self._unreadable(file.path, f"past the limit of {MOST_COPIES} notebooks")
                elif file.path not in self.helpers:
                    self._take(attempt, file)
        if not self.copies and not self.problems:
            self.problems.append(Problem("", say("no notebook was handed in")))

    def _candidates(self, stack: ExitStack) -> Iterator[tuple[tuple[int, int], File]]:
        files = []
        for attempt, file in self.student.files:
            if file.path.suffix.lower() != ".zip":
                files.append((attempt, file))
                continue
            try:
                files += [(attempt, member) for member in inside(file, stack) if member.open]
            except Unreadable as error:
                self._unreadable(file.path, error.args[0])
        is_clone = any(file.path.name == "pyproject.toml" for _, file in files)
        passed_over = _COURSE_FOLDERS | (_REPOSITORY_FOLDERS if is_clone else set())
        for attempt, file in files:
            folders = file.path.parent.parts
            if passed_over.intersection(folders[folders[:1] == (self.student.owner.name,) :]):
                continue
            if file.path.suffix.lower() in SUFFIXES or file.path.name.endswith(
                (".ipynb.json", ".ipynb.txt")
            ):
                yield attempt, file
            elif not is_clone and file.path.name != "jupytext.toml":
                self.problems.append(Problem(str(file.path), say("set aside: not a notebook")))
                if file.path.suffix.lower() in _MAY_HOLD_WORK:
                    self.unreadable |= _chapters_named(file.path, b"") or chapters().keys()

    def _take(self, attempt: tuple[int, int], file: File) -> None:
        content = b""
        try:
            content = file.read()
            notebook = parse(file.path.name, content)
            code = code_of(notebook)
        except Unreadable as error:
            self._unreadable(file.path, error.args[0], content)
            return
        statements = [statement for _, statement in code]
        if (
            self.read.get(file.path.with_suffix(".ipynb")) == statements
            and file.path.suffix == ".py"
        ):
            return  # the paired script of a notebook with the very same code
        self.read[file.path] = statements
        found = recognise(statements)
        if not found and ((named := chapters().get(file.path.stem)) is None or named.marked):
            self.problems.append(Problem(str(file.path), say("not a chapter of this course")))
            self.unreadable |= _chapters_named(file.path, b"")
        for chapter in (chapter for chapter in found if chapter.marked):
            if self.wanted and chapter.name not in self.wanted:
                reason = say("set aside: {chapter} is not in this assignment", chapter=chapter.name)
                self.problems.append(Problem(str(file.path), reason, routine=True))
            else:
                marking = self.runner.start(notebook, chapter, self._helpers(file.path, code))
                self.copies[chapter].append((file.path, attempt, marking))

    def _helpers(self, path: PurePosixPath, code: list[Placed]) -> Folder:
        """The student's own modules, where they lie beside the notebook and it imports them."""
        imports = [s.code for _, s in code if s.kind == "import"]
        modules = {line.split()[1].rstrip(",") for line in imports}
        helpers = {}
        for other, file in self.by_path.items():
            # A platform puts its prefix on each attachment, and a number on a resubmitted one.
            for module in modules if other.parent == path.parent else ():
                if re.fullmatch(rf"(.*\d_)?{re.escape(module)}(-\d+)?\.py", other.name):
                    with suppress(Unreadable):
                        helpers[f"{module}.py"] = partial(bytes, file.read())
                        self.helpers.add(other)
        return helpers

    def _unreadable(self, path: PurePosixPath, reason: str, content: bytes = b"") -> None:
        self.problems.append(Problem(str(path), say("unreadable: {reason}", reason=reason)))
        self.unreadable |= _chapters_named(path, content) or chapters().keys()

    @property
    def markings(self) -> list[PendingScorecard]:
        return [marking for copies in self.copies.values() for _, _, marking in copies]

    def finish(self) -> dict[str, Scorecard]:
        """The marks of each chapter that has a copy to go by."""
        marks = {}
        for chapter, copies in sorted(self.copies.items(), key=lambda item: item[0].name):
            chosen, marked, _, set_aside = best_copy(
                [Copy(path, marking.result(), attempt) for path, attempt, marking in copies]
            )
            self.problems += [Problem(*copy) for copy in set_aside]
            if marked.worked or chapter.name not in self.unreadable:
                marks[chapter.name] = marked
                if marked.worked or not self.language:
                    self.language = _language(self.read[chosen.path])
        return marks


def _language(code: list[Statement]) -> str:
    lines = {statement.code for statement in code}
    return next((name for name in LANGUAGES if f"set_language({name!r})" in lines), "en")


def _chapters_named(path: PurePosixPath, content: bytes) -> set[str]:
    """Which chapters a file that cannot be marked seems to hold."""
    return {
        chapter.name
        for chapter in chapters().values()
        if chapter.name in path.name
        or any(f"def {name}(".encode() in content for name in chapter.starters)
    }
