"""What a scorecard carries beside the points."""

import copy

from course_utils.catalog import chapters
from course_utils.checking.exercise import Number, Written
from tests.running.styles import AREA, HELPER, USES_HELPER
from tests.support import ROC, Notebook, mark, scorecard

RIGHT, WRONG = f"# mine\n{HELPER}{USES_HELPER}", f"def {AREA}(fpr, tpr):\n    return 0.5"


def test_the_source_is_the_cell_that_was_marked_as_it_was_typed(runner):
    notebook = Notebook().only(AREA).answer(AREA, WRONG).append(RIGHT)
    assert scorecard(runner, notebook).sources == {AREA: (len(notebook.cells), RIGHT)}

    notebook = Notebook().only(AREA).answer(AREA, RIGHT).append(WRONG)
    cell = notebook.place(notebook.answers[AREA]) + 1
    assert scorecard(runner, notebook).sources == {AREA: (cell, RIGHT)}


def test_of_two_definitions_in_one_cell_the_source_is_the_one_that_counts(runner):
    notebook = Notebook().only(AREA).answer(AREA, f"{RIGHT}\n{WRONG}")
    assert scorecard(runner, notebook).sources[AREA].code == WRONG


def test_an_untouched_starter_is_not_called_missing(runner):
    notebook = Notebook(solved=False)
    verdicts, _ = mark(runner, notebook.remove(notebook.answers["rates_at"]))
    assert "has not been answered yet" in verdicts[AREA].message
    assert "No answer was found" in verdicts["rates_at"].message


def test_the_last_written_answer_is_recorded(runner):
    [name] = [name for name, task in chapters()[ROC].tasks.items() if isinstance(task, Written)]
    notebook = Notebook().only(name)
    verdict = mark(runner, notebook.append(f'{name} = """\n  Is it 50%?\n  !Yes\n"""'))[0][name]
    assert (verdict.status, verdict.given) == ("recorded", "Is it 50%?\n!Yes")


def test_a_number_is_computed_from_the_lessons_data(runner):
    notebook, name = Notebook().only(AREA), "n_caught"
    chapter = notebook.chapter = copy.copy(notebook.chapter)
    chapter.tasks, chapter.starters = {name: Number(name, "")}, {name: f"{name} = ..."}
    chapter._practice_keys = {name: {"seed": 1, "choice": 21.0}}
    chapter.solutions = {name: {"code": ""}}
    notebook.append(f"{name} = walk.TP.max()")
    assert scorecard(runner, notebook).passed(name)
    notebook.cells[-1]["source"] += " + 1"
    verdict = mark(runner, notebook)[0][name]
    assert (verdict.status, verdict.given) == ("wrong", "22")


def test_a_side_effect_on_a_one_point_exercise_keeps_half(runner):
    notebook = Notebook().only(AREA)
    code = (
        f"{HELPER}{USES_HELPER}".replace("return np", "area = np")
        + "\n    fpr += 1\n    return area"
    )
    most = notebook.chapter.tasks[AREA].points
    assert scorecard(runner, notebook.answer(AREA, code)).points == most - min(1, most / 2)
