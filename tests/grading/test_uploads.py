"""Grade sheets as each platform exports them, and the files that go back."""

import csv
import io
import zipfile

import nbformat
import pytest

from course_tools.grading.worksheet import Worksheet
from course_utils.errors import CourseError
from tests.grading.support import (
    FILE,
    ONE_POINT,
    RIGHT,
    TWO_POINTS,
    WRONG,
    Graded,
    only,
    write,
    write_sheet,
    zipped,
)
from tests.support import table

pytestmark = pytest.mark.confined

MOODLE = {
    f"Zoë Müller_31_assignsubmission_file_/{FILE}": WRONG,
    f"Bo_Li_32_assignsubmission_file/{FILE}": RIGHT,
    f"Cy_33_assignsubmission_file_{FILE}": RIGHT[:99],
}
GERMAN = "ID|Vollständiger Name|Nr|Status|Bewertung|Best|Änderbar|Kommentar".split("|")
ENGLISH = "Identifier|Full name|Status|Group|Grade|Maximum Grade|Feedback comments".split("|")


@pytest.mark.parametrize(
    ("delimiter", "encoding", "maximum", "grades"),
    [
        (",", "utf-8-sig", "100.00", ["84.62", "100.00", "", "7"]),
        (";", "cp1252", "100,00", ["84,62", "100,00", "", "7"]),
        ("\t", "utf-8", "13", ["11.00", "13.00", "", "7"]),
    ],
)
def test_moodle(tmp_path, delimiter, encoding, maximum, grades):
    people = [(31, "Zoë Müller", ""), (32, "Bo_Li", ""), (33, "Cy", ""), (34, "=Di", "7")]
    rows = [
        [f"Teilnehmer/in{n}", who, n, "ok", had, maximum, "Ja", "- gut"] for n, who, had in people
    ]
    sheet = write_sheet(tmp_path / "sheet.csv", [GERMAN, *rows], delimiter, encoding)
    graded = Graded(tmp_path, MOODLE, as_zip=True, worksheet=sheet)
    text = (graded.out / "moodle.csv").read_text(encoding.replace("-sig", "")).lstrip("\ufeff")
    first, *filled = csv.reader(text.splitlines())
    assert first == GERMAN
    assert [row[4] for row in filled] == grades
    assert (filled[0][1], filled[3][1], filled[3][7]) == ("Zoë Müller", "'=Di", "- gut")
    assert "Bo Li_32_assignsubmission_file/feedback.html" in graded.feedback_zip()


def moodle_sheet(tmp_path, people, header=ENGLISH, order=range(7)):
    rows = [
        [f"Participant {n}", who, status, group, "", 13, ""] for n, who, status, group in people
    ]
    return write_sheet(tmp_path / "sheet.csv", [[row[n] for n in order] for row in [header, *rows]])


def grades(graded, name="Full name", grade="Grade", file="moodle.csv"):
    return {row[name]: row[grade] for row in table(graded.out / file)}


TEAMS = {
    "Team A_1_assignsubmission_file/a.ipynb": TWO_POINTS,
    "Team B_2_assignsubmission_file/a.ipynb": ONE_POINT,
}


@pytest.mark.parametrize("title", ["Group", "Ryhmä"])
def test_a_moodle_groups_mark_reaches_its_members_and_nobody_else(tmp_path, title):
    people = [(1, "Ada", "", "Team B"), (2, "Bo", "", "Team C"), (3, "Cy", "", "Team A")]
    header = [title if cell == "Group" else cell for cell in ENGLISH]
    sheet = moodle_sheet(tmp_path, [*people, (4, "Di", "", "Team A")], header)
    graded = Graded(tmp_path, TEAMS, worksheet=sheet)
    assert grades(graded) == {"Ada": "1.00", "Bo": "", "Cy": "2.00", "Di": "2.00"}
    assert [name.split("_assign")[0] for name in graded.feedback_zip()] == ["Ada_1", "Cy_3", "Di_4"]
    graded.adjust(["Team A", "", 1], ["Di", "", -2]).again(worksheet=sheet)
    assert graded.totals == {"Ada": "1", "Bo": "", "Cy": "3", "Di": "1"}


def test_a_groups_id_is_never_taken_for_a_participants(tmp_path):
    with pytest.raises(CourseError, match="Nobody in"):
        Graded(tmp_path, TEAMS, worksheet=moodle_sheet(tmp_path, [(1, "Ada", "", "")]))
    graded = Graded(tmp_path, TEAMS)
    assert not (graded.out / "feedback.zip").exists()
    assert "Team A may be a group" in " ".join(graded.said)


