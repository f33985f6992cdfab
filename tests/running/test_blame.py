"""What is not the student's fault is never their zero, and no student can stop the run."""

import copy

import pytest

from course_tools.running.scorecard import A_FILE, UNJUDGED
from course_utils import feedback
from course_utils.catalog import CHECKS
from course_utils.checking.exercise import Diagnosis
from course_utils.errors import CourseError
from tests.running.styles import AREA, HELPER, USES_HELPER, WRONG_HELPER, lazily
from tests.support import ROC, Notebook, mark, scorecard

RIGHT = HELPER + USES_HELPER
NEEDS = {
    "a module": "import absent as ab\n" + RIGHT.replace("np.diff", "ab.diff"),
    "a name from it": "from absent.means import middle\n" + USES_HELPER,
    "an import in the answer": RIGHT.replace("tpr):\n", "tpr):\n    import absent\n"),
    "a value made with it": "import absent\ntwo = absent.two\n" + RIGHT.replace("/ 2", "/ two"),
    "a value changed with it": "import absent\nn = [1]\nn[0] = absent.two\n"
    + RIGHT.replace("/ 2", "/ n[0]"),
    "a decorator": HELPER + "from absent import jit\n@jit\n" + USES_HELPER,
    "a helper that imports it": "from helper import middle\n" + USES_HELPER,
}
WRONG = WRONG_HELPER + USES_HELPER
DOES_NOT_NEED = {
    "a plot": "import absent\nabsent.plot(walk)\n" + WRONG,
    "a branch never taken": "import absent\n" + WRONG + " if len(fpr) else absent.plot()",
    "a misspelt name": "import absent\n" + RIGHT.replace("np.diff", "pn.diff"),
    "a module that an installed package lacks": "from sklearn.nope import middle\n" + USES_HELPER,
}


def answering(code):
    return Notebook().only(AREA).answer(AREA, code)


@pytest.mark.parametrize("case", NEEDS)
def test_an_answer_that_needs_a_missing_package_goes_to_the_instructor(runner, case):
    files = lazily({"helper.py": f"import absent\n{HELPER}".encode()})
    card = scorecard(runner, answering(NEEDS[case]), files)
    assert (card.lacking, card.faithful) == ({AREA: "absent"}, False)


@pytest.mark.parametrize("case", DOES_NOT_NEED)
def test_a_missing_package_excuses_nothing_else(runner, case):
    card = scorecard(runner, answering(DOES_NOT_NEED[case]))
    assert (card.lacking, card.passed(AREA)) == ({}, False)


def reading(name, first=""):
    return f"{first}\ntwo = float(open({name!r}).read())\n" + RIGHT.replace("/ 2", "/ two")


@pytest.mark.parametrize("first", ["", "!cp data/two.txt copy.txt"])
def test_an_answer_that_needs_a_file_that_is_not_found_goes_to_the_instructor(runner, first):
    card = scorecard(runner, answering(reading("copy.txt", first)), lazily({"data/two.txt": b"2"}))
    assert card.lacking == {AREA: A_FILE}


def test_a_file_that_is_not_found_excuses_nothing_else(runner):
    card = scorecard(runner, answering("mine = np.load('/content/mine.npy')\n" + WRONG + " + no"))
    assert (card.lacking, card.passed(AREA)) == ({}, False)


@pytest.mark.parametrize("name", ["data\\two.txt", ".\\data\\two.txt", "Data/TWO.txt"])
def test_a_file_is_found_by_a_name_that_works_on_windows(runner, name):
    card = scorecard(runner, answering(reading(name)), lazily({"data/two.txt": b"2"}))
    assert card.passed(AREA)


def test_a_missing_package_does_not_take_its_neighbour_with_it(runner):
    code = "import absent as ab, operator\n" + RIGHT.replace("/ 2", "/ operator.abs(2)")
    card = scorecard(runner, answering(code))
    assert card.passed(AREA) and not card.lacking


@pytest.fixture
def own_copy():
    """A notebook whose chapter can be spoilt."""
    notebook = answering(WRONG + " * 0 + 77.7")
    chapter = notebook.chapter = copy.copy(notebook.chapter)
    chapter.tasks = chapter.tasks | {AREA: copy.copy(chapter.tasks[AREA])}
    return notebook


def add_symptom(notebook, body):
    function = eval(compile(f"lambda yours, expected: {body}", str(CHECKS / "mine.py"), "eval"))
    notebook.chapter.tasks[AREA].symptoms = [Diagnosis("mine", "Mine.", "", function)]


def test_a_solution_that_raises_on_the_grading_cases_stops_the_run(runner, own_copy):
    own_copy.chapter.references = own_copy.chapter.references | {AREA: lambda fpr, tpr: {}[1]}
    with pytest.raises(CourseError, match=f"(?s){AREA}.*KeyError"):
        scorecard(runner, own_copy)


def test_a_symptom_that_raises_stops_the_run(runner, own_copy):
    add_symptom(own_copy, "{}['oops']")
    with pytest.raises(CourseError, match=f"(?s){AREA}.*oops"):
        scorecard(runner, own_copy)


def test_a_symptom_that_raises_on_one_students_result_is_left_to_a_person(runner, own_copy):
    add_symptom(own_copy, "abs(yours - 77.7) < 1e-9 and {}['oops']")
    assert mark(runner, own_copy)[0][AREA].mistake == UNJUDGED


@pytest.mark.parametrize(
    "forged",
    [
        "7",
        "{'stopped': [1]}",
        "[None] * len(cases)",
        "[{'error': '\\ud800', 'line': '', 'in_use': 0, 'lacks': '<b>'}] * len(cases)",
        "[{'result': 10**400, 'changed': [{}], 'printed': 1}] * len(cases)",
        "[{'result': 0.1, 'yours': {}, 'library': [[]]}] * len(cases)",
    ],
)
def test_nothing_that_a_worker_sends_stops_the_run(runner, forged):
    code = (
        f"import course_utils.checking.observe as o\no._run_group = lambda _, b, cases, a: {forged}"
    )
    card = scorecard(runner, answering(f"{code}\n{RIGHT}"))
    assert (card.points, card.lacking) == (0, {})
    assert UNJUDGED not in {verdict.mistake for verdict in card.verdicts}
    assert all(feedback.as_text(verdict).encode() for verdict in card.verdicts)


def test_a_failure_that_comes_from_an_earlier_answer_says_so(runner):
    by_area = f"def auc_by_pairs(y, s):\n    return {AREA}(*roc_points(y, s))"
    notebook = Notebook(ROC).answer(AREA, WRONG).answer("auc_by_pairs", by_area)
    assert mark(runner, notebook)[0]["auc_by_pairs"].through == AREA
