"""`course status`, `progress()` and `pytest --exercises` say how saved work stands, and no more."""

import json
import os
import re
import subprocess
import sys

import jupytext
import nbformat
import pytest

from course_tools.learning import saved, status, update
from course_utils import progress
from course_utils.catalog import chapters
from course_utils.checking.exercise import Written
from course_utils.checking.verdict import Verdict
from course_utils.standing import Standing, next_up
from tests.learning.support import AREA, WRONG, files_in, older
from tests.support import ROC, Notebook, course

CHAPTER, WELCOME = chapters()[ROC], "00_welcome"
[WRITTEN] = [name for name, task in CHAPTER.tasks.items() if isinstance(task, Written)]
WRITES_FILES = """
import pickle
from pathlib import Path
from matplotlib import pyplot
from helper import HALF
SCALE = float(Path("data/scale.txt").read_text())
with open("model.pkl", "wb") as stream:
    pickle.dump(HALF, stream)
pyplot.savefig("plot.png")
Path("data/scale.txt").unlink()
"""


def pytest_on(*arguments, cwd):
    command = [sys.executable, "-m", "pytest", "--exercises", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8").stdout


def shown_by_progress(capsys, monkeypatch, file, **namespace):
    monkeypatch.setenv("JPY_SESSION_NAME", str(file))
    exec("progress()", {"progress": progress, **namespace})
    return capsys.readouterr().out


def heading_linked(text, file):
    [identity] = re.findall(rf"Next: \[.*\]\({file.name}#cell-id=([\w-]+)\)", text)
    return next(cell["source"] for cell in saved.read(file)["cells"] if cell["id"] == identity)


@pytest.fixture
def work(tmp_path):
    """Chapter 6, whose answers need the files beside it, and whose cells write over others."""
    notebook = Notebook().before(AREA, WRITES_FILES).before(AREA, "%%writefile notes.txt\nnew")
    notebook.answer(AREA, notebook.right(AREA).replace("/ 2", "* HALF * SCALE"))
    work = older(notebook, "Exercise 6.5").save(tmp_path / "work" / f"{ROC}.ipynb").parent
    mine = {"helper.py": "HALF = 0.5", "data/scale.txt": "1", "my.ipynb": '{"cells": []}'}
    for name, text in (
        mine | dict.fromkeys(["model.pkl", "plot.png", "notes.txt"], "mine")
    ).items():
        saved.put(work / name, text.encode())
    return work


def test_status_says_what_passes_what_is_next_and_what_is_waiting(tmp_path):
    older(Notebook().answer(AREA, WRONG), "Exercise 6.5").save(tmp_path / f"{ROC}.ipynb")
    Notebook(WELCOME).save(tmp_path / f"{WELCOME}.ipynb")
    (tmp_path / "broken.ipynb").write_text('{"cells": [')
    out = status.report(tmp_path)
    assert re.search(r"\+\+\+\+x\+\+r +11 of 13 points", out) and re.search(r"\+\+ +done", out)
    assert f"Next: {AREA}" in out and "rectangles" in out
    assert "truncated" in out and f"update to {ROC} is waiting" in out


def test_status_speaks_the_notebooks_language_and_reads_a_pairs_newer_half(tmp_path):
    notebook = Notebook(solved=False, language="zh-TW")
    notebook.json["metadata"]["jupytext"] = {"formats": "ipynb,py:percent"}
    os.utime(file := notebook.save(tmp_path / f"{ROC}.ipynb"), (0, 0))
    notebook.answer("rates_at", notebook.right("rates_at"))
    jupytext.write(nbformat.from_dict(notebook.json), file.with_suffix(".py"), fmt="py:percent")
    out = status.report(tmp_path)
    assert "+......." in out and "下一題" in out and "Next" not in out


def test_marking_finds_the_files_beside_a_notebook_and_changes_none(work):
    before = files_in(work)
    assert "13 of 13 points" in status.report(work)
    assert files_in(work) == before


@pytest.mark.slow
def test_no_command_changes_a_file_that_it_does_not_own(work, capsys, monkeypatch):
    before, chapter = files_in(work.parent), work / f"{ROC}.ipynb"
    assert "13 of 13 points" in course("status", cwd=work / "data").stdout
    assert "8 passed" in pytest_on("-p", "no:cacheprovider", chapter, cwd=work)
    for file in chapter, work / "my.ipynb":
        assert "13 of 13 points" in shown_by_progress(capsys, monkeypatch, file)
    assert files_in(work.parent) == before

    course("start", "--show-config", cwd=work / "data")
    assert before.items() < files_in(work.parent).items()
    assert f"Updated ../{ROC}" in course("update", cwd=work / "data").stdout
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert course("update", "--language", "zh-TW", cwd=work, env=western).returncode == 0
    after = files_in(work.parent)
    assert [file for file in before if after[file] != before[file]] == [chapter]
    added = {file for file in after.keys() - before.keys() if file.parent.name != ".backups"}
    assert added == {work / f"{name}.ipynb" for name in chapters()} - {chapter}


@pytest.mark.slow
def test_a_missing_folder_or_path_is_named(tmp_path):
    assert "`course start`" in course("status", cwd=tmp_path).stderr
    for command in "status", "grade":
        result = course(command, tmp_path / "nowhere")
        assert result.returncode and "nowhere" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".ipynb", ".py"])
