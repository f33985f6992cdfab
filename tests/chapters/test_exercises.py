"""Every exercise, against every answer we have, on practice cases and on grading cases."""

import os
import pkgutil
import re
from importlib import import_module

import numpy as np
import pytest

from course_tools.authoring.build import ROOT
from course_utils import feedback
from course_utils.catalog import chapter_with, chapters
from course_utils.checking.exercise import Exercise, Number, Question, Written
from course_utils.checking.key import PRACTICE_SEED
from tests.chapters import answers
from tests.support import KnownMistake, define, verdict_of

for module in pkgutil.iter_modules(answers.__path__):
    import_module(f"tests.chapters.answers.{module.name}")

TASKS = [task for chapter in chapters().values() for task in chapter.tasks.values()]
EXERCISES = [task for task in TASKS if isinstance(task, Exercise)]
CHOICES = [task for task in TASKS if type(task) is Question]
# An edit to a reference changes its grading seed, so no verdict may depend on the seed.
OTHER_SEEDS = range(100, 102 + int(os.environ.get("MORE_SEEDS", 0)))


def grading_seed(task):
    return chapter_with(task.name).grading_seed(task.name)


def both_seeds(task):
    return PRACTICE_SEED, grading_seed(task)


def label(task, *more):
    return "-".join([chapter_with(task.name).name, task.name, *more])


def each(tasks):
    return pytest.mark.parametrize("task", list(tasks), ids=label)


def marks(task):
    """Some exercises fit or resample many times for every answer, so CI tries their answers."""
    is_costly = task.name in ("grid_by_hand", "bootstrap_interval", "flights_hand_in")
    return [pytest.mark.slow] if is_costly else []


def wrong_answers(task):
    known = [(KnownMistake(m.function), m.id) for m in task.mistakes]
    return known + answers.WRONG[task.name]


def test_names_are_unique_in_the_course():
    assert len({task.name for task in TASKS}) == len(TASKS)


@pytest.mark.parametrize("name", [name for name, chapter in chapters().items() if chapter.marked])
def test_chapter_has_enough_to_do(name):
    tasks = chapters()[name].tasks.values()
    assert sum(isinstance(task, Exercise) for task in tasks) >= 5
    assert sum(type(task) is Question for task in tasks) >= 2
    assert sum(isinstance(task, Written) for task in tasks) >= 1


@each(EXERCISES)
def test_exercise_is_complete(task):
    assert 2 <= len(task.hints) <= 3
    assert task.form
    assert chapter_with(task.name).solutions[task.name]["explanation"]
    assert len(answers.RIGHT[task.name]) >= 2
    ids = [diagnosis.id for diagnosis in task.diagnoses]
    assert len(ids) >= 3
    assert set(ids) <= {diagnosis for _, diagnosis in wrong_answers(task)}, "no example of one"


@each(TASKS)
def test_feedback_points_to_real_sections(task):
    source = (ROOT / "solutions" / f"{chapter_with(task.name).name}.py").read_text("utf-8")
    sections = {task.section} | {diagnosis.section for diagnosis in getattr(task, "diagnoses", [])}
    assert sections <= set(re.findall(r"^# ##+ (.+)$", source, re.MULTILINE))


@each(TASKS)
def test_starter_is_not_attempted(task):
    starter = define(task.name, chapter_with(task.name).starters[task.name])
    for seed in both_seeds(task):
        assert verdict_of(task.name, starter, seed).status == "not_attempted"


@each(task for task in TASKS if not isinstance(task, Written | Number))
def test_reference_earns_full_points(task):
    for seed in both_seeds(task):
        verdict = verdict_of(task.name, chapter_with(task.name).references[task.name], seed)
        assert (verdict.status, verdict.points) == ("passed", task.points)


@each(task for task in TASKS if isinstance(task, Written))
def test_written_answer_is_recorded_and_has_a_model(task):
    chapter = chapter_with(task.name)
    verdict = verdict_of(task.name, chapter.references[task.name])
    assert (verdict.status, verdict.points) == ("recorded", 0)
    assert verdict.given.split() == chapter.references[task.name].split()
    assert chapter.solutions[task.name]["explanation"].count("\n- ") >= 2


