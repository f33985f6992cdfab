"""Find an author's errors before a learner or a class meets them."""

import ast
import difflib
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode

from course_tools.authoring.source import blaming, checked_by, role
from course_tools.authoring.uses import data_names
from course_tools.statements import split_cell
from course_utils import feedback
from course_utils.catalog import Chapter
from course_utils.checking.exercise import Diagnosis, Exercise, Number, Question, Task, Written
from course_utils.checking.judge import judge
from course_utils.checking.key import PRACTICE_SEED, Key, make_key
from course_utils.checking.limits import within
from course_utils.checking.observe import observers
from course_utils.checking.trial import Trial
from course_utils.checking.verdict import Verdict
from course_utils.errors import CourseError


def verify_cells(notebook: NotebookNode, chapter: Chapter) -> None:
    """Whatever can be told without running a case."""
    prose = "\n".join(cell.source for cell in notebook.cells if role(cell) == "prose")
    headings = set(re.findall(r"^#+ (.+)$", prose, re.MULTILINE))
    problems = [*_misplaced_cells(notebook, chapter), *_unknown_data(notebook)]
    with blaming("A solution, which can use only the chapter's imports and earlier solutions,"):
        references = chapter.references
    for name, task in chapter.tasks.items():
        problems += [f"`{name}` {it}" for it in _misdeclared(task, references.get(name), headings)]
    if problems:
        raise CourseError("\n".join(problems))


def _misplaced_cells(notebook: NotebookNode, chapter: Chapter) -> Iterator[str]:
    checks = [cell for cell in notebook.cells if role(cell) == "check"]
    checked = Counter(name for cell in checks for name in checked_by(cell))
    for name in sorted(checked.keys() - chapter.starters.keys()):
        yield f"`{name}` is checked, and has no solution."
    for name in chapter.starters:
        if checked[name] != 1:
            yield f'`{name}` needs one cell with `check("{name}")`, after its solution.'
    for cell in checks:
        if len(split_cell(cell.source)) > 1:
            yield f"A check needs a cell to itself:\n{cell.source}"
    for statement in (statement for cell in chapter.lesson_cells for statement in split_cell(cell)):
        for name in sorted((statement.reads | statement.binds) & chapter.starters.keys()):
            yield f"The lesson uses `{name}`, which a learner may not have yet:\n{statement.code}"


def _unknown_data(notebook: NotebookNode) -> Iterator[str]:
    """A file reaches a hand-out because its name stands in the code."""
    files = data_names()
    trees = (ast.parse(cell.source) for cell in notebook.cells if cell.cell_type == "code")
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Call(ast.Name("load_csv"), [ast.Constant(str(name)), *_]) if name not in files:
                yield f'course_utils/data/ has no "{name}".{_nearest(name, files)}'
            case ast.Call(ast.Name("load_csv"), [first, *_]) if not isinstance(first, ast.Constant):
                yield f"Give the file's name in quotes, in `{ast.unparse(node)}`."


def _misdeclared(task: Task, reference: Any, headings: set[str]) -> Iterator[str]:
    diagnoses = task.diagnoses if isinstance(task, Exercise) else []
    for section in sorted({task.section, *(known.section for known in diagnoses)} - headings):
        yield f'points to "{section}", which is no heading here.{_nearest(section, headings)}'
    if isinstance(task.hints, str):
        yield "needs its hints in a list."
    if isinstance(task, Exercise):
        if not callable(reference):
            yield "is an Exercise, so its solution has to be a function."
        if not task.groups:
            yield "has no cases."
        ids = [mistake.id for mistake in task.mistakes]
        yield from {f"has two mistakes named `{id}`." for id in ids if ids.count(id) > 1}
        if task.picture and not hasattr(_pictures(), task.picture):
            yield f'asks for the picture "{task.picture}", which figures/feedback.py lacks.'
    elif isinstance(task, Written):
        if not isinstance(reference, str) or not reference.strip():
            yield "needs a model answer, as a string."
    elif not isinstance(task, Number) and reference not in list(task.explanations):
        yield f"has the answer {reference!r}, which is not among its `explanations`."


def _pictures() -> Any:
    from course_utils.figures import feedback as pictures  # Matplotlib is slow to load

    return pictures