def test_pytest_has_an_item_for_each_exercise(tmp_path, suffix):
    notebook = Notebook().answer(AREA, WRONG).answer("q_auc_meaning", 'q_auc_meaning = "?"')
    notebook.answer(WRITTEN, CHAPTER.starters[WRITTEN])
    jupytext.write(nbformat.from_dict(notebook.json), file := tmp_path / f"mine{suffix}")
    out = pytest_on(file, cwd=tmp_path)
    assert "2 failed, 5 passed, 1 skipped" in out and "rectangles" in out and "not attempted" in out


def test_after_a_restart_progress_counts_saved_work(tmp_path, capsys, monkeypatch):
    file = Notebook().answer(AREA, WRONG).save(tmp_path / "renamed.ipynb")
    out = shown_by_progress(capsys, monkeypatch, file, q_auc_meaning="a")
    assert "10 of 13 points" in out and "not attempted" not in out
    assert "Exercise 6.5" in heading_linked(out, file)


def test_without_a_file_progress_does_not_call_work_unattempted(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    out = shown_by_progress(capsys, monkeypatch, "", q_auc_meaning="b")
    assert "rates_at: its cell has not been run" in out and "not attempted" not in out
    assert shown_by_progress(capsys, monkeypatch, "").startswith("Run `progress()` at the end")


@pytest.mark.slow
def test_finishing_the_welcome_page_shows_before_it_is_saved(tmp_path, capsys, monkeypatch):
    list(update.start(tmp_path))
    file = tmp_path / f"{WELCOME}.ipynb"
    assert "Exercise 0.1" in heading_linked(shown_by_progress(capsys, monkeypatch, file), file)
    out = shown_by_progress(capsys, monkeypatch, file, **chapters()[WELCOME].references)
    assert "`++` | done" in out and "1.1" in heading_linked(out, tmp_path / "01_split.ipynb")


def standing(name, *statuses, points=0):
    tasks = chapters()[name].tasks.values()
    statuses += ("not_attempted",) * len(tasks)
    verdicts = [Verdict(task, state, points=points) for task, state in zip(tasks, statuses)]
    return Standing(chapters()[name], name, verdicts)


def test_halves_and_a_hand_outs_recorded_letters_are_counted():
    assert standing(ROC, "wrong", points=1 / 16).score == "0.5 of 13 points"
    recorded = standing(ROC, "passed", "recorded")
    assert recorded.score == "0 of 13 points, with 1 still to be marked"
    assert CHAPTER.number(next_up([recorded])[1].task.name) == "6.3"


def test_what_is_next():
    def next_of(*standings):
        return next_up(list(standings))[0].chapter.name

    welcome, first = standing(WELCOME), standing("01_split")
    assert next_of(welcome, first, standing(ROC)) == WELCOME
    assert next_of(welcome, first, standing(ROC, "wrong")) == ROC
    assert next_of(welcome, first, all_but_written := standing(ROC, *["passed"] * 7)) == "01_split"
    assert next_up([all_but_written])[1].task.name == WRITTEN


def test_status_as_json(tmp_path):
    file = Notebook(solved=False).save(tmp_path / f"{ROC}.ipynb")
    marks = json.loads(status.report(file, as_json=True))["chapters"][ROC]
    assert marks["exercises"][AREA] == {"status": "not_attempted", "points": 0, "through": ""}