@each(CHOICES)
def test_each_option_has_its_own_explanation(task):
    verdicts = [verdict_of(task.name, letter) for letter in task.explanations]
    assert [verdict.status for verdict in verdicts].count("passed") == 1
    assert len({verdict.message for verdict in verdicts}) == len(verdicts) >= 3


def test_the_length_of_an_option_gives_nothing_away():
    places = []
    for task in CHOICES:
        chapter = chapter_with(task.name)
        source = (ROOT / "solutions" / f"{chapter.name}.py").read_text("utf-8")
        asked = source.partition(f"\n{task.name} = ")[0].rpartition("# ### ")[2]
        options = dict(re.findall(r"\*\*\((\w)\)\*\* (.*(?:\n#   .*)*)", asked))
        assert options.keys() == task.explanations.keys()
        by_length = sorted(options, key=lambda letter: len(options[letter]))
        places.append([by_length[end] == chapter.references[task.name] for end in (0, -1)])
    shortest, longest = np.mean(places, axis=0)
    assert 0.1 < shortest < 0.4 and 0.1 < longest < 0.4


def assert_passes(task, answer, seed):
    verdict = verdict_of(task.name, answer, seed)
    assert verdict.status == "passed", f"{answer}, seed {seed}\n{feedback.as_text(verdict)}"


def diagnosed(task, answer, diagnosis, seed):
    verdict = verdict_of(task.name, answer, seed)
    shown = f"{answer}, seed {seed}\n{feedback.as_text(verdict)}"
    assert verdict.status in ("wrong", "error"), shown
    assert verdict.mistake == diagnosis, shown
    assert verdict.points < task.points, shown
    return verdict


@pytest.mark.parametrize(
    ("task", "answer"),
    [
        pytest.param(task, answer, id=label(task, answer.__name__), marks=marks(task))
        for task in EXERCISES
        for answer in answers.RIGHT[task.name]
    ],
)
def test_right_answer_passes(task, answer):
    assert_passes(task, answer, grading_seed(task))


@pytest.mark.parametrize(
    ("task", "answer", "diagnosis"),
    [
        pytest.param(
            task,
            answer,
            diagnosis,
            id=label(task, getattr(answer, "__name__", diagnosis)),
            marks=marks(task),
        )
        for task in EXERCISES
        for answer, diagnosis in wrong_answers(task)
    ],
)
def test_wrong_answer_gets_its_diagnosis(task, answer, diagnosis):
    verdict = diagnosed(task, answer, diagnosis, grading_seed(task))
    assert task.name in feedback.as_html(verdict)


@pytest.mark.slow
@each(EXERCISES)
def test_no_seed_changes_a_mark_or_confuses_two_diagnoses(task):
    seeds = [*both_seeds(task), *OTHER_SEEDS]
    for answer in answers.RIGHT[task.name]:
        for seed in seeds:
            assert_passes(task, answer, seed)
    for answer, diagnosis in wrong_answers(task):
        verdicts = [diagnosed(task, answer, diagnosis, seed) for seed in seeds]
        assert len({verdict.points for verdict in verdicts}) == 1, answer
        assert task.name in feedback.as_html(verdicts[0], interactive=True)


@each(task for task in EXERCISES if task.compare and not task.prober)
def test_memorised_practice_results_earn_nothing(task):
    chapter = chapter_with(task.name)
    recital = (o["result"] for group in chapter.key(task.name)["expected"] for o in group)
    assert verdict_of(task.name, lambda *given: next(recital), grading_seed(task)).points == 0


class EqualToEverything:
    def __eq__(self, other):
        return True


@each(EXERCISES)
def test_junk_earns_nothing_and_breaks_nothing(task):
    junk = [None, "banana", 0, 0.5, [], [[]], {}, {"a": 1}, EqualToEverything(), float("nan")]
    junk += [[item] * n for item in (0, [], [0], [[0]], EqualToEverything()) for n in (2, 3, 4)]
    for result in junk:
        verdict = verdict_of(task.name, lambda *given, result=result: result)
        assert verdict.points == 0, result
        assert "not yet" in feedback.as_text(verdict), result
