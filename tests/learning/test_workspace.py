"""A learner's commands: start, status, update and `pytest --exercises`."""

import copy
import json
import os
import subprocess
import sys

import jupytext
import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_tools.authoring import build
from course_tools.learning import workspace
from course_tools.learning.carry import carry, cell_id
from course_utils.catalog import chapters
from course_utils.errors import CourseError
from tests.support import ROC, Notebook, code_cell, course, mark, not_passed

AREA = "auc_trapezoid"
WRONG = f"def {AREA}(fpr, tpr):\n    return np.diff(fpr) @ tpr[1:]"


def sources(file):
    return [cell.source for cell in nbformat.read(file, as_version=4).cells]


def older(notebook, *words):
    """As if it had been handed out when the cells that hold these words read differently."""
    notebook.json["metadata"]["honest_evaluation"]["revision"] = "older"
    for number, cell in enumerate(notebook.cells):
        if any(word in cell["source"] for word in words):
            cell["source"] += "\n# old wording"
            cell["id"] = cell_id(f"old{number:05}", cell["source"])
    return notebook


def test_start_never_overwrites(tmp_path):
    mine = tmp_path / "work" / f"{ROC}.ipynb"
    mine.parent.mkdir()
    mine.write_text("even a broken file")
    list(workspace.fill(mine.parent))
    assert mine.read_text() == "even a broken file"
    assert sorted(os.listdir(mine.parent)) == [f"{name}.ipynb" for name in chapters()]


def test_status_says_what_passes_what_is_next_and_what_is_waiting(tmp_path):
    assert "`course start`" in course("status", cwd=tmp_path).stderr
    older(Notebook().answer(AREA, WRONG)).save(tmp_path / "work" / f"{ROC}.ipynb")
    (tmp_path / "work" / "broken.ipynb").write_text('{"cells": [')
    out = course("status", cwd=tmp_path).stdout
    assert "++++x++" in out and "11 of 13 points" in out
    assert f"Next: {AREA}" in out and "rectangles" in out
    assert "truncated" in out and f"update to {ROC} is waiting" in out


@pytest.mark.parametrize("suffix", [".ipynb", ".py"])
def test_pytest_has_an_item_for_each_exercise(tmp_path, suffix):
    notebook = Notebook().answer(AREA, WRONG).answer("q_auc_meaning", 'q_auc_meaning = "?"')
    file = tmp_path / f"mine{suffix}"
    jupytext.write(nbformat.reads(notebook.bytes().decode(), 4), file)
    command = [sys.executable, "-m", "pytest", "--exercises", file]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert "2 failed, 5 passed" in out and "rectangles" in out and "not attempted" in out


def test_a_wrong_path_is_named(tmp_path):
    result = course("grade", tmp_path / "nowhere")
    assert (
        result.returncode != 0 and "nowhere" in result.stderr and "Traceback" not in result.stderr
    )


def test_update_keeps_answers_helpers_and_notes(tmp_path, runner):
    notebook = Notebook().before(AREA, "HALF = 0.5")
    notebook.answer(AREA, notebook.right(AREA).replace("/ 2", "* HALF"))
    lost = next(n for n, cell in enumerate(notebook.cells) if "counts = pd." in cell["source"])
    notebook.cells.insert(lost, {"cell_type": "markdown", "source": "my note"})
    older(notebook, "does the counting", "counts = pd.", "Exercise 6.5")
    file = notebook.save(tmp_path / f"{ROC}.ipynb")
    before = file.read_bytes()

    report = "\n".join(workspace.update(tmp_path))
    assert "Answers kept: 7. Other cells of yours: 1 in place, 1 at the end" in report
    assert [backup.read_bytes() for backup in (tmp_path / ".backups").iterdir()] == [before]
    nbformat.validate(json.loads(file.read_bytes()))
    after = sources(file)
    assert after[-1] == "my note" and not any("old wording" in source for source in after)
    assert "* HALF" in after[after.index(f'check("{AREA}")') - 1]
    notebook.json = json.loads(file.read_bytes())
    assert not_passed(mark(runner, notebook)[0]) == {}
    assert list(workspace.update(tmp_path)) == ["Everything is up to date."]


