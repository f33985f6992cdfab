"""What the feedback pages, the review and the report show."""

import re
import shutil

import pytest

from course_tools.grading.similarity import Likeness
from course_utils.catalog import chapters
from tests.benchmarks import similarity
from tests.grading.support import FILE, ONE_POINT, RECTANGLES, RIGHT, WRITTEN, Graded, only
from tests.support import ROC, Notebook

pytestmark = pytest.mark.confined

LONG = """
def auc_by_pairs(y_true, scores):
    wins = seen = 0
    for left in range(len(scores)):
        for right in range(len(scores)):
            if y_true[left] - y_true[right] == 1:
                seen += 1  # one more pair of an ill and a well patient for the big tally
                wins += 1 if scores[left] - scores[right] > 0 else 0
    return wins / seen
"""
FAILING = "def rates_at(y, s, t):\n    return {}[{}]".format


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    twice = Notebook(solved=False).answer("auc_trapezoid", "def auc_trapezoid(f, t): return 'old'")
    chinese = Notebook(solved=False, language="zh-TW").answer("auc_trapezoid", RECTANGLES)
    chinese.cells[:] = [cell for cell in chinese.cells if "set_language" not in cell["source"]]
    through = "def roc_points(y, s):\n    return list(zip(*(rates_at(y, s, t) for t in s)))"
    contents = {
        "ada/hw.ipynb": twice.append("# mended\n" + twice.right("auc_trapezoid")).bytes(),
        "bo/hw.ipynb": only(auc_trapezoid=RECTANGLES, q_auc_meaning='q_auc_meaning = "a"'),
        "cy/hw.ipynb": only(rates_at=FAILING("{}", 1), auc_by_pairs=LONG, roc_points=through),
        "di/hw.ipynb": only(rates_at=FAILING("{}", 2), auc_by_pairs=LONG.replace("wins", "w")),
        "ed/hw.ipynb": only(auc_trapezoid="def auc_trapezium(f, t):\n    return 0.5"),
        "flo/hw.ipynb": RIGHT,
        "flo/five.ipynb": Notebook("05_metrics", solved=False).bytes(),
        "王小明/hw.ipynb": chinese.bytes(),
        "王小明/old.zip": b"PK",
    }
    return Graded(tmp_path_factory.mktemp("class"), contents)


def test_each_page_has_the_total_of_the_gradebook(graded):
    for name in "ada", "bo", "flo":
        row = graded.gradebook[name]
        assert f"In all: {row['total']} of {row['max_points']}" in graded.text(
            f"feedback/{name}.html"
        )
    assert "5. Metrics: no notebook to mark" in graded.text("feedback/bo.html")


def test_a_page_shows_the_file_cell_and_code_or_letter_that_were_marked(graded):
    page = graded.text("feedback/ada.html")
    cell = len(Notebook().cells) + 1
    assert f"From hw.ipynb, cell {cell} # mended def auc_trapezoid" in page and "'old'" not in page
    assert re.search(r"You chose \(a\): \w+", graded.text("feedback/bo.html"))


def test_a_chinese_page_is_chinese_without_its_set_up_cell(graded):
    page = (graded.out / "feedback/王小明.html").read_text("utf-8").partition("<body>")[2]
    prose = re.sub(r"(?s)<(pre|code)>.*?</\1>|<[^>]*>", " ", page)
    assert "壓縮檔" in prose and "expected" not in prose
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", prose)


def test_the_review_starts_with_what_needs_a_person(graded):
    first = graded.text("review.html").split("Similar work")[1]
    assert "The notebook has auc_trapezium" in first and "ed auc_trapezoid" in first
    assert "def auc_trapezium(f, t): return 0.5" in first
    assert "It calls rates_at, which is wrong" in first
    assert f"flo {WRITTEN}" in first


def test_the_review_puts_identical_answers_together(graded):
    review = graded.text("review.html")
    assert "bo 0/2, 王小明 0/2 def auc_trapezoid" in review
    assert review.count("np.diff(f) @ t[1:]") == 1


def test_copies_are_pointed_out_and_keep_their_marks(graded):
    review = graded.text("review.html")
    assert re.findall(r"(\w+) and (\w+) share unusual", review) == [("cy", "di")]
    assert re.findall(r"(\w+): our published solutions", review) == ["flo"]
    assert graded.totals["flo"] == "13"
    assert re.search(r"1 student, auc_by_pairs", graded.text("report.html"))


def test_the_report_says_what_to_reteach(graded):
    report = graded.text("report.html")
    assert "2 students, auc_trapezoid right_rectangles" in report
    assert re.search(r"2 students, rates_at no diagnosis.*KeyError: 1.*KeyError: 2", report)
    assert re.search(r"option_a .*AUC.* They chose \(a\) .*Reteach: “What the area means”", report)


def test_a_students_text_stays_text_and_no_solution_is_shown(tmp_path):
    nasty = "<img src=x onerror=alert(1)> | [a](http://example.com) \\ud800"
    raising = f"def rates_at(y, s, t):\n  raise OSError('{nasty}')"
    answers = {
        "roc_points": "def roc_points(y, s):\n  return y, s",
        WRITTEN: f"{WRITTEN} = '{nasty}'",
    }
    graded = Graded(
        tmp_path, {f"=1+<b>/{FILE}": only(rates_at=raising, q_auc_meaning="", **answers)}
    )
    assert graded.totals == {"'=1+<b>": "1"}
    for page in graded.out.rglob("*.html"):
        text = page.read_text("utf-8")
        assert "<img" not in text and "1+<b>" not in text and "1+&lt;b&gt;" in text
        assert "last_of_its_score" not in text
    assert "'=1+<b> w_" in graded.text("review.html")  # the row to paste into a spreadsheet
    summary = (graded.out / "summary.md").read_text("utf-8")
    assert r"\<img src\=x" in summary and r"\| \[a\]" in summary


def test_a_student_with_nothing_to_read_gets_the_language_of_the_class(tmp_path):
    graded = Graded(
        tmp_path, {"ada/a.ipynb": only("zh-TW", q_auc_meaning=""), "bo/a.ipynb": ONE_POINT[:9]}
    )
    assert "無法讀取" in graded.text("feedback/bo.html")


def test_what_most_of_the_class_shares_is_not_unusual():
    likeness = Likeness()
    likeness.add(chapters()[ROC], "auc_by_pairs", dict.fromkeys(range(10), LONG))
    assert likeness.pairs() == []


@pytest.mark.slow
def test_answers_that_were_written_apart_raise_few_alarms():
    counts = similarity.measure(similarity.answers_in(similarity.STORED, ["right"]), rounds=3)
    assert counts["false_pairs"] <= counts["honest_pairs"] / 500
    assert counts["copiers_found"] >= 0.9 * counts["copiers"]


@pytest.mark.browser
def test_no_page_overflows_a_phone(graded):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])))
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 360, "height": 700})
        for file in graded.out.rglob("*.html"):
            page.goto(file.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, file
