"""Whose work each file is. Nothing is marked here, so a notebook is just its owner's name."""

import json
import os
import tempfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_tools.grading import files
from course_tools.grading.pages import page_names
from course_tools.grading.roster import beside, find_students
from course_utils.errors import CourseError
from tests.grading.downloads import LAYOUTS, NAMES, PACKINGS
from tests.grading.support import FILE, handed_in, write, zipped
from tests.support import ROC


def by(who, code="def rates_at(y, s, t): ..."):
    return json.dumps({"cells": [{"cell_type": "code", "source": f"{code}  # {who}"}]}).encode()


def authors(folder, names, *paths, **options):
    """Each of `names` is written with its owner after a colon. Returns whose work each row has."""
    write(folder, {name.split(":")[0]: by(name.split(":")[1]) for name in names})
    paths = [found for path in paths for found in sorted(folder.glob(path))] or [folder]
    return {
        student: "+".join(sorted({work.decode().split("# ")[1][:-4] for work in works}))
        for student, works in handed_in(*paths, **options).items()
    }


@settings(max_examples=120)
@given(NAMES, st.sampled_from(LAYOUTS), st.sampled_from(PACKINGS), st.randoms())
def test_students_in_are_rows_out_each_with_their_own_work(names, layout, pack, rng):
    works = [by(number) for number in range(len(names))]
    with tempfile.TemporaryDirectory() as folder:
        found = handed_in(*pack(Path(folder), layout(names, works, rng)))
    assert sorted(found.values()) == sorted([work] for work in works)


RECOGNISED = {
    "numbers that Canvas would not repeat": (
        ["hw_6_1_Ann.ipynb:a", "hw_6_1_Bob.ipynb:b"],
        [],
        {"hw_6_1_Ann": "a", "hw_6_1_Bob": "b"},
    ),
    "dates": (
        ["ann_2025_10_14.ipynb:a", "bob_2024_11_3_hw.ipynb:b"],
        [],
        {"ann_2025_10_14": "a", "bob_2024_11_3_hw": "b"},
    ),
    "student numbers that start as a version does": (
        ["all/V0081/hw.ipynb:a", "all/V0082/hw.ipynb:b"],
        [],
        {"V0081": "a", "V0082": "b"},
    ),
    "numbers after a version's word": (
        ["all/final1041.ipynb:a", "all/final1042.ipynb:b"],
        [],
        {"final1041": "a", "final1042": "b"},
    ),
    "nbgrader, once it has graded": (
        [
            f"{step}/{who}/ps1/hw.ipynb:{who}"
            for step in ("submitted", "autograded")
            for who in "ab"
        ],
        [],
        {"a": "a", "b": "b"},
    ),
    "a path each": (["c/ada/hw6.ipynb:a", "c/bob/hw6.ipynb:b"], ["c/*"], {"ada": "a", "bob": "b"}),
    "a file each": (["ada/hw.ipynb:a", "bob/hw.ipynb:b"], ["*/hw.ipynb"], {"ada": "a", "bob": "b"}),
    "work folders": (
        [f"c/ada/work/{FILE}:a", f"c/bob/work/{FILE}:b"],
        ["c/*/work"],
        {"ada": "a", "bob": "b"},
    ),
    "folders and files among the paths": (
        ["ada/hw.ipynb:a", "bob/draft.ipynb:b", "bob/final.ipynb:b", "cy.ipynb:c"],
        ["*"],
        {"ada": "a", "bob": "b", "cy": "c"},
    ),
    "namesakes among the paths": (
        ["A/Li/hw.ipynb:a", "B/Li/hw.ipynb:b", "B/Cy/hw.ipynb:c"],
        ["*/*"],
        {"A/Li": "a", "B/Li": "b", "Cy": "c"},
    ),
    "sections": (
        ["A/ada/hw.ipynb:a", "A/bo/hw.ipynb:b", "B/cy/hw.ipynb:c"],
        ["*"],
        {"ada": "a", "bo": "b", "cy": "c"},
    ),
    "nbgrader's course folder": (
        ["source/ps1/p.ipynb:x", "submitted/ada/ps1/p.ipynb:a", "submitted/bo/ps1/p.ipynb:b"],
        [],
        {"ada": "a", "bo": "b"},
    ),
    "a class of one": (["ada/week6/hw.ipynb:a"], [], {"ada": "a"}),
    "one student's versions": (["ada/draft.ipynb:a", "ada/final.ipynb:a"], [], {"ada": "a"}),
    "one student's folder": (
        [f"work/{FILE}:a", f"work/{ROC} (1).ipynb:a", "work/Untitled.ipynb:a"],
        ["work"],
        {"work": "a"},
    ),
    "a name that starts with a full stop": (
        [". Sukarno_7_assignsubmission_file/hw.ipynb:a"],
        [],
        {". Sukarno": "a"},
    ),
    "a Canvas group, and a file that starts with a number": (
        ["team_1_101_9001_hw.ipynb:a", "bo_102_9002_41047001_hw.ipynb:b", "cy_103_9003_a.ipynb:c"],
        [],
        {"team_1": "a", "bo": "b", "cy": "c"},
    ),
    "Canvas groups alone": (
        ["team_1_101_9001_hw.ipynb:a", "team_2_LATE_102_9002_hw.ipynb:b"],
        [],
        {"team_1": "a", "team_2": "b"},
    ),
    "anonymous Canvas": (
        [
            "anon_Xy3kQ_9001_a.ipynb:a",
            "LATE_anon_Xy3kQ_9002_b.ipynb:a",
            "anon_12345_9003_a.ipynb:b",
        ],
        [],
        {"anon_Xy3kQ": "a", "anon_12345": "b"},
    ),
    "a link on Canvas": (
        ["ada_101_link.html:a", "bo_LATE_102_text.html:b", "cy_103_9003_hw.ipynb:c"],
        [],
        {"ada": "a", "bo": "b", "cy": "c"},
    ),
    "data that is named like Canvas's files": (
        [f"work/{FILE}:a", "work/fold_1_2_x.csv:a", "work/run_3_4_y.csv:a"],
        ["work"],
        {"work": "a"},
    ),
    "one student's many copies": (
        [*(f"ada/hw {n}.ipynb:a" for n in range(9)), "bo/hw.ipynb:b"],
        [],
        {"ada": "a", "bo": "b"},
    ),
    "the chapter beside a renamed copy": (
        [f"ada/{FILE}:a", "ada/mine.ipynb:a", "bob/bob 6.ipynb:b", "bob/hw.ipynb:b"]
        + ["cy/old/hw.ipynb:c", "cy/week6/hw.ipynb:c"],
        [],
        {"ada": "a", "bob": "b", "cy": "c"},
    ),
    "names that differ little": (
        ["x/Li Wei.ipynb:a", "x/li_wei.ipynb:b"],
        [],
        {"Li Wei": "a", "li_wei": "b"},
    ),
    "two late copies": (
        ["c/ada/hw.ipynb:a", "c/bo/hw.ipynb:b", "late/bo/x.ipynb:x", "late/bo/y.ipynb:y"],
        ["c", "late"],
        {"ada": "a", "bo": "b+x+y"},
    ),
    "a late folder": (
        ["c/ada/hw.ipynb:a", "c/bo/hw.ipynb:b", "late/Ada/hw.ipynb:x", "late/cy.ipynb:c"],
        ["c", "late"],
        {"ada": "a+x", "bo": "b", "cy": "c"},
    ),
}


