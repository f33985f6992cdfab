"""Points and comments that a person gives."""

import pytest

from course_tools.grading.adjustments import HEADER, read_adjustments
from course_tools.grading.platforms import Owner
from course_tools.grading.roster import Student
from course_utils.errors import CourseError
from tests.grading.support import ONE_POINT, WRITTEN, Graded, only
from tests.support import table

ANSWER = f'{WRITTEN} = """Because <b>ties</b> have no order."""'


@pytest.mark.confined
def test_an_adjustment_reaches_every_output_and_survives(tmp_path):
    graded = Graded(tmp_path, {"ada_1_11_a.ipynb": ONE_POINT, "bo_2_12_a.ipynb": ONE_POINT})
    assert table(graded.out / "adjustments.csv") == []
    graded.adjust(
        ["ada", "roc_points", 1.5, "Seen on paper <i>."],
        ["ada", "", -0.25, "A day late."],
        ["ada", "q_auc_meaning", "", "Well argued."],
    )
    written = (graded.out / "adjustments.csv").read_bytes()
    assert graded.again().again().totals == {"ada": "2.25", "bo": "1"}
    assert (graded.out / "adjustments.csv").read_bytes() == written
    assert sum(float(row["points"]) for row in graded.results if row["student"] == "ada") == 2.25
    assert table(graded.out / "canvas.csv")[0]["Honest Evaluation"] == "2.25"
    assert "| ada | 2.25 of 13 |" in (graded.out / "summary.md").read_text("utf-8")
    assert "ada 2.25" in graded.text("report.html")
    assert "ada 1.5/3, adjusted" in graded.text("review.html")
    page = graded.text("feedback/ada.html")
    for text in "In all: 2.25 of 13", "Seen on paper <i>.", "A day late.", "Well argued.":
        assert text in page
    assert b"A day late." in graded.feedback_zip()["ada_1_11_a.ipynb"]
    assert "rows for roc_points" in " ".join(graded.again(weights={"roc_points": 0}).said)


@pytest.mark.confined
def test_a_written_answer_counts_once_it_has_weight_and_a_mark(tmp_path):
    contents = {"ada/a.ipynb": only(q_auc_meaning="", **{WRITTEN: ANSWER}), "bo/a.ipynb": ONE_POINT}
    graded = Graded(tmp_path, contents)
    assert graded.totals == {"ada": "1", "bo": "1"}
    assert WRITTEN not in {row["exercise"] for row in graded.results}
    review = graded.text("review.html")
    assert (
        review.index("Model answer")
        < review.index("Because <b>ties</b>")
        < review.index("rates_at")
    )
    assert graded.again(weights={WRITTEN: 3}).totals == {"ada": "", "bo": "1"}
    assert "no total yet" in graded.text("feedback/ada.html")
    graded.adjust(["ada", WRITTEN, 2, "Say why."]).again(weights={WRITTEN: 3})
    assert (graded.totals["ada"], graded.gradebook["ada"]["max_points"]) == ("3", "16")
    assert "Your marker gave 2 of 3 points." in graded.text("feedback/ada.html")


@pytest.mark.confined
def test_work_that_could_not_be_read_can_be_marked_by_hand(tmp_path):
    graded = Graded(tmp_path, {"ada/a.pdf": b"%PDF", "bo/a.ipynb": ONE_POINT})
    *rows, last = [["ada", row["exercise"], 1] for row in graded.results]
    assert graded.adjust(*rows).again().totals["ada"] == ""
    assert graded.adjust(last).again().totals["ada"] == "7"


STUDENTS = [
    Student("Zoë", Owner("Zoë"), group="Team A", aliases={"zoe@example.org"}),
    Student("007", Owner("007"), group="Team A"),
    Student("Li (1)", Owner("Li", "canvas", "1")),
    Student("Li (2)", Owner("Li", "canvas", "2")),
]
TOP = ",".join(HEADER) + "\n"


def maximum(exercise):
    return 2 if exercise else 0


def read(tmp_path, content, **options):
    (file := tmp_path / "a.csv").write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    return {
        (student.name, exercise): (change.points, *change.comments)
        for student, changes in read_adjustments(file, STUDENTS, maximum, **options).items()
        for exercise, change in changes.items()
    }


@pytest.mark.parametrize(
    "content",
    [
        TOP + 'Zoë,rates_at,1.5,"Good, mostly"\n',
        TOP + "Zoë\trates_at,1.5,Good, mostly",
        "\ufeffStudent;Exercise;Points;Comment\r\n;;;\r\n zoë ;RATES_AT;1,50;Good, mostly\r\n",
        "Week 6\n\npoints\tcomment\tstudent\texercise\tby\n"
        "1.5\tGood, mostly\tZoe\u0308\trates_at\tme\n",
        (TOP + 'zoe@example.org,rates_at,1.5,"Good, mostly"\n').encode("utf-16"),
    ],
)
def test_it_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == {("Zoë", "rates_at"): (1.5, "Good, mostly")}


def test_a_members_own_row_outranks_the_groups_and_totals_add_up(tmp_path):
    found = read(tmp_path, TOP + "7,rates_at,0\nTeam A,rates_at,2\nZoë,,1\nTeam A,,-3\n")
    assert found == {
        ("007", "rates_at"): (0,),
        ("Zoë", "rates_at"): (2,),
        ("Zoë", ""): (-2,),
        ("007", ""): (-3,),
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TOP + "Zoey,rates_at,1", "row 2: there is no student Zoey. Did you mean Zoë"),
        (TOP + "Zoë,rate_at,1", "Did you mean rates_at"),
        (TOP + "Li,rates_at,1", r"could be Li \(1\) or Li \(2\)"),
        (TOP + ",rates_at,1", "names no student"),
        (TOP + "Zoë,rates_at,20", "out of 2"),
        (TOP + "Zoë,rates_at,nan", "cannot read nan"),
        (TOP + 'Zoë,,"1,000"', "cannot read 1,000"),
        (TOP + "Zoë,rates_at,1,5,Good", "too many cells"),
        (TOP + "Zoë,rates_at,1\nZoë,rates_at,2", "row 3: a row above gives 1"),
        ("Zoë,rates_at,1", "has to start with"),
        (b"PK\3\4", "workbook"),
        ((TOP + "Zoë,rates_at,1").encode("cp1252"), "row 2, is not UTF-8"),
    ],
)
def test_a_row_that_cannot_be_trusted_stops_the_run(tmp_path, content, message):
    with pytest.raises(CourseError, match=message):
        read(tmp_path, content)


def test_an_encoding_can_be_named(tmp_path):
    content = (TOP + "007,,1,很好").encode("cp950")
    assert read(tmp_path, content, encoding="cp950") == {("007", ""): (1, "很好")}