def _nearest(word: str, known: set[str]) -> str:
    return "".join(f' Is it "{it}"?' for it in difflib.get_close_matches(word, sorted(known), 1))


def tried_out(chapter: Chapter, task: Task, reference: Any) -> tuple[Key, Verdict]:
    """The practice key and the reference's verdict, once the cases of both seeds have worked."""
    with blaming(f"`{task.name}`, on the practice cases,"):
        key, verdict, unsure = _try(task, reference, PRACTICE_SEED)
    if isinstance(task, Exercise):
        with blaming(f"`{task.name}`, on the grading cases,"):
            _try(task, reference, chapter.grading_seed(task.name), unsure)
    return key, verdict


def _try(
    task: Task, reference: Any, seed: int, excused: set[str] | None = None
) -> tuple[Key, Verdict, set[str]]:
    """Also gives the symptoms that cannot tell on some case, as on a division by zero."""
    cases = "practice cases" if seed == PRACTICE_SEED else "grading cases"
    observed = [within(task.seconds, look, reference) for look in observers(task, seed)]
    for group in observed[1:]:
        if isinstance(group, dict):
            raise CourseError(
                f"The solution of `{task.name}` passes a limit on the {cases}: {group}"
            )
        for outcome in (outcome for outcome in group if "error" in outcome):
            raise CourseError(
                f"The solution of `{task.name}`, or its probe, raises {outcome['error']} on one "
                f"of the {cases}."
            )
    key, unsure = make_key(task, reference, seed), set[str]()
    if not isinstance(task, Question):
        unsure = _try_diagnoses(task, seed, observed[1:], cases, excused)
        _try_mistakes(task, key, cases)
    verdict = judge(task, key, observed)
    if verdict.status not in ("passed", "recorded"):
        shown = feedback.as_text(verdict)
        raise CourseError(f"The solution of `{task.name}` fails the {cases}:\n{shown}")
    return key, verdict, unsure


def _try_mistakes(exercise: Exercise, key: Key, cases: str) -> None:
    for id, groups in key.get("mistakes", {}).items():
        results = [result for group in groups for result in group]
        if not any(results):
            raise CourseError(
                f"The mistake `{id}` of `{exercise.name}` is right on all the {cases}."
            )
        if all(result and "error" in result for result in results):
            raise CourseError(
                f"The mistake `{id}` of `{exercise.name}` raises {results[0]['error']} on all the "
                f"{cases}. To explain an exception, use `error_with`."
            )


def _try_diagnoses(
    exercise: Exercise, seed: int, observed: list[Any], cases: str, excused: set[str] | None
) -> set[str]:
    groups = list(zip(exercise.groups, exercise.draw_cases(seed), observed))
    if empty := [group.label for group, drawn, _ in groups if not drawn]:
        raise CourseError(f'"{empty[0]}", of `{exercise.name}`, yields no case.')
    runs = [run for _, drawn, seen in groups for run in zip(drawn, seen)]
    for case, outcome in runs:
        for known in exercise.faults + exercise.symptoms:
            _verify_parameters(exercise, known, {"yours", "expected", "line", *case, *outcome})
        for known in exercise.errors:
            _verify_parameters(exercise, known, {"error", "line", "in_use", "expected", *case})
    trials = [Trial(exercise, case, seen, seen if exercise.compare else {}) for case, seen in runs]
    for known in exercise.errors:
        known.holds(trials[0].known | {"error": "ValueError: any", "in_use": False})
    unsure = set()
    for known in exercise.faults + exercise.symptoms:
        failed = [trial for trial in trials if trial.usable and trial.shows(known) is None]
        is_new = excused is not None and known.id not in excused
        if failed and (is_new or known in exercise.faults or len(failed) == len(trials)):
            with blaming(f"`{known.id}`, of `{exercise.name}`, on a right result of the {cases},"):
                known.holds(failed[0].known)
        unsure |= {known.id} if failed else set()
    return unsure


def _verify_parameters(exercise: Exercise, known: Diagnosis, offered: set[str]) -> None:
    for name in (name for name in known.wanted if name not in offered):
        raise CourseError(
            f"`{known.id}`, of `{exercise.name}`, has the parameter `{name}`, which is none of "
            f"{', '.join(sorted(offered))}.{_nearest(name, offered)}"
        )
