"""The chapters of the course, as `course build` left them in `course_checks`."""

import ast
import json
import zlib
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from course_utils.checking.exercise import Exercise, Number, Task
from course_utils.checking.key import PRACTICE_SEED, Key, make_key
from course_utils.errors import CourseError

CHECKS = Path(__file__).parents[1] / "course_checks"


@dataclass(eq=False)
class Chapter:
    name: str  # the file stem, such as "01_split"
    title: str
    lesson_cells: list[str]
    starters: dict[str, str]  # by exercise, in the chapter's order
    _keys: dict[tuple[str, int], Key] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return CHECKS / self.name.partition("_")[2]

    @property
    def marked(self) -> bool:
        return bool(self.starters) and not self.name.startswith("00_")

    def number(self, name: str) -> str:
        """As in the task's heading, such as "6.4"."""
        return f"{int(self.name[:2])}.{list(self.starters).index(name) + 1}"

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """Whatever the files in the chapter's folder declare."""
        package = f"course_checks.{self.folder.name}"
        files = sorted(self.folder.glob("[!._]*.py"))
        modules = [import_module(f"{package}.{file.stem}") for file in files]
        values = [value for module in modules for value in vars(module).values()]
        declared = {task.name: task for task in values if isinstance(task, Task)}
        if odd := declared.keys() ^ self.starters.keys():
            raise CourseError(f"{self.name} and {package} must both have: {', '.join(sorted(odd))}")
        return {name: declared[name] for name in self.starters}

    @cached_property
    def imports(self) -> list[str]:
        """The lesson's import statements, which an answer can count on."""
        nodes = (node for cell in self.lesson_cells for node in ast.parse(cell).body)
        return [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]

    @cached_property
    def solutions(self) -> dict[str, dict[str, str]]:
        """The `code` and `explanation` of each exercise. A hand-out has none."""
        file = self.folder / "solutions.json"
        return read_json(file) if file.exists() else {}

    @cached_property
    def references(self) -> dict[str, Any]:
        """What each solution defines, apart from the numbers, which need the lesson's data."""
        namespace: dict[str, Any] = {}
        names = [name for name, task in self.tasks.items() if not isinstance(task, Number)]
        for code in self.imports + [self.solutions[name]["code"] for name in names]:
            exec(code, namespace)
        return {name: namespace[name] for name in names}

    @cached_property
    def _practice_keys(self) -> dict[str, Key]:
        return read_json(self.folder / "practice_key.json")

    def grading_seed(self, name: str) -> int:
        """Follows from the reference, which a hand-out lacks, and so repeats at each regrade."""
        return zlib.crc32(self.solutions[name]["code"].encode())

    def key(self, name: str, seed: int = PRACTICE_SEED) -> Key:
        """The stored practice key, or a fresh one that is made once."""
        if seed == PRACTICE_SEED or not isinstance(self.tasks[name], Exercise):
            return self._practice_keys[name]
        if (name, seed) not in self._keys:
            self._keys[name, seed] = make_key(self.tasks[name], self.references[name], seed)
        return self._keys[name, seed]


def read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


@cache
def chapters() -> dict[str, Chapter]:
    built = (Chapter(**read_json(file)) for file in CHECKS.glob("*/outline.json"))
    return {chapter.name: chapter for chapter in sorted(built, key=lambda chapter: chapter.name)}


def chapter_with(exercise: str) -> Chapter | None:
    return next((chapter for chapter in chapters().values() if exercise in chapter.starters), None)
