"""Before an answer loses a point, make sure that the fault is not in the check."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from course_utils.catalog import Chapter
from course_utils.checking.exercise import Exercise
from course_utils.checking.judge import judge, trials
from course_utils.checking.observe import explain, observers
from course_utils.errors import CourseError


@contextmanager
def our_fault(chapter: Chapter, name: str) -> Iterator[None]:
    """Around code that is given nothing of a student's."""
    try:
        yield
    except Exception as error:
        raise CourseError(
            f"The check of {name} is broken, so nothing was marked: {explain(error)['error']}\n"
            f"Mend it in {chapter.folder}, or its solution, and run `course build`."
        ) from error


@cache
def prove(chapter: Chapter, name: str, seed: int) -> None:
    """The reference has to pass, and every test has to run on its results."""
    exercise = chapter.tasks[name]
    if not isinstance(exercise, Exercise) or not chapter.solutions:
        return
    with our_fault(chapter, name):
        key = chapter.key(name, seed)
        observed = [observe(chapter.references[name]) for observe in observers(exercise, seed)]
        for outcome in (outcome for group in observed[1:] for outcome in group):
            if "error" in outcome:
                raise AssertionError(f"the solution raises {outcome['error']}")
        if (verdict := judge(exercise, key, observed)).status != "passed":
            raise AssertionError(f"the solution does not pass. {verdict.message}")
        for place, group in enumerate(exercise.groups):
            for trial in trials(exercise, key, place, observed[1 if group.same_run else 1 + place]):
                trial.known |= {"error": "Error", "in_use": False}
                for test in exercise.symptoms + exercise.errors:
                    trial.shows(test)