def test_the_sheet_is_the_roster_in_any_order_and_with_any_cell(tmp_path):
    people = [(1, "Li Wei", "Submitted - 2 hours late", ""), (2, "Li Wei", "x" * 1_400_000, "")]
    sheet = moodle_sheet(tmp_path, [*people, (3, "Bo Li", "", "")], order=[5, 1, 6, 4, 0, 3, 2])
    late = write(tmp_path / "after", {"li, bo/a.ipynb": TWO_POINTS, "zed/a.ipynb": ONE_POINT})
    contents = {"Li Wei_1_assignsubmission_file/a.ipynb": ONE_POINT}
    graded = Graded(tmp_path, contents, worksheet=sheet, late=[late])
    assert list(grades(graded, "Identifier").values()) == ["1.00", "", "2.00"]
    assert graded.totals == {"Bo Li": "2", "Li Wei (1)": "1", "Li Wei (2)": "", "zed": "1"}
    assert [row["late"] for row in graded.gradebook.values()] == ["late", "late", "", "late"]
    assert "Not in the worksheet, so enter their marks yourself: zed." in graded.said
    assert "Bo Li_3_assignsubmission_file/feedback.html" in graded.feedback_zip()


def test_moodle_marked_blind(tmp_path):
    header = ["Identifier", "Status", "Grade", "Maximum Grade", "Last modified (grade)"]
    rows = [[f"Participant {n}", "Submitted", "", 26, "-"] for n in (5, 6)]
    contents = {"Participant_6_assignsubmission_file/a.ipynb": ONE_POINT}
    graded = Graded(tmp_path, contents, worksheet=write_sheet(tmp_path / "s.csv", [header, *rows]))
    assert grades(graded, "Identifier") == {"Participant 5": "", "Participant 6": "2.00"}


CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section", "Week 5 (70)", "Week 6 (71)", "Group"],
    ["    Points Possible", "", "", "", "10.00", "26.00", ""],
    ["Lovelace, Ada", "101", "ada", "A", "-1", "", "Team 1"],
    ["Li, Bo", "102", "bli", "A", "9", "", "Team 1"],
    ["Young, Cy", "103", "cy", "A", "8", "5", ""],
]


def test_canvas(tmp_path):
    options = {"worksheet": write_sheet(tmp_path / "s.csv", CANVAS), "assignment": "week 6"}
    late = write(tmp_path / "late", {"bli.ipynb": TWO_POINTS})
    graded = Graded(tmp_path, {"lovelaceada_101_9001_a.ipynb": ONE_POINT}, late=[late], **options)
    rows = [list(row.values())[4:6] for row in table(graded.out / "canvas.csv")]
    assert rows == [["10.00", "26.00"], ["-1", "2.00"], ["9", "4.00"], ["8", "5"]]
    with pytest.raises(CourseError, match='--assignment.*"Week 5", "Week 6"'):
        Worksheet(options["worksheet"])


def test_a_canvas_group_and_a_new_column(tmp_path):
    sheet = write_sheet(tmp_path / "s.csv", [row[:4] + row[6:] for row in CANVAS])
    contents = {"team_1_102_9001_a.ipynb": ONE_POINT}
    graded = Graded(tmp_path, contents, worksheet=sheet, assignment="ROC", out_of=26)
    found = grades(graded, "ID", "ROC", "canvas.csv")
    assert found == {"": "26", "101": "2.00", "102": "2.00", "103": ""}
    assert b"Feedback for Li, Bo" in graded.feedback_zip()["team_1_102_9001_a.ipynb"]
    assert "It cannot reach Lovelace, Ada" in " ".join(graded.said)


def test_blackboard_in_its_usual_utf_16(tmp_path):
    column = "Week_6 [Total Pts: 26 Score] |114592"
    header = ["Last Name", "First Name", "Username", "Total [Total Pts: up to 26 Score] |9", column]
    rows = [["L", "Ann", "s_ann", "", "Needs Grading"], ["M", "Ann", "ann2", "", ""]]
    sheet = write_sheet(tmp_path / "gc.xls", [header, *rows], "\t", "utf-16")
    contents = {"Week_6_s_ann_attempt_2027-01-02-09-00-00_a.ipynb": ONE_POINT}
    graded = Graded(tmp_path, contents, worksheet=sheet)
    assert grades(graded, "Username", column, "blackboard.csv") == {"s_ann": "2.00", "ann2": ""}


