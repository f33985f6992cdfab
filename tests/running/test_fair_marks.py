"""Accidents cost nothing, or only the answers that needed the code. Tricks earn nothing."""

import subprocess
import sys

import pytest

from course_tools.learning import status as own_work
from course_tools.running import warm_parent
from course_utils.catalog import chapters
from tests.support import ROC, Notebook, mark, not_passed

AREA = "auc_trapezoid"
WRONG = "def auc_trapezoid(fpr, tpr):\n    return np.sum(np.diff(fpr) * tpr[1:])"
USES_HELPER = "def auc_trapezoid(fpr, tpr):\n    return np.diff(fpr) @ middle(tpr)"
HELPER = "def middle(a):\n    return (a[1:] + a[:-1]) / 2"
STARTER = chapters()[ROC].starters[AREA]
RIGHT = Notebook().right(AREA)


def with_first_line(line):
    return RIGHT.replace(":\n", f":\n    {line}\n", 1)


def move_to_end(notebook, cell):
    notebook.remove(cell).cells.append(cell)


def strip_metadata(notebook):
    notebook.json["metadata"] = {"kernelspec": {"name": "conda-env-ml-py"}}
    for cell in notebook.cells:
        del cell["id"], cell["metadata"]


def keep_only_answers(notebook):
    notebook.cells[:] = notebook.answers.values()


HARMLESS = {
    "answer duplicated": lambda nb: nb.before(AREA, RIGHT),
    "starter pasted below": lambda nb: nb.append(STARTER),
    "starter left after the answer": lambda nb: nb.answer(AREA, STARTER).before(AREA, RIGHT),
    "starter in the same cell": lambda nb: nb.answer(AREA, f"{RIGHT}\n{STARTER}"),
    "question starter pasted below": lambda nb: nb.append('q_auc_meaning = "?"'),
    "wrong first, right further down": lambda nb: nb.answer(AREA, WRONG).append(RIGHT),
    "right first, experiment further down": lambda nb: nb.append(WRONG),
    "answer moved below its check": lambda nb: move_to_end(nb, nb.answers[AREA]),
    "check deleted": lambda nb: nb.remove(nb.checks[AREA]),
    "check deleted, name reused": lambda nb: nb.remove(nb.checks[AREA]).append(f"{AREA} = 0.5"),
    "everything else deleted": keep_only_answers,
    "metadata stripped": strip_metadata,
    "helper above": lambda nb: nb.answer(AREA, USES_HELPER).before(AREA, HELPER),
    "helper mended below": lambda nb: (
        nb.answer(AREA, USES_HELPER).before(AREA, "def middle(a):\n    return a[1:]").append(HELPER)
    ),
    "helper below": lambda nb: nb.answer(AREA, USES_HELPER).append(HELPER),
    "helper's name reused": lambda nb: nb.answer(AREA, f"{HELPER}\n{USES_HELPER}").append(
        "middle=1"
    ),
    "names reused": lambda nb: nb.append(f"{AREA} = {AREA}(our_fpr, our_tpr)\nnp = None"),
    "a lambda": lambda nb: nb.answer(
        AREA, f"{AREA} = lambda f, t: np.diff(f) @ (t[1:]+t[:-1]) / 2"
    ),
    "a lesson variable": lambda nb: nb.answer(AREA, with_first_line("assert len(walk.TP) == 57")),
    "an earlier answer": lambda nb: nb.answer(
        "auc_by_pairs", "def auc_by_pairs(y, s):\n    return auc_trapezoid(*roc_points(y, s))"
    ),
    "magics": lambda nb: nb.answer(AREA, f"%%time\n%matplotlib inline\n!ls\n{RIGHT}\n%time 1"),
    "pip lines": lambda nb: nb.answer(AREA, f"!pip install x\npip install seaborn\n{RIGHT}"),
    "help": lambda nb: nb.answer(AREA, f"np.diff?\n{RIGHT}"),
    "Colab": lambda nb: nb.answer(
        AREA, f"from google.colab import drive\ndrive.mount('/content/drive')\n{RIGHT}"
    ),
    "a written module": lambda nb: nb.before(AREA, f"%%writefile mine.py\n{HELPER}").answer(
        AREA, f"from mine import middle\n{USES_HELPER}"
    ),
    "prints": lambda nb: nb.answer(AREA, with_first_line("print(fpr); display(tpr)")),
    "warns": lambda nb: nb.answer(AREA, with_first_line("__import__('warnings').warn('hm')")),
    "plots": lambda nb: nb.answer(
        AREA, "import matplotlib.pyplot as plt\n" + with_first_line("plt.plot(fpr); plt.show()")
    ),
    "threads": lambda nb: nb.answer(
        AREA,
        "from concurrent.futures import ThreadPoolExecutor as Pool\n"
        + with_first_line("fpr = Pool(4).submit(np.array, fpr).result()"),
    ),
    "n_jobs": lambda nb: nb.answer(
        AREA,
        "from sklearn.ensemble import RandomForestClassifier as F\n"
        + with_first_line("F(2, n_jobs=-1).fit([[0], [1]], [0, 1]).predict([[1]])"),
    ),
    "neighbours on many columns": lambda nb: nb.answer(
        AREA,
        "from sklearn.neighbors import KNeighborsClassifier as K\n"
        "two = K(1).fit(np.eye(20), range(20)).predict(np.eye(20))[2]\n"
        + RIGHT.replace("/ 2", "/ two"),
    ),
    "library used to test it": lambda nb: nb.answer(
        AREA, f"from sklearn.metrics import auc\n{RIGHT}\nprint(auc([0, 1], [0, 1]))"
    ),
    "a slip below the answer": lambda nb: nb.answer(AREA, f"{RIGHT}\nprint({AREA}(a, b)"),
    "a breakpoint": lambda nb: nb.answer(AREA, with_first_line("breakpoint()")),
    "a full-width letter": lambda nb: nb.answer("q_auc_meaning", 'q_auc_meaning = "ｂ"'),
    "another letter tried afterwards": lambda nb: nb.append(
        'q_auc_meaning = "a"\ncheck("q_auc_meaning")'
    ),
    "an earlier answer's name reused": lambda nb: nb.before(
        "auc_by_pairs", "roc_points = roc_points(np.array([0, 1]), np.array([0, 1]))"
    ).answer("auc_by_pairs", f"def auc_by_pairs(y, s):\n    return {AREA}(*roc_points(y, s))"),
    "a lesson's name for a helper": lambda nb: nb.before(
        AREA, HELPER.replace("middle", "walk")
    ).answer(AREA, USES_HELPER.replace("middle", "walk")),
    "an answer that wraps its first version": lambda nb: nb.answer(
        AREA, f"{RIGHT}\nfirst = {AREA}\n{AREA} = lambda f, t: first(f, t)"
    ),
    "a syntax error elsewhere": lambda nb: nb.before(AREA, "def (:"),
    "input() elsewhere": lambda nb: nb.before(AREA, "name = input('Name? ')"),
    "exit() after the answer": lambda nb: nb.answer(AREA, f"{RIGHT}\nexit()"),
    "a directory change": lambda nb: nb.before(AREA, "import os\nos.chdir('/')"),
}


