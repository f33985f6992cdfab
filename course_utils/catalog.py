"""The chapters of the course, as `course build` left them in the package."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from course_utils.checking.exercise import Task
from course_utils.checking.key import PRACTICE_SEED, Key, make_key
from course_utils.errors import CourseError
from course_utils.statements import Statement, split_cell

GENERATED = Path(__file__).parent / "generated"


@dataclass(eq=False)
class Chapter:
    name: str  # the file stem, such as "06_roc_by_hand"
    title: str
    lesson_cells: list[str]
    starters: dict[str, str]  # by exercise, in the chapter's order
    _keys: dict[tuple[str, int], Key] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return GENERATED / self.name

    def notebook(self, language: str = "en") -> Path:
        """The learner's edition."""
        return self.folder / f"{language}.ipynb"

    @property
    def marked(self) -> bool:
        return bool(self.starters) and not self.name.startswith("00_")

    @cached_property
    def tasks(self) -> dict[str, Task]:
        module = f"course_utils.exercises.{self.name.partition('_')[2]}"
        values = vars(import_module(module)).values() if self.starters else ()
        declared = {task.name: task for task in values if isinstance(task, Task)}
        if odd := declared.keys() ^ self.starters.keys():
            raise CourseError(f"{self.name} and {module} must both have: {', '.join(sorted(odd))}")
        return {name: declared[name] for name in self.starters}

    @cached_property
    def lesson(self) -> list[Statement]:
        return [statement for cell in self.lesson_cells for statement in split_cell(cell)]

    @cached_property
    def solutions(self) -> dict[str, dict[str, str]]:
        """The `code` and `explanation` of each exercise. A hand-out has none."""
        file = self.folder / "solutions.json"
        return read_json(file) if file.exists() else {}

    @cached_property
    def references(self) -> dict[str, Any]:
        namespace: dict[str, Any] = {}
        imports = [statement.code for statement in self.lesson if statement.kind == "import"]
        for code in imports + [solution["code"] for solution in self.solutions.values()]:
            exec(code, namespace)
        return {name: namespace[name] for name in self.starters}

    @cached_property
    def _practice_keys(self) -> dict[str, Key]:
        return read_json(self.folder / "practice_key.json")

    def key(self, name: str, seed: int = PRACTICE_SEED) -> Key:
        """The stored practice key, or a fresh one that is made once."""
        if seed == PRACTICE_SEED:
            return self._practice_keys[name]
        if (name, seed) not in self._keys:
            self._keys[name, seed] = make_key(self.tasks[name], self.references[name], seed)
        return self._keys[name, seed]


def read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


@cache
def chapters() -> dict[str, Chapter]:
    outlines = sorted(GENERATED.glob("*/outline.json"))
    return {file.parent.name: Chapter(file.parent.name, **read_json(file)) for file in outlines}


def chapter_with(exercise: str) -> Chapter | None:
    return next((chapter for chapter in chapters().values() if exercise in chapter.starters), None)


def recognise(code: list[Statement]) -> list[Chapter]:
    """The chapter that a notebook's code belongs to, or chapters, if several were joined."""
    checked = {name for statement in code for name in statement.checks}
    bound = {name for statement in code for name in statement.binds}
    headers = {_header(statement.code) for statement in code if statement.kind == "def"}
    present = set(code)

    def share(chapter: Chapter) -> float:
        """How much of the chapter is here. One function with a common name is no evidence."""
        names = chapter.starters.keys()
        found = names & (checked | bound)
        exact = any(_header(starter) in headers for starter in chapter.starters.values())
        lesson = [statement for statement in chapter.lesson if statement.kind != "import"]
        answers = len(found) / len(names) if exact or names & checked or len(found) > 1 else 0
        taught = sum(statement in present for statement in lesson) / max(len(lesson), 1)
        return max(answers, taught if taught > 0.5 else 0)

    shares = {chapter: share(chapter) for chapter in chapters().values()}
    best = max(shares.values())
    return [
        chapter
        for chapter, part in shares.items()
        if part == best > 0 or (part > 0.5 and checked & chapter.starters.keys())
    ]


def _header(function: str) -> str:
    return function.partition("\n")[0]
