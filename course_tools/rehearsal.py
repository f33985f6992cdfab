"""Try a task's solution, mistakes and diagnoses on the cases that students will meet."""

import difflib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from traceback import extract_tb
from typing import Any

from course_utils import feedback
from course_utils.catalog import CHECKS, Chapter
from course_utils.checking.exercise import Diagnosis, Exercise, Task
from course_utils.checking.judge import judge
from course_utils.checking.key import PRACTICE_SEED, Key, make_key
from course_utils.checking.limits import within
from course_utils.checking.observe import observers
from course_utils.checking.trial import Trial
from course_utils.errors import CourseError


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Turn an exception in an author's code into a message that says where it is."""
    try:
        yield
    except CourseError:
        raise
    except Exception as error:
        frames = [f for f in extract_tb(error.__traceback__) if CHECKS in Path(f.filename).parents]
        where = "".join(
            f"\n  {Path(f.filename).relative_to(CHECKS.parent)}, line {f.lineno}: {f.line}"
            for f in frames
        )
        raise CourseError(f"{what} raises {type(error).__name__}: {error}{where}") from None


def nearest(word: str, known: set[str]) -> str:
    return "".join(f' Is it "{it}"?' for it in difflib.get_close_matches(word, sorted(known), 1))


@cache
def proved_key(chapter: Chapter, name: str, seed: int) -> Key:
    """The key to mark with, once the check has worked on data that no student had a hand in."""
    if not isinstance(task := chapter.tasks[name], Exercise):
        return chapter.key(name)
    with blaming(f"Nothing was marked, because the check of `{name}`"):
        return Rehearsal(task, chapter.references[name], seed).key


def rehearse(task: Task, reference: Any) -> "Rehearsal":
    with blaming(f"`{task.name}`, on the practice cases,"):
        practice = Rehearsal(task, reference, PRACTICE_SEED)
    practice.try_mistakes()
    return practice


def rehearse_grading(chapter: Chapter, practice: "Rehearsal") -> None:
    task = chapter.tasks[practice.name]
    if isinstance(task, Exercise):
        with blaming(f"`{task.name}`, on the grading cases,"):
            grading = Rehearsal(
                task, chapter.references[task.name], chapter.grading_seed(task.name)
            )
        grading.try_mistakes()
        for known in task.symptoms:
            if known.id in grading.undecided and known.id not in practice.undecided:
                grading.fail_as(known, grading.undecided[known.id])  # its author has never seen it


class Rehearsal:
    def __init__(self, task: Task, reference: Any, seed: int) -> None:
        self.name, self.seed = task.name, seed
        self.cases = "the practice cases" if seed == PRACTICE_SEED else "the grading cases"
        # Symptoms that cannot tell on some case, as on a division by zero. The checker allows it.
        self.undecided: dict[str, Trial] = {}
        observed = [within(task.seconds, look, reference) for look in observers(task, seed)]
        self._refuse_exceptions(observed[1:])
        self.key = make_key(task, reference, seed)
        if isinstance(task, Exercise):
            self._try_diagnoses(task, self._trials(task, observed[1:]))
        self.verdict = judge(task, self.key, observed)
        if self.verdict.status not in ("passed", "recorded"):
            shown = feedback.as_text(self.verdict)
            raise CourseError(f"The solution of `{self.name}` fails {self.cases}:\n{shown}")

    def _refuse_exceptions(self, groups: list[Any]) -> None:
        for group in groups:
            if isinstance(group, dict):
                raise CourseError(
                    f"The solution of `{self.name}` was stopped ({group['stopped']}) on "
                    f"{self.cases}."
                )
            for outcome in (outcome for outcome in group if "error" in outcome):
                raise CourseError(
                    f"The solution of `{self.name}`, or its probe, raises {outcome['error']} on "
                    f"one of {self.cases}."
                )

    def _trials(self, exercise: Exercise, observed: list[Any]) -> list[Trial]:
        groups = list(zip(exercise.groups, exercise.draw_cases(self.seed), observed))
        if empty := [group.label for group, drawn, _ in groups if not drawn]:
            raise CourseError(f'"{empty[0]}", of `{self.name}`, yields no case.')
        runs = [run for _, drawn, seen in groups for run in zip(drawn, seen)]
        for case, seen in runs:
            for known in exercise.faults + exercise.symptoms:
                self._refuse_parameters(known, {"yours", "expected", "line", *case, *seen})
            for known in exercise.errors:
                self._refuse_parameters(known, {"error", "line", "in_use", "expected", *case})
        return [
            Trial(exercise, case, seen, seen if exercise.compare else {}) for case, seen in runs
        ]

    def _refuse_parameters(self, known: Diagnosis, offered: set[str]) -> None:
        for name in (name for name in known.wanted if name not in offered):
            raise CourseError(
                f"`{known.id}`, of `{self.name}`, has the parameter `{name}`, which is none of "
                f"{', '.join(sorted(offered))}.{nearest(name, offered)}"
            )

    def _try_diagnoses(self, exercise: Exercise, trials: list[Trial]) -> None:
        for known in exercise.errors:
            known.holds(trials[0].known | {"error": "ValueError: any", "in_use": False})
        for known in exercise.faults + exercise.symptoms:
            failed = [trial for trial in trials if trial.usable and trial.shows(known) is None]
            if failed and (known in exercise.faults or failed == trials):
                self.fail_as(known, failed[0])
            elif failed:
                self.undecided[known.id] = failed[0]
        # Part of a symptom may run only on a wrong result. One mistake's are enough to reach it.
        for results in list(self.key.get("mistakes", {}).values())[:1]:
            for trial, wrong in zip(trials, (result for group in results for result in group)):
                other = Trial(exercise, trial.case, trial.outcome | (wrong or {}), trial.outcome)
                for known in exercise.symptoms if other.usable else ():
                    other.shows(known)

    def fail_as(self, known: Diagnosis, trial: Trial) -> None:
        with blaming(f"`{known.id}`, of `{self.name}`, on a right result of {self.cases},"):
            known.holds(trial.known)

    def try_mistakes(self) -> None:
        for id, groups in self.key.get("mistakes", {}).items():
            mistake = f"The mistake `{id}` of `{self.name}`"
            results = [result for group in groups for result in group]
            errors = [result["error"] for result in results if result and "error" in result]
            if not any(results):
                raise CourseError(f"{mistake} is right on all {self.cases}.")
            if "NameError" in errors:
                raise CourseError(f"{mistake} raises NameError on {self.cases}.")
            if len(errors) == len(results):
                raise CourseError(
                    f"{mistake} raises {errors[0]} on all {self.cases}. To explain an exception, "
                    "use `error_with`."
                )