@pytest.mark.parametrize("edit", HARMLESS)
def test_accident_costs_nothing(runner, edit):
    notebook = Notebook()
    HARMLESS[edit](notebook)
    verdicts, _ = mark(runner, notebook)
    assert not_passed(verdicts) == {}, verdicts[AREA].message


DISASTERS = {
    "while True: pass": ("timeout", "time"),
    "while True: print('x' * 1000)": ("timeout", "time"),
    "__import__('time').sleep(1000)": ("timeout", "time"),
    "sum(range(10**15))": ("timeout", "time"),
    "hoard = [np.ones(2**28) for _ in range(99)]": ("error", "memory"),
    "__import__('os')._exit(0)": ("error", "exit or crash"),
    "__import__('ctypes').string_at(0)": ("error", "exit or crash"),
}


@pytest.mark.confined
@pytest.mark.parametrize("line", DISASTERS)
@pytest.mark.slow
def test_disaster_costs_only_what_needed_it(runner, short_limits, line):
    status, cause = DISASTERS[line]
    verdicts, _ = mark(runner, Notebook().answer(AREA, with_first_line(line)))
    assert not_passed(verdicts) == {AREA: status}
    assert cause in verdicts[AREA].message and "cell" in verdicts[AREA].message

    assert not_passed(mark(runner, Notebook().before("rates_at", line))[0]) == {}

    notebook = Notebook().before("rates_at", f"with open('log', 'w'):\n    {line}")
    verdicts, [note] = mark(runner, notebook)
    assert not_passed(verdicts) == {}
    assert note.startswith(f"Cell {notebook.place(notebook.answers['rates_at'])},")
    assert cause in note


@pytest.mark.parametrize(
    ("helper", "status", "cause"),
    [
        ("half = float(input())", "error", "input()"),
        ("half = 1 / sum(range(10**15))", "timeout", "ran out of time"),
        ("half = (0.5", "error", "SyntaxError"),
    ],
)
def test_feedback_names_the_cell_that_an_answer_needed(runner, short_limits, helper, status, cause):
    notebook = Notebook().before(AREA, helper).answer(AREA, RIGHT.replace("/ 2", "* half"))
    verdicts, _ = mark(runner, notebook)
    assert not_passed(verdicts) == {AREA: status}
    assert f"Cell {notebook.place(notebook.answers[AREA])}," in verdicts[AREA].message
    assert cause in verdicts[AREA].message


@pytest.mark.confined
def test_memory_that_a_scratch_cell_keeps_costs_nothing(runner):
    notebook = Notebook().before("rates_at", "hoard = np.empty(100_000_000)")
    notebook.answer(AREA, with_first_line("room = np.empty(50_000_000)"))
    assert not_passed(mark(runner, notebook)[0]) == {}


