"""Whatever passes after Restart and Run All passes here, and the faithful run stays rare."""

import pytest

from course_tools.running import warm_parent
from course_tools.running.runner import Runner
from course_utils.catalog import chapter_with
from course_utils.learner import verdict_in
from tests.running.styles import AREA, STYLES, USES_HELPER, WRONG_HELPER, lazily
from tests.support import Notebook, define, mark, not_passed, scorecard

# These take a faithful run.
ONLY_IN_A_KERNEL = {"%run -i", "what %%capture caught", "the last output", "await"}
ONLY_IN_A_KERNEL |= {"a helper that a scratch line sets up"}
slow = pytest.mark.slow


@pytest.mark.parametrize(
    "style",
    [pytest.param(s, marks=[slow] * (s in ONLY_IN_A_KERNEL - {"%run -i"})) for s in STYLES],
)
def test_a_style_of_work_costs_nothing(runner, style):
    notebook, files = STYLES[style].made()
    card = scorecard(runner, notebook, lazily(files))
    assert card.passed(AREA), [v.message for v in card.verdicts if v.task.name == AREA]
    assert card.faithful == (style in ONLY_IN_A_KERNEL)


@pytest.mark.parametrize(
    "scratch",
    [
        "print(auc_trapezoid(our_fpr, undefined))",
        "%matplotlib inline\n!pip install seaborn\nnp.diff?",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "import matplotlib.pyplot as plt\nplt.plot(walk.TP)",
        "print('unclosed'",
        "mine = pd.read_csv('not handed in.csv')\nmine.head()",
        "%%writefile notes.txt\nTo do",
    ],
)
def test_scratch_work_that_cannot_matter_takes_no_faithful_run(runner, scratch):
    notebook = Notebook().only(AREA).answer(AREA, WRONG_HELPER + USES_HELPER).before(AREA, scratch)
    card = scorecard(runner, notebook)
    assert (card.passed(AREA), card.faithful) == (False, False)


@slow
def test_a_wrong_answer_keeps_its_diagnosis_through_a_faithful_run(runner):
    notebook, files = STYLES["%run -i"].made(WRONG_HELPER)
    verdicts, _ = mark(runner, notebook, lazily(files))
    assert not_passed(verdicts) == {AREA: "wrong"} and "rectangles" in verdicts[AREA].message


def test_a_setting_outlasts_any_number_of_slow_experiments(runner):
    notebook = Notebook().only(AREA).insert(2, "from sklearn import set_config")
    notebook.insert(3, "set_config(transform_output='pandas')")
    for number in range(4):
        notebook.before(AREA, f"sum(range(10**15 + {number}))")
    uses_it = ":\n    StandardScaler().fit_transform([[0.0]]).columns\n"
    notebook.answer(AREA, notebook.right(AREA).replace(":\n", uses_it, 1))
    assert scorecard(runner, notebook).passed(AREA)


@slow
@pytest.mark.parametrize("method", sorted({warm_parent.METHOD, "spawn"}))
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("import matplotlib.pyplot as plt; plt.plot(fpr); plt.show()", "passed"),
        ("import time; time.sleep(0.01)", "passed"),
        ("import time; time.sleep(60)", "timeout"),
    ],
)
def test_check_and_the_runner_agree_with_and_without_fork(monkeypatch, method, line, status):
    monkeypatch.setattr(warm_parent, "METHOD", method)
    monkeypatch.setattr(chapter_with(AREA).tasks[AREA], "seconds", 1 if "60" in line else 20)
    code = Notebook().right(AREA).replace(":\n", f":\n    {line}\n", 1)
    assert verdict_in({AREA: define(AREA, code)}, chapter_with(AREA), AREA).status == status

    monkeypatch.setenv("MPLBACKEND", "tkagg")  # which would wait for a window to be closed
    with Runner() as runner:
        verdicts, _ = mark(runner, Notebook().only(AREA).answer(AREA, code))
    assert verdicts[AREA].status == status
