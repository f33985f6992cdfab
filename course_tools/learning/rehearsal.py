"""Find out, before an update is saved, whether the notebook still works with it."""

from functools import partial
from typing import Any

from course_tools.learning.cells import Cell, code, is_own, names, texts
from course_tools.learning.saved import Notebook, read
from course_tools.learning.workspace import Copy
from course_tools.notebook import code_cells
from course_tools.statements import Statement
from course_utils.catalog import chapters
from course_utils.language import joined, say


def objection(copy: Copy, updated: Notebook, given: list[Cell]) -> str:
    """Why the update must not be saved, if it must not. `given` is the new edition."""
    if why := _what_breaks(copy, updated, given):
        return joined(why, say("Rename whatever you define under a name that the lesson uses."))
    if texts(read(copy.file)["cells"]) != texts(copy.notebook["cells"]):
        return say("It was saved during the update. Close it, and update again.")
    return ""


def _what_breaks(copy: Copy, updated: Notebook, given: list[Cell]) -> str:
    old, new, exercises = copy.cells, updated["cells"], set(copy.chapter.starters)
    if _steps(old) == _steps(new) or _only_answers(old, new, given, exercises):
        return ""
    from course_tools.running.runner import Runner  # slow to load

    count = partial(_points, copy.chapter.name)
    with Runner() as runner:
        scripts = code_cells(copy.notebook), code_cells(updated)
        runs = [runner.run_whole(script, copy.file.parent, len, count) for script in scripts]
        before, after = (run.result() for run in runs)
    if after.failures and not before.failures:
        return say("With the new lesson it would stop at `{line}`.", line=after.failures[0].line)
    for name, points in (before.result or {}).items():
        if (after.result or {}).get(name, 0) < points:
            return say("With the new lesson, `{name}` would lose points.", name=name)
    return ""


def _points(name: str, namespace: dict[str, Any]) -> dict[str, float]:
    from course_utils.learner import verdict_in

    chapter = chapters()[name]
    return {task: verdict_in(namespace, chapter, task).points for task in chapter.starters}


def _steps(cells: list[Cell]) -> list[Statement]:
    return [s for s in code(*cells) if s.kind != "import" and "set_language" not in s.reads]


def _only_answers(old: list[Cell], new: list[Cell], given: list[Cell], exercises: set[str]) -> bool:
    """Whether the lesson is whole, and the learner's code shares no name with it."""
    was, now, whole = (
        [c for c in cells if not is_own(c) and not names("binds", c) & exercises]
        for cells in (old, new, given)
    )
    variables = {name for statement in _steps(was + whole) for name in statement.binds}
    taken = (names("binds", *whole) | names("reads", *whole)) - exercises
    return code(*now) == code(*whole) and all(
        (s.kind != "other" or s.checks) and not s.reads & variables and not s.binds & taken
        for s in code(*filter(is_own, new))
    )