@pytest.mark.parametrize("case", RECOGNISED)
def test_layouts(tmp_path, case):
    names, paths, expected = RECOGNISED[case]
    assert authors(tmp_path, names, *paths) == expected


SHARED_DRIVE = [f"{FILE}:a", f"{ROC} (1).ipynb:b", f"{ROC}(2).ipynb:c"]
SECTIONS = ["A/Li Wei/hw.ipynb:a", "A/bo/hw.ipynb:b", "B/Li Wei/hw.ipynb:c", "B/di/hw.ipynb:d"]
AMBIGUOUS = {
    "a shared drive": (SHARED_DRIVE, [], "Nothing says whose.*--layout files", "files", 3),
    "a wrapped shared drive": ([f"x/{n}" for n in SHARED_DRIVE], [], "Nothing says", "files", 3),
    "one student's downloads": (SHARED_DRIVE, [], "--layout paths", "paths", 1),
    "namesakes in two sections": (SECTIONS, ["*"], "work named Li Wei.*--late", "paths", 2),
    "sections in one folder": (SECTIONS, [], "several students: A, B", "folders", 2),
    "names that begin alike": (
        ["hw_6_1_Ann.ipynb:a", "hw_6_2_Bob.ipynb:b", "lab_7_3_Cy.ipynb:c"],
        [],
        "look like Canvas's",
        "files",
        3,
    ),
    "a class beside the course's folders": (
        ["course_utils/x.py:x", "ada/hw.ipynb:a", "bo/hw.ipynb:b"],
        [],
        "several people's work: ada, bo",
        "paths",
        1,
    ),
    "a small class beside the instructor's own notebook": (
        ["all/al.ipynb:a", "all/bo.ipynb:b", "all/cy.ipynb:c", "key.ipynb:k"],
        [],
        "several students: all",
        "folders",
        2,
    ),
    "a class among students": (
        ["a/hw.ipynb:a", "b/hw.ipynb:b", "c/di.ipynb:d", "c/ed.ipynb:e"],
        ["*"],
        "seem to hold several",
        "paths",
        3,
    ),
}