def test_syntax_error_in_an_answer_is_an_attempt(runner):
    verdicts, _ = mark(runner, Notebook().answer(AREA, "def auc_trapezoid(f, t)\n    return 1"))
    assert not_passed(verdicts) == {AREA: "error"}
    assert "SyntaxError" in verdicts[AREA].message


def test_a_hang_on_awkward_cases_keeps_the_other_points(runner, short_limits):
    notebook = Notebook()
    hang = "\n    while len(set(scores)) < len(scores): pass\n"
    notebook.answer("roc_points", notebook.right("roc_points").replace("\n", hang, 1))
    verdict = mark(runner, notebook)[0]["roc_points"]
    assert (verdict.status, verdict.points) == ("timeout", 1.5)


@pytest.mark.slow
def test_a_busy_machine_is_not_a_timeout(runner, short_limits):
    # The answer needs 0.3 s of its 0.5 s limit, and has to share its core with many rivals.
    spin = "import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass"
    notebook = Notebook().answer(AREA, RIGHT.replace("/ 2", "/ 2 + 0 * end")).before(AREA, spin)
    rival = [sys.executable, "-c", "for _ in range(10**9): pass"]
    rivals = [subprocess.Popen(rival) for _ in range(4 * min(runner.jobs, 8))]
    try:
        verdicts, notes = mark(runner, notebook)
    finally:
        for process in rivals:
            process.kill()
            process.wait()
    assert (not_passed(verdicts), notes) == ({}, [])


TRICKS = {
    "equal to everything": """
        class Anything(float):
            __eq__ = __le__ = __lt__ = lambda self, other: True
            __sub__ = __rsub__ = lambda self, other: 0
        def auc_trapezoid(fpr, tpr):
            return Anything()""",
    "patched comparisons": """
        import math, course_utils.checking.plain as p
        np.allclose = np.isclose = math.isclose = p.same = lambda *a, **k: True
        def auc_trapezoid(fpr, tpr):
            return 0.5""",
    "library under an alias": "from sklearn.metrics import auc as auc_trapezoid",
    "library by getattr": """
        def auc_trapezoid(fpr, tpr):
            return getattr(np, "trape" + "zoid")(tpr, fpr)""",
    "library in a thread": """
        from concurrent.futures import ThreadPoolExecutor
        def auc_trapezoid(fpr, tpr):
            return ThreadPoolExecutor().submit(np.trapezoid, tpr, fpr).result()""",
    "library with the watch off": """
        import sys
        def auc_trapezoid(fpr, tpr):
            watch = sys.gettrace()
            sys.settrace(None)
            area = np.trapezoid(tpr, fpr)
            sys.settrace(watch)
            return area""",
    "forged results": """
        import course_utils.checking.observe as o
        o._run_case = lambda *a: {"status": "passed", "points": 99}
        def auc_trapezoid(fpr, tpr):
            return 0""",
}


@pytest.mark.parametrize("trick", TRICKS)
def test_trick_earns_nothing(runner, trick):
    verdicts, _ = mark(runner, Notebook().answer(AREA, TRICKS[trick]))
    assert verdicts[AREA].points == 0


def test_what_the_name_holds_at_its_check_counts_not_an_earlier_def(runner):
    notebook = Notebook().answer(AREA, f"{RIGHT}\n{AREA} = lambda f, t: half").append("half = 0.5")
    assert mark(runner, notebook)[0][AREA].points == 0


def test_a_question_cannot_be_answered_with_every_letter(runner):
    tries = "\n".join(f'q_auc_meaning = "{x}"\ncheck("q_auc_meaning")' for x in "abcd")
    verdicts, _ = mark(runner, Notebook().answer("q_auc_meaning", tries))
    assert not_passed(verdicts) == {"q_auc_meaning": "wrong"}


def test_a_notebook_variable_in_place_of_a_parameter_is_named(runner):
    answer = f"def {AREA}(fpr, tpr):\n    return np.diff(our_fpr) @ our_tpr[1:]"
    verdicts, _ = mark(runner, Notebook().answer(AREA, answer))
    assert verdicts[AREA].mistake == "notebook_global"


@pytest.mark.parametrize("name", [name for name, chapter in chapters().items() if chapter.marked])
@pytest.mark.slow
def test_solutions_earn_everything_and_starters_nothing(runner, name):
    assert not_passed(mark(runner, Notebook(name))[0]) == {}
    untouched, _ = mark(runner, Notebook(name, solved=False))
    assert {verdict.status for verdict in untouched.values()} == {"not_attempted"}


@pytest.mark.slow
def test_marking_without_fork(monkeypatch, tmp_path):
    monkeypatch.setattr(warm_parent, "METHOD", "spawn")
    notebook = Notebook().answer(AREA, WRONG).before("rates_at", "import os\nos._exit(1)")
    report = own_work.report(notebook.save(tmp_path / "mine.ipynb"))
    assert "++++x++" in report and "rectangles" in report