@pytest.mark.parametrize("suffix", [".ipynb", ".py"])
def test_work_done_in_notebooks_is_picked_up_and_not_built_over(tmp_path, monkeypatch, suffix):
    (tmp_path / "notebooks").mkdir()
    mine = nbformat.reads(Notebook(solved=False).answer(AREA, WRONG).bytes().decode(), 4)
    jupytext.write(mine, tmp_path / "notebooks" / f"{ROC}{suffix}")
    files = build.sources([ROC])
    monkeypatch.setattr(build, "ROOT", tmp_path)
    with pytest.raises(CourseError, match="would overwrite"):
        build.refuse_to_overwrite(files)
    assert any("with your work from" in line for line in workspace.fill(tmp_path / "work"))
    assert sources(tmp_path / "work" / f"{ROC}.ipynb") == [cell.source for cell in mine.cells]
    assert list(workspace.remarks(tmp_path / "work")) == []


def test_work_in_both_places_is_merged_without_losing_a_mark(tmp_path, runner):
    mine = Notebook().answer(AREA, WRONG)
    file = mine.save(tmp_path / "work" / f"{ROC}.ipynb")
    other = Notebook(solved=False).before("roc_points", "note = 1").answer(AREA, mine.right(AREA))
    other.answer("q_auc_meaning", 'q_auc_meaning = "a"').save(tmp_path / "notebooks" / file.name)
    list(workspace.update(file.parent))
    after = sources(file)
    assert after[after.index("note = 1") + 1] == mine.right("roc_points") and WRONG in after
    mine.json = json.loads(file.read_bytes())
    assert not_passed(mark(runner, mine)[0]) == {}


FRESH = Notebook(solved=False)
EDITS = ["add code", "add note", "edit", "answer", "delete", "move", "copy", "strip id", "revise"]


@given(st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 200), st.text()), max_size=25))
def test_no_text_that_a_learner_wrote_is_lost(edits):
    cells = copy.deepcopy(FRESH.cells)
    for number, (edit, place, text) in enumerate(edits):
        place %= len(cells)
        text, cell = f"mine {number} {text}", cells[place]
        match edit:
            case "add code":
                cells.insert(place, code_cell("") | {"source": text})
            case "add note":
                cells.insert(place, {"cell_type": "markdown", "source": text})
            case "edit":
                cell["source"] += text
            case "answer":
                cells.insert(place, code_cell(f"def {AREA}(a, b):\n    return {text!r}"))
            case "delete":
                del cells[place]
            case "move":
                cells.append(cells.pop(place))
            case "copy":
                cells.insert(place // 2, dict(cell))
            case "strip id":
                cell.pop("id", None)
            case "revise" if "mine" not in cell["source"]:
                cell.update(source="old text", id=cell_id(f"old{number:05}", "old text"))
    carried = carry(cells, FRESH.cells, FRESH.chapter.starters).cells
    written = [cell["source"] for cell in cells if "mine " in cell["source"]]
    assert sorted(cell["source"] for cell in carried if "mine " in cell["source"]) == sorted(
        written
    )
    assert len({cell["id"] for cell in carried}) == len(carried)


KILLED_MIDWAY = """
import os, sys
from pathlib import Path
from course_tools.learning import workspace
from course_utils.catalog import chapters

work, left = Path(sys.argv[1]), int(sys.argv[2])
def die_at_the_nth_touch(event, arguments):
    global left
    if event in ("open", "os.rename", "os.mkdir", "os.remove") and str(work) in str(arguments[0]):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(die_at_the_nth_touch)
next(workspace.update(work))
"""


def test_nothing_is_lost_wherever_an_update_is_killed(tmp_path):
    notebook = older(Notebook(solved=False).answer(AREA, WRONG).append("mine = 1"), "Exercise 6.5")
    for touches in range(100):
        file = notebook.save(tmp_path / str(touches) / f"{ROC}.ipynb")
        run = subprocess.run([sys.executable, "-c", KILLED_MIDWAY, file.parent, str(touches)])
        assert {WRONG, "mine = 1"} <= set(sources(file))
        if run.returncode != 9:
            break
    assert (run.returncode, touches > 5) == (0, True)