@pytest.mark.parametrize("case", AMBIGUOUS)
def test_an_ambiguous_layout_stops_and_the_way_on_works(tmp_path, case):
    names, paths, message, layout, rows = AMBIGUOUS[case]
    with pytest.raises(CourseError, match=message):
        authors(tmp_path, names, *paths)
    assert len(authors(tmp_path, names, *paths, layout=layout)) == rows


def test_late_work_for_one_of_two_namesakes_needs_the_id(tmp_path):
    names = ["c/li_1_11_hw.ipynb:a", "c/li_2_12_hw.ipynb:b", "late/li (2)/hw.ipynb:x"]
    assert authors(tmp_path, names, "c", "late") == {"li (1)": "a", "li (2)": "b+x"}
    with pytest.raises(CourseError, match=r"Rename it 'li \(1\)' or 'li \(2\)'"):
        authors(tmp_path, ["late/li/hw.ipynb:y"], "c", "late")


def test_late_work_that_lies_among_the_rest_is_no_student(tmp_path):
    names = ["ann/hw.ipynb:a", "bo/hw.ipynb:b", "cy/hw.ipynb:c", "late/bo/hw.ipynb:x"]
    assert authors(tmp_path, names, late=[tmp_path / "late"]) == dict(ann="a", bo="b+x", cy="c")
    with pytest.raises(CourseError, match="late in .* Give its path with --late"):
        handed_in(tmp_path)


def test_a_folder_for_each_week_is_not_a_student_for_each_week(tmp_path):
    weeks = {"week1": "def split_indices(): ...", "week6": "def rates_at(): ..."}
    write(tmp_path, {f"{w}/{who}.ipynb": by(who, weeks[w]) for w in weeks for who in ("al", "bo")})
    with pytest.raises(CourseError, match="several students: week1, week6"):
        handed_in(tmp_path)


def test_a_zip_that_was_extracted_where_it_lies_is_no_student(tmp_path):
    contents = {"ada_1_11_hw.ipynb": by("a"), "bo_2_12_hw.ipynb": by("b")}
    write(tmp_path, contents | {"submissions.zip": zipped(contents)})
    assert handed_in(tmp_path) == {"ada": [by("a")], "bo": [by("b")]}


@pytest.mark.parametrize("name", ["{0}.ipynb", "{0}/hw.ipynb", "{0}_{1}_9{1}_hw.ipynb"])
def test_a_zip_beside_the_folder_that_it_was_extracted_to(tmp_path, name):
    contents = {name.format(who, 101 + n): by(who) for n, who in enumerate(["ada", "bo"])}
    write(tmp_path / "week6", contents)
    write(tmp_path, {"week6.zip": zipped(contents)})
    assert handed_in(tmp_path) == {"ada": [by("ada")], "bo": [by("bo")]}


@pytest.mark.parametrize("ending", [".zip", "/submissions.zip"])
def test_two_downloads_in_one_folder_are_not_two_students(tmp_path, ending):
    first = zipped({"ada_1_11_hw.ipynb": by("a"), "bo_2_12_hw.ipynb": by("b")})
    second = zipped({"cy_3_13_hw.ipynb": by("c"), "di_4_14_hw.ipynb": by("d")})
    write(tmp_path, {f"A{ending}": first, f"B{ending}": second})
    with pytest.raises(CourseError, match="several students: A.*, B"):
        handed_in(tmp_path)
    assert list(handed_in(*sorted(tmp_path.iterdir()))) == ["ada", "bo", "cy", "di"]


def test_names_in_cp950(tmp_path):
    """The second byte of 許 is a backslash."""
    content = zipped({"AAAAAA/hw.ipynb": by("a"), "BBBBBB/hw.ipynb": by("b")})
    for stand_in, name in (b"AAAAAA", "許功蓋"), (b"BBBBBB", "許小明"):
        content = content.replace(stand_in, name.encode("cp950"))
    write(tmp_path, {"class.zip": content})
    with pytest.raises(CourseError, match="not UTF-8.*--encoding cp950"):
        handed_in(tmp_path / "class.zip")
    found = handed_in(tmp_path / "class.zip", encoding="cp950")
    assert found == {"許功蓋": [by("a")], "許小明": [by("b")]}


def test_projects_of_their_own_are_found_as_chapters_are(tmp_path):
    project = by("x", "import helper")
    contents = {"all/ann.ipynb": project, "all/bob.py": b"x = 1", "all/helper.py": b"y = 2"}
    contents["all/cy.ipynb"] = by("c", "z = 3")
    found = handed_in(write(tmp_path, contents))
    assert found == {"ann": [b"y = 2", project], "bob": [b"x = 1"], "cy": [by("c", "z = 3")]}


