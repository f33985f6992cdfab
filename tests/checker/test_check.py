"""`check`, `hint`, `solution` and `progress`, as a notebook calls them."""

import subprocess
import sys

import numpy as np
import pytest

from course_utils import check, hint, progress, solution
from course_utils.catalog import chapters
from course_utils.learner import verdict_in
from tests.support import ROC, define, verdict_of

AREA = "auc_trapezoid"


def said(body, name=AREA, parameters="fpr, tpr"):
    verdict = verdict_of(name, define(name, f"def {name}({parameters}):\n    {body}"))
    return verdict.status, verdict.mistake, verdict.message


@pytest.mark.parametrize(
    ("body", "status", "mistake", "words"),
    [
        ("pass", "not_attempted", "", "Write your answer"),
        ("raise NotImplementedError", "not_attempted", "", "Write your answer"),
        ("fpr + tpr", "wrong", "no_return", "returns `None`"),
        ("print(fpr @ tpr)", "wrong", "prints_instead", "prints"),
        ("return fpr * tpr", "wrong", "wrong_shape", "a single number, got a sequence of length 3"),
        ("return fpr.area(tpr)", "error", "", "Your line `return fpr.area(tpr)` raised `Attrib"),
        ("return np.linalg.inv(fpr + tpr)", "error", "", "Your line `return np.linalg.inv("),
        ("return input(fpr + tpr)", "error", "", "input()"),
        ("exit(fpr + tpr)", "error", "", "SystemExit"),
        ("return iter(float, len(fpr + tpr))", "wrong", "wrong_shape", "endless"),
        ("return 0.123 * tpr[1]", "wrong", "unused_argument", "never uses `fpr`"),
        ("return round(np.diff(fpr) @ (tpr[1:] + tpr[:-1]) / 2, 2)", "wrong", "rounded", "round"),
        ("return np.sin(fpr @ tpr)", "wrong", "", "not a mistake that the checker knows"),
        (
            "tpr /= 2; return np.diff(fpr) @ (tpr[1:] + tpr[:-1])",
            "wrong",
            "changes_input",
            "changes its input `tpr`",
        ),
    ],
)
def test_plain_messages_about_the_learners_own_code(body, status, mistake, words):
    got_status, got_mistake, message = said(body)
    assert (got_status, got_mistake) == (status, mistake)
    assert words in message and "course_utils" not in message


def test_an_endless_loop_is_broken_into(monkeypatch):
    chapter = chapters()[ROC]
    monkeypatch.setattr(chapter.tasks[AREA], "seconds", 0.1)
    answer = define(
        AREA, f"def {AREA}(f, t):\n  while True:\n    try: f[9]\n    except Exception: f"
    )
    assert verdict_in({AREA: answer}, chapter, AREA).status == "timeout"


@pytest.mark.parametrize(
    ("answer", "status"),
    [("b", "passed"), (" (B) ", "passed"), ("a", "wrong"), ("ab", "wrong"), (2, "wrong")],
)
def test_a_letter_however_it_is_written(answer, status):
    assert verdict_of("q_auc_meaning", answer).status == status


def test_check_never_raises_and_leaves_the_notebook_alone(capsys):
    np.random.seed(7)
    expected = np.random.RandomState(7).rand()
    exec('check("roc_pionts"); check(None); check("roc_points")', {"check": check})
    exec('check("roc_points")', {"check": check, "roc_points": [1]})
    check(chapters()[ROC].references[AREA])
    out = capsys.readouterr().out
    assert out.count("No exercise has that name") == 2 and '`"roc_points"`' in out
    assert "not defined yet" in out and "not a function" in out and f"{AREA}: passed" in out
    assert np.random.rand() == expected


def test_hints_come_one_at_a_time_and_solutions_are_explained(capsys):
    hint("roc_points")
    assert "Hint 2" not in capsys.readouterr().out
    hint("roc_points")
    solution("roc_points")
    out = capsys.readouterr().out
    assert "Hint 1 of 3" in out and "Hint 2 of 3" in out and "Hint 3" not in out
    assert "def roc_points" in out and "running sums" in out


def test_progress_in_a_chapter(capsys):
    exec("progress()", {"progress": progress, "q_auc_meaning": "b"})
    assert "1 of 13 points" in capsys.readouterr().out


def test_a_notebook_loads_neither_the_grader_nor_the_build():
    code = "import sys; from course_utils import *; check('roc_points'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "course_utils.learner" in loaded
    assert "course_tools" not in loaded
