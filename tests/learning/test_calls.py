"""`check`, `hint` and `solution` do what the learner meant, or say truly what to type."""

import re

import pytest
from matplotlib.figure import Figure

from course_tools.editions import edition_file
from course_tools.notebook import parse
from course_utils import check, hint, progress, solution
from course_utils.catalog import chapters
from course_utils.figures import play
from tests.support import ROC, define


@pytest.fixture
def run(capsys):
    """A function that runs a cell where both of chapter 6's questions are answered "b"."""

    def run(cell, **more):
        calls = {"check": check, "hint": hint, "solution": solution, "progress": progress}
        exec(cell, calls | {"q_lower_threshold": "b", "q_auc_meaning": "b"} | more)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("cell", "start"),
    [
        ("check(q_lower_threshold)", "q_lower_threshold: "),
        ("check(q_auc_meaning)", "q_auc_meaning: passed"),
        ('check("6.4")', "roc_points: not attempted"),
        ("check(6.7)", "q_auc_meaning: passed"),
        ('check("練習 6.4")', "roc_points: not attempted"),
        ("solution(q_auc_meaning)", '```python\nq_auc_meaning = "b"'),
        ('hint("Exercise 6.1")', "**Hint 1 of"),
    ],
)
def test_an_exercise_goes_by_its_answer_or_its_number(run, cell, start):
    assert run(cell).startswith(start)


@pytest.mark.parametrize("cell", ['check("b")', 'check("6.40")', "check()", "check([1, 2])"])
def test_anything_else_gets_the_names_in_this_notebook(run, cell):
    assert re.findall(r'`"(\w+)"`', run(cell)) == ["q_lower_threshold", "q_auc_meaning"]


@pytest.mark.parametrize("chapter", chapters().values(), ids=chapters())
def test_numbers_are_those_of_the_headings(chapter):
    cells = parse("edition.ipynb", edition_file(chapter).read_bytes())["cells"]
    text = "\n".join(cell["source"] for cell in cells)
    numbers = re.findall(r"^#+ (?:Exercise|Question|Written question) ([\d.]*\d)", text, re.M)
    assert numbers == [chapter.number(name) for name in chapter.starters]


@pytest.mark.parametrize(
    ("cell", "words"),
    [('check("roc_points")', "calls `rates_at`"), ("progress()", "Mend `rates_at` first")],
)
def test_an_unfinished_earlier_answer_is_named_first(run, cell, words):
    answer = define(
        "roc_points",
        f"{chapters()[ROC].starters['rates_at']}\n"
        "def roc_points(y, s):\n"
        "    return np.array([rates_at(y, s, t) for t in [np.inf, *np.unique(s)[::-1]]]).T",
    )
    assert words in run(cell, roc_points=answer, rates_at=answer.__globals__["rates_at"])


def test_a_figure_shows_its_picture_without_ipywidgets(monkeypatch):
    shown = []
    monkeypatch.setattr(play, "ipywidgets", None)
    monkeypatch.setattr(play, "display", lambda bundle, raw: shown.append(bundle))
    play.play(lambda size: Figure((size, size)), size=([1, 2], 1))
    assert [bundle["image/png"][:4] for bundle in shown] == [b"\x89PNG"]
