"""Skipping lesson cells changes no verdict: the grader against a real kernel that runs them all."""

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
from tests.support import Notebook, code_cell, mark

pytestmark = pytest.mark.xdist_group("kernels")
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
                    f"def keep{place}():\n    global kept\n    kept = {variable}\nkeep{place}()",
                    "kept",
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


@pytest.mark.parametrize("seed", range(1 + int(os.environ.get("MORE_SEEDS", 0))))
@pytest.mark.parametrize("name", [name for name, chapter in chapters().items() if chapter.marked])
def test_grader_agrees_with_a_real_kernel(name, seed):
    notebook = edited(name, seed)
    with Runner() as runner:
        graded, _ = mark(runner, notebook)

    for exercise, cell in notebook.checks.items():
        cell["source"] = RECORD.format(name=exercise)
    cells = [code_cell(c["source"]) for c in notebook.cells[:-1] if c["cell_type"] == "code"]
    live = nbformat.from_dict(notebook.json | {"cells": cells})
    NotebookClient(live, allow_errors=True, coalesce_streams=True).execute()
    lines = [cell.outputs[-1].text for cell in live.cells if "verdict_in" in cell.source]
    real = {exercise: (status, points) for exercise, status, points in map(json.loads, lines)}
    assert {exercise: (v.status, v.points) for exercise, v in graded.items()} == real