def test_brightspace_gives_a_name_that_two_share_to_neither(tmp_path):
    column = "Week 6 Points Grade <Numeric MaxPoints:26 Weight:10>"
    header = ["OrgDefinedId", "Last Name", "First Name", column, "End-of-Line Indicator"]
    people = [["#01", "Lovelace", "Ada"], ["#02", "Li", "Wei"], ["#03", "Li", "Wei"]]
    sheet = write_sheet(tmp_path / "s.csv", [header, *([*row, "", "#"] for row in people)])
    names = enumerate(["Ada Lovelace", "Wei Li"])
    contents = {f"7{n}-9 - {name} - Sep 24, 2024 926 PM/a.ipynb": ONE_POINT for n, name in names}
    graded = Graded(tmp_path, contents, worksheet=sheet)
    found = grades(graded, "OrgDefinedId", column, "brightspace.csv")
    assert found == {"#01": "2.00", "#02": "", "#03": ""}
    assert "enter their marks yourself: Wei Li (71)" in " ".join(graded.said)


def test_canvas_gets_feedback_of_the_kind_that_was_handed_in(tmp_path):
    nasty = only(rates_at="def rates_at(y, s, t):\n\n    return '$x$ <img src=x>'\n\n# ![a](b)")
    contents = {"ada_LATE_1_11_a.ipynb": nasty, "bo_2_12_all.zip": zipped({"a.ipynb": ONE_POINT})}
    returned = Graded(tmp_path, contents).feedback_zip()
    assert list(returned) == list(contents)
    notebook = nbformat.reads(returned["ada_LATE_1_11_a.ipynb"].decode(), 4)
    nbformat.validate(notebook)
    [cell] = notebook.cells
    assert "In all: 0 of 13" in cell.source
    assert not any(text in cell.source for text in ("\n", "$", "<img"))
    with zipfile.ZipFile(io.BytesIO(returned["bo_2_12_all.zip"])) as archive:
        assert b"In all: 1 of 13" in archive.read("feedback.html")


def test_a_student_named_as_the_marker_is_no_group(tmp_path):
    header = ["Marker" if cell == "Group" else cell for cell in ENGLISH]
    sheet = moodle_sheet(tmp_path, [(1, "Ada", "", "Ada"), (2, "Bo", "", "Ada")], header)
    contents = {"Ada_1_assignsubmission_file/a.ipynb": TWO_POINTS}
    assert grades(Graded(tmp_path, contents, worksheet=sheet)) == {"Ada": "2.00", "Bo": ""}


def test_a_maximum_is_never_guessed(tmp_path):
    def sheet(label, most):
        rows = [CANVAS[0], [label, "", "", "", "10", most, ""], *CANVAS[2:]]
        return Worksheet(write_sheet(tmp_path / "s.csv", rows), "Week 6")

    assert sheet("配分", "26,5").most == "26,5"
    with pytest.raises(CourseError, match="gives 1,000 as the maximum"):
        sheet("Points Possible", "1,000")


def test_late_work_does_not_go_to_the_namesake_who_was_on_time(tmp_path):
    options = {"worksheet": moodle_sheet(tmp_path, [(1, "Li Wei", "", ""), (2, "Li Wei", "", "")])}
    contents = {"Li Wei_1_assignsubmission_file/a.ipynb": ONE_POINT}
    late = write(tmp_path / "late", {"Li Wei/a.ipynb": TWO_POINTS})
    with pytest.raises(CourseError, match=r"Rename it 'Li Wei \(1\)' or 'Li Wei \(2\)'"):
        Graded(tmp_path, contents, late=[late], **options)
    (late / "Li Wei").rename(late / "Li Wei (2)")
    totals = Graded(tmp_path, contents, late=[late], **options).totals
    assert totals == {"Li Wei (1)": "1", "Li Wei (2)": "2"}


def test_late_work_of_a_group_reaches_its_members_where_the_rest_came_singly(tmp_path):
    people = [(1, "Ann", "Team B"), (2, "Bo", "Team A"), (3, "Cy", "Team A")]
    rows = [[f"Participant {n}", who, "", group, "", "13", ""] for n, who, group in people]
    sheet = write_sheet(tmp_path / "sheet.csv", [ENGLISH, *rows])
    late = write(tmp_path / "late", {"Team A/a.ipynb": TWO_POINTS})
    contents = {"Ann_1_assignsubmission_file/a.ipynb": ONE_POINT}
    graded = Graded(tmp_path, contents, worksheet=sheet, late=[late])
    assert graded.totals == {"Ann": "1", "Bo": "2", "Cy": "2"}
