"""The grader against a real kernel that runs every cell: the verdicts have to be the same."""

import json
import os
import random

import nbformat
import pytest
from nbclient import NotebookClient

from course_tools.recognition import lesson_of
from course_tools.running.runner import Runner
from course_tools.statements import split_cell
from course_utils.catalog import chapters
from course_utils.checking.exercise import Exercise
from tests.running.styles import AREA, HELPER, STYLES, WRONG_HELPER, lazily
from tests.support import Notebook, code_cell, mark

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("kernels")]
RECORD = """
import json
from course_utils.catalog import chapter_with
from course_utils.learner import verdict_in
verdict = verdict_in(globals(), chapter_with({name!r}), {name!r})
print(json.dumps([{name!r}, verdict.status, verdict.points]))
"""
# What a lesson variable holds, down to its fitted state and its generator's position.
FINGERPRINT = """
def fingerprint(value):
    import joblib, numpy
    parts = [value, *getattr(value, "named_steps", {}).values()]
    state = [sorted(vars(part)) for part in parts if hasattr(part, "get_params")]
    state += [str(getattr(value, "shape", ""))]
    state += [str(getattr(getattr(value, "bit_generator", None), "state", ""))]
    state += [str(value.get_state()) if isinstance(value, numpy.random.RandomState) else 0]
    state += [repr(value) if isinstance(value, (int, float, str)) else type(value).__name__]
    state += [len(value) if isinstance(value, (list, dict)) else 0]
    state += [numpy.asarray(value).tolist() if hasattr(value, "dtype") else 0]
    return int(joblib.hash(repr(state)), 16)
"""


def edited(name, seed):
    """A solved notebook whose answers are right or wrong according to what the lesson left."""
    rng, notebook = random.Random(f"{name}{seed}"), Notebook(name)
    chapter = notebook.chapter
    notebook.insert(1, FINGERPRINT)
    for exercise, task in chapter.tasks.items():
        place = notebook.place(notebook.answers[exercise])
        above = {cell["source"] for cell in notebook.cells[:place]}
        lesson = [s for s in lesson_of(chapter) if s.kind == "other"]
        lesson = [s for s in lesson if any(s in split_cell(source) for source in above)]
        variables = sorted({name for statement in lesson for name in statement.binds})
        if not isinstance(task, Exercise) or not variables:
            continue
        variable = rng.choice(variables)
        before, value = rng.choice(
            [
                ("", variable),
                (f"alias = {variable}", "alias"),
                (f"def fetch{place}():\n    return {variable}", f"fetch{place}()"),
                (f"box = []\nfor _ in range(2):\n    box.append({variable})", "box[1]"),
                (
                    f"def keep{place}():\n    global k{place}\n    k{place} = {variable}\n"
                    f"keep{place}()",
                    f"k{place}",  # a later `def` that set the same name would earn a second look
                ),
                ("", f"globals()[{variable!r}]"),
            ]
        )
        # Passes, fails or raises by the fingerprint, so a skipped dependency shows.
        gate = (
            f"def gate{place}(answer):\n    turn = fingerprint({value}) % 3\n"
            f"    def {exercise}(*given):\n"
            "        return answer(*given) if turn == 0 else 1 / (turn - 1)\n"
            f"    return {exercise}\n{exercise} = gate{place}({exercise})"
        )
        notebook.before(exercise, before).answer(exercise, notebook.right(exercise))
        notebook.insert(notebook.place(notebook.checks[exercise]), gate)
    return notebook


def in_a_kernel(notebook, folder):
    for exercise, cell in notebook.checks.items():
        cell["source"] = RECORD.format(name=exercise)
    sources = [cell["source"] for cell in notebook.cells if cell["cell_type"] == "code"]
    cells = [code_cell(source) for source in sources if "progress()" not in source]
    live = nbformat.from_dict(notebook.json | {"cells": cells})
    client = NotebookClient(live, allow_errors=True, coalesce_streams=True, startup_timeout=300)
    client.execute(cwd=folder)
    lines = [cell.outputs[-1].text for cell in live.cells if "verdict_in" in cell.source]
    return {exercise: (status, points) for exercise, status, points in map(json.loads, lines)}


def in_the_runner(runner, notebook, folder):
    return {name: (v.status, v.points) for name, v in mark(runner, notebook, folder)[0].items()}


@pytest.mark.parametrize("seed", range(1 + int(os.environ.get("MORE_SEEDS", 0))))
@pytest.mark.parametrize("name", [name for name, chapter in chapters().items() if chapter.marked])
def test_skipping_lesson_cells_changes_no_verdict(name, seed, tmp_path):
    notebook = edited(name, seed)
    with Runner() as runner:
        assert in_the_runner(runner, notebook, tmp_path) == in_a_kernel(notebook, tmp_path)


@pytest.mark.parametrize("style", STYLES)
def test_a_style_of_work_gets_the_kernels_verdicts(runner, style, tmp_path):
    """Every third style has a wrong helper, so that agreeing is more than passing."""
    is_wrong = list(STYLES).index(style) % 3 == 2
    notebook, files = STYLES[style].made(WRONG_HELPER if is_wrong else HELPER)
    (work := tmp_path / "work").mkdir()
    for name, content in files.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_bytes(content)
    graded = in_the_runner(runner, notebook, lazily(files))
    with Runner() as unconfined:
        own = in_the_runner(unconfined, notebook, work)
    assert graded == own == in_a_kernel(notebook, work)
    assert graded[AREA][0] == ("wrong" if is_wrong else "passed")