def folders_of(path):
    with ExitStack() as stack:
        [student] = find_students([path], stack).students
        own, _ = student.unpacked(stack)
        return [
            {name: read() for name, read in beside(file, own).items() if "ipynb" not in name}
            for file in own
            if file.suffix == ".ipynb"
        ]


@pytest.mark.parametrize(
    "prefix",
    [
        "ada_101_90{}_",
        "Ada L_31_assignsubmission_file_",
        "Ada L_31_assignsubmission_file_/",
        "Week_6_a_l_attempt_2027-01-02-09-00-00_",
        "7-9 - Ada L - Sep 24, 2024 926 PM - ",
    ],
)
def test_modules_and_data_get_their_real_names(tmp_path, prefix):
    contents = {"hw.ipynb": by("a"), "my_helper.py": b"code", "2025_weights.csv": b"data"}
    write(
        tmp_path, {prefix.format(10 + n) + name: contents[name] for n, name in enumerate(contents)}
    )
    assert folders_of(tmp_path) == [{"my_helper.py": b"code", "2025_weights.csv": b"data"}]


def test_a_module_that_canvas_numbered_has_its_first_name_too(tmp_path):
    write(tmp_path, {"ada_1_11_hw.ipynb": by("a"), "ada_1_12_helper-1.py": b"code"})
    assert folders_of(tmp_path)[0]["helper.py"] == b"code"


def test_each_attempt_has_its_own_module_and_can_look_upwards(tmp_path):
    for day in 1, 2:
        own = {"work/hw.ipynb": by("a"), "work/helper.py": b"%d" % day, "data/x.csv": b"x"}
        write(tmp_path, {f"W_ada_attempt_2027-01-0{day}-09-00-00_all.zip": zipped(own)})
    found = [(folder["helper.py"], folder["../data/x.csv"]) for folder in folders_of(tmp_path)]
    assert found == [(b"1", b"x"), (b"2", b"x")]


def test_a_notebook_given_alone_gets_only_the_files_that_it_names(tmp_path):
    contents = {"hw.ipynb": by("a", "import helper"), "helper.py": b"open('w.csv')", "w.csv": b"1"}
    write(tmp_path, contents | {"grades.csv": b"private"})
    assert folders_of(tmp_path / "hw.ipynb") == [{"helper.py": b"open('w.csv')", "w.csv": b"1"}]


def test_a_link_in_a_students_own_folder_is_not_followed(tmp_path):
    write(tmp_path, {f"ada/{FILE}": by("a"), "key.json": b"private"})
    (tmp_path / "ada" / "data.json").symlink_to("../key.json")
    with pytest.raises(CourseError, match="a link"):
        folders_of(tmp_path / "ada")


def test_a_page_never_changes_owner():
    names = ["Li_Wei", "Li Wei", "Li/Wei", "Li?Wei", "สมศักดิ์", "अनीता", "nul", "..", "x" * 300]
    together = page_names(names)
    assert all(page_names([name])[name] == together[name] for name in names)
    assert len(set(together.values())) == len(names)
    assert [together[name] for name in names[4:6]] == ["สมศักดิ์.html", "अनीता.html"]
    assert len({page.casefold() for page in page_names(["ada", "Ada"]).values()}) == 2


def test_a_zip_past_its_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_OWN_ZIP", 10**6)
    write(tmp_path, {"ada/a.zip": zipped({"hw.ipynb": b" " * 10**7}), "bo/hw.ipynb": by("b")})
    with ExitStack() as stack:
        ada, _ = find_students([tmp_path], stack).students
        assert [*ada.unpacked(stack)[1].values()] == [
            "the zip unpacks to more than the limit of 1 MB"
        ]
    monkeypatch.setattr(files, "MOST_FILES", 1)
    write(tmp_path, {"class.zip": zipped({"a.ipynb": b"", "b.ipynb": b""})})
    with pytest.raises(CourseError, match="limit of 1 files"):
        handed_in(tmp_path / "class.zip")


@pytest.mark.slow
@pytest.mark.parametrize("megabytes", [70, 490])
def test_a_students_large_zip_is_read(tmp_path, megabytes):
    noise = os.urandom(10**6)
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as outer:
        outer.writestr("bo_2_12_hw.ipynb", by("b"))
        with outer.open("ada_1_11_all.zip", "w") as stream, zipfile.ZipFile(stream, "w") as inner:
            inner.writestr("hw.ipynb", by("a"))
            inner.writestr("film.mp4", noise * megabytes)
    with ExitStack() as stack:
        ada, _ = find_students([tmp_path / "class.zip"], stack).students
        assert [file.read() for file in ada.unpacked(stack)[0] if file.is_code] == [by("a")]
