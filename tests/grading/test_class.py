"""A class as platforms and students deliver it, and the marks that come out."""

import json
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_tools import notebook as reading
from course_tools.editions import NOTEBOOKS
from course_tools.grading import batch, files, submission
from course_utils.errors import CourseError
from tests.grading.downloads import LAYOUTS, NAMES, PACKINGS
from tests.grading.support import (
    FILE,
    ONE_POINT,
    RIGHT,
    SCRIPT,
    TWO_POINTS,
    UNTOUCHED,
    WRONG,
    Graded,
    only,
    write,
    zipped,
)
from tests.support import ROC, Notebook, course, table

pytestmark = pytest.mark.confined


@pytest.mark.parametrize("as_zip", [False, True])
def test_folder_of_students(tmp_path, as_zip):
    contents = {
        "ada/renamed final (2).ipynb": RIGHT,
        f"ada/.ipynb_checkpoints/{FILE}": WRONG,
        f"bo/week6/{FILE}": WRONG,
        f"bo/week6/._{FILE}": b"litter",
        f"cy/{FILE}": UNTOUCHED,
        "di/answers.py": SCRIPT,
        f"王小明/{FILE}": RIGHT,
        "__MACOSX/ada/._x.ipynb": b"litter",
    }
    if as_zip:
        contents = {f"wrapper/{name}": content for name, content in contents.items()}
    graded = Graded(tmp_path, contents, as_zip)
    assert graded.totals == {"ada": "13", "bo": "11", "cy": "0", "di": "13", "王小明": "13"}
    assert graded.problems == {}
    header = "student,chapter,exercise,status,points,max_points,mistake,message"
    assert (graded.out / "results.csv").read_bytes().startswith(b"\xef\xbb\xbf" + header.encode())
    assert [row["mistake"] for row in graded.results if row["mistake"]] == ["right_rectangles"]


def test_cloned_repositories(tmp_path):
    clone = {"pyproject.toml": b"", f"notebooks/{FILE}": UNTOUCHED, "course_utils/x.py": SCRIPT}
    ada = clone | {f"work/{FILE}": WRONG, "tests/answers.py": SCRIPT}
    bo = clone | {f"work/{FILE}": UNTOUCHED, f"notebooks/{ROC}.py": SCRIPT}
    cy = clone | {f"work/{FILE}": RIGHT[:5000]}
    repositories = {"ada": ada, "bo": bo, "cy": cy}.items()
    contents = {f"{who}/{name}": data for who, repo in repositories for name, data in repo.items()}
    graded = Graded(tmp_path, contents)
    assert graded.totals == {"ada": "11", "bo": "13", "cy": ""}
    assert "untouched copy" in graded.problems[f"ada/notebooks/{FILE}"]
    assert Graded(tmp_path / "one", ada).totals == {"class": "11"}


def test_a_student_folder_can_have_a_name_that_the_course_uses(tmp_path):
    contents = {f"solutions/{FILE}": RIGHT, f"notebooks/{FILE}": UNTOUCHED, f"ada/{FILE}": WRONG}
    assert Graded(tmp_path, contents).totals == {"solutions": "13", "notebooks": "0", "ada": "11"}


def test_the_courses_own_notebooks_are_one_student_with_no_marks(tmp_path):
    assert Graded(tmp_path, {FILE: UNTOUCHED, f"zh-TW/{FILE}": UNTOUCHED}).totals == {"class": "0"}


def test_loose_notebooks_are_a_student_each_unless_named_as_chapters(tmp_path):
    graded = Graded(tmp_path, {"ada.ipynb": RIGHT, f"{ROC}_bo.ipynb": WRONG, "list.xlsx": b"x"})
    assert graded.totals == {"ada": "13", f"{ROC}_bo": "11"}
    assert "not a notebook" in graded.problems["list.xlsx"]
    assert Graded(tmp_path / "one", {FILE: RIGHT, f"{ROC}.py": SCRIPT}).totals == {"class": "13"}


def resaved(change):
    notebook = json.loads(RIGHT)
    change(notebook)
    return json.dumps(notebook).encode()


@pytest.mark.slow
def test_files_as_people_save_them(tmp_path):
    huge = {"output_type": "stream", "name": "stdout", "text": "x" * 20_000_000}
    contents = {
        "bom/a.ipynb": b"\xef\xbb\xbf" + RIGHT,
        "crlf/a.ipynb": RIGHT.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        "utf16/a.ipynb": RIGHT.decode().encode("utf-16"),
        "one line/a.IPYNB": resaved(lambda nb: nb.update(nbformat_minor=0, metadata={})),
        "outputs/a.ipynb": resaved(lambda nb: nb["cells"][2].update(outputs=[huge])),
        "script/a.py": b"\xef\xbb\xbf" + SCRIPT.replace(b"\n", b"\r\n"),
        "browser/a.ipynb.json": RIGHT,
        "zipped/work.zip": zipped({f"work/{FILE}": RIGHT}),
    }
    assert set(Graded(tmp_path, contents).totals.values()) == {"13"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RIGHT[:9000], "truncated"),
        (RIGHT[: RIGHT.index(b"}") + 1], "truncated"),
        (RIGHT.replace(b"[\n", b"[\n<<<<<<< HEAD\n=======\n>>>>>>> main\n", 1), "git conflict"),
        (b"", "empty"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"[1, 2]", "not a notebook"),
        (b"[" * 100_000, "not valid"),
        (
            resaved(lambda nb: nb.update(cells=[{"cell_type": "code", "source": "x = 1"}])),
            "chapter",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_work_is_blank_and_its_cause_named(tmp_path, content, cause):
    graded = Graded(tmp_path, {"ada/hw.ipynb": content, f"bo/{FILE}": UNTOUCHED})
    assert graded.totals == {"ada": "", "bo": "0"}
    assert cause in graded.problems["ada/hw.ipynb"]
    assert {row["student"] for row in graded.results} == {"bo"}


def test_a_link_to_another_students_work_is_not_followed(tmp_path):
    (tmp_path / "class" / "bo").mkdir(parents=True)
    (tmp_path / "class" / "bo" / FILE).symlink_to(f"../ada/{FILE}")
    assert Graded(tmp_path, {f"ada/{FILE}": RIGHT}).totals == {"ada": "13", "bo": ""}


def test_a_module_beside_the_notebook_can_be_imported(tmp_path):
    notebook = Notebook().answer("auc_trapezoid", "from mine import auc_trapezoid")
    module = "import numpy as np\n" + notebook.right("auc_trapezoid")
    graded = Graded(tmp_path, {f"ada/{FILE}": notebook.bytes(), "ada/mine.py": module.encode()})
    assert (graded.totals, graded.problems) == ({"ada": "13"}, {})


@pytest.mark.slow
def test_limits_and_escapes_in_a_zip(tmp_path, monkeypatch):
    big = b" " * (reading.LARGEST_FILE + 1)
    graded = Graded(tmp_path, {"ada/a.ipynb": big, "bo/../../a.ipynb": RIGHT}, as_zip=True)
    assert "limit of 64 MB" in graded.problems["ada/a.ipynb"]
    assert "out of the zip" in graded.problems["bo/../../a.ipynb"]
    monkeypatch.setattr("course_tools.grading.files.LARGEST_CLASS", files.LARGEST_FILE)
    with pytest.raises(CourseError, match="unpacks to more than"):
        batch.grade([graded.source], graded.out)


def test_canvas(tmp_path):
    contents = {
        f"lovelaceada_101_9001_{FILE}": RIGHT,
        f"lovelaceada_LATE_101_10002_{ROC}-1.ipynb": WRONG,
        f"van_der_berg_102_9003_{FILE}": RIGHT,
        f"van_der_berg_102_9004_{ROC}-1.ipynb": UNTOUCHED,
        f"李明_103_9005_{FILE}": RIGHT,
        f"李明_104_9006_{FILE}": RIGHT[:99],
    }
    graded = Graded(tmp_path, contents, as_zip=True, assignment="ROC", out_of=26)
    assert graded.totals == {
        "lovelaceada": "11",
        "van_der_berg": "13",
        "李明 (103)": "13",
        "李明 (104)": "",
    }
    assert "earlier attempt" in graded.problems[f"lovelaceada_101_9001_{FILE}"]
    assert graded.said[0] == "Recognised a Canvas download: 4 students."
    assert graded.said[-2] == "Work that other work replaced:"
    assert graded.said[-1].startswith(f"  lovelaceada: lovelaceada_101_9001_{FILE}")
    assert [name for name, row in graded.gradebook.items() if row["late"]] == ["lovelaceada"]
    upload = table(graded.out / "canvas.csv")
    assert list(upload[0]) == ["Student", "ID", "Section", "ROC"]
    assert {row["ID"]: row["ROC"] for row in upload} == {"101": "22", "102": "26", "103": "26"}


def part(*names):
    notebook = Notebook()
    notebook.cells[:] = [notebook.answers[name] for name in names]
    return notebook.bytes()


def test_other_attachments_do_not_displace_the_notebook(tmp_path):
    importing = Notebook().answer("auc_trapezoid", "%run mine.py")
    module = "import numpy as np\n" + importing.right("auc_trapezoid")
    names = list(importing.answers)
    contents = {
        f"ada_1_11_{FILE}": RIGHT,
        "ada_1_12_scratch.py": b"def rates_at(y_true, scores, threshold):\n    return 0, 0",
        "bo_2_21_first.ipynb": part(*names[:4]),
        "bo_2_22_second.ipynb": part(*names[4:]),
        f"cy_3_31_{FILE}": importing.bytes(),
        "cy_3_32_mine.py": module.encode(),
    }
    assert Graded(tmp_path, contents).totals == {"ada": "13", "bo": "13", "cy": "13"}


def test_a_chapter_that_may_be_in_a_pdf_is_blank_and_a_missing_one_is_zero(tmp_path):
    contents = {f"ada/{FILE}": RIGHT, "ada/five.pdf": b"%PDF", f"bo/{FILE}": RIGHT}
    graded = Graded(tmp_path, contents, chapter=["5,6"])
    assert graded.totals == {"ada": "", "bo": "13"}
    assert "No 05_metrics, so 0 for it: bo." in graded.said
    page = graded.text("feedback/bo.html")
    assert "5. Metrics: no notebook to mark" in page and "In all: 13 of" in page


def test_a_late_file_joins_its_student(tmp_path):
    graded = Graded(tmp_path, {f"ada_101_9001_{FILE}": WRONG, f"bo_102_9002_{FILE}": RIGHT}, True)
    (tmp_path / "late" / "Ada").mkdir(parents=True)
    (tmp_path / "late" / "Ada" / "sorry.ipynb").write_bytes(RIGHT)
    batch.grade([graded.source, tmp_path / "late"], graded.out)
    assert [row["Honest Evaluation"] for row in table(graded.out / "canvas.csv")] == ["13", "13"]


def test_blackboard(tmp_path):
    contents = {
        f"Week_6_a_l_attempt_2027-01-02-09-00-00_{FILE}": RIGHT,
        f"Week_6_a_l_attempt_2027-01-03-08-00-00_{FILE}": WRONG,
        "Week_6_a_l_attempt_2027-01-03-08-00-00.txt": b"receipt",
        f"Week_6_bo_attempt_2027-01-02-09-00-00_{FILE}": RIGHT,
        "Week_6_cy_attempt_2027-01-02-09-00-00.txt": b"receipt",
    }
    assert Graded(tmp_path, contents, as_zip=True).totals == {"a_l": "11", "bo": "13", "cy": ""}


def test_a_stray_chapter_does_not_rescale_the_class(tmp_path):
    contents = {f"s{n}_{n}_9{n}_{FILE}": RIGHT for n in (1, 2, 3)}
    contents["s3_3_99_other.ipynb"] = Notebook("05_metrics").bytes()
    graded = Graded(tmp_path, contents, out_of=10)
    assert not (graded.out / "canvas.csv").exists() and "--chapter" in graded.said[-1]
    graded = Graded(tmp_path, contents, out_of=10, chapter=["6"])
    assert {row["Honest Evaluation"] for row in table(graded.out / "canvas.csv")} == {"10"}
    assert "not in this assignment" in graded.problems["s3_3_99_other.ipynb"]


@pytest.mark.slow
def test_reweight_drop_and_regrade(tmp_path):
    def everything():
        return {file: file.read_bytes() for file in graded.out.rglob("*.*")}

    graded = Graded(tmp_path, {f"ada/{FILE}": WRONG})
    first = everything()
    options = "--drop", "auc_trapezoid", "--weight", "roc_points=4.5"
    assert "12.5 of 12.5" in course("grade", graded.source, "--out", graded.out, *options).stdout
    page = (graded.out / "feedback" / "ada.html").read_text("utf-8")
    assert "4.5 of 4.5" in page and "auc_trapezoid" not in page
    assert course("grade", graded.source, "--out", graded.out).returncode == 0
    assert everything() == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"chapter": ["66"]}, "no chapter 66"),
        ({"weights": {"roc_pionts": 0}}, "Did you mean roc_points"),
        ({"worksheet": reading.__file__}, "not a Moodle grading worksheet"),
    ],
)
def test_a_bad_request_is_named(tmp_path, options, message):
    options = {k: type(tmp_path)(v) if k == "worksheet" else v for k, v in options.items()}
    with pytest.raises(CourseError, match=message):
        Graded(tmp_path, {FILE: RIGHT}, **options)


def test_own_work_in_a_folder_named_solutions_counts_and_ours_does_not(tmp_path):
    ours = {
        f"bo/solutions/{f.name}": f.read_bytes()
        for f in NOTEBOOKS.parent.glob(f"solutions/{ROC}.*")
    }
    untouched = {f"ada/{FILE}": UNTOUCHED, f"bo/{FILE}": UNTOUCHED}
    graded = Graded(tmp_path, untouched | ours | {f"ada/solutions/{FILE}": ONE_POINT})
    assert graded.totals == {"ada": "1", "bo": "0"}
    assert graded.problems[f"bo/solutions/{FILE}"] == "set aside: the course's own solutions"


def test_modules_and_data_with_flat_names_reach_the_notebook(tmp_path):
    notebook = only(auc_trapezoid="import math, mine\nauc_trapezoid = mine.area")
    module = b"half = float(open('half.txt').read())\n"
    module += b"def area(f, t):\n    return half * (f[1:] - f[:-1]) @ (t[1:] + t[:-1])"
    own = {"hw.ipynb": notebook, "mine.py": module, "half.txt": b"0.5"}
    graded = Graded(tmp_path, {f"Ada_31_assignsubmission_file_{n}": own[n] for n in own}, True)
    assert (graded.totals, graded.problems) == ({"Ada": "2"}, {})


def test_a_package_that_the_grader_lacks_leaves_the_total_blank(tmp_path):
    code = "import areas\ndef auc_trapezoid(f, t):\n    return areas.under(f, t)"
    graded = Graded(
        tmp_path, {"ada_1_11_a.ipynb": only(auc_trapezoid=code), "bo_2_12_a.ipynb": ONE_POINT}
    )
    assert graded.totals == {"ada": "", "bo": "1"}
    assert any("No total for ada. Their code needs `areas`" in line for line in graded.said)
    assert [row["ID"] for row in table(graded.out / "canvas.csv")] == ["2"]
    assert "It needs areas" in graded.text("review.html").partition("Similar work")[2]
    assert graded.adjust(["ada", "auc_trapezoid", 2]).again().totals["ada"] == "2"


def test_brightspace_counts_the_last_attempt_by_its_time(tmp_path):
    contents = {
        "7-9 - Ada L - Sep 24, 2024 926 AM/a.ipynb": TWO_POINTS,
        "7-9 - Ada L - Sep 24, 2024 105 PM/a.ipynb": ONE_POINT,
        "7-9 - Ada L - Sep 3, 2024 1159 PM/a.ipynb": TWO_POINTS,
        "index.html": b"<html>",
    }
    assert Graded(tmp_path, contents, as_zip=True).totals == {"Ada L": "1"}


def test_a_gradescope_groups_mark_reaches_each_member(tmp_path):
    names = b"submission_1:\n  :submitters:\n  - :name: Ada\n  - :name: Bo\n...\n"
    names += b"submission_2:\n  :submitters:\n  - :name: No\n    :sid: '007'\n"
    contents = {"submission_1/a.ipynb": TWO_POINTS, "submission_2/a.ipynb": ONE_POINT}
    graded = Graded(tmp_path, contents | {"submission_metadata.yml": names})
    assert graded.totals == {"Ada": "2", "Bo": "2", "No": "1"}
    assert graded.gradebook["Bo"]["group"] == "Ada & Bo"


def test_anonymous_work_and_a_link_on_canvas(tmp_path):
    graded = Graded(tmp_path, {"anon_aB3_91_a.ipynb": ONE_POINT, "LATE_anon_xY7_link.html": b""})
    assert graded.totals == {"anon_aB3": "1", "anon_xY7": ""}
    assert not (graded.out / "canvas.csv").exists()
    assert list(graded.feedback_zip()) == ["anon_aB3_91_a.ipynb"]


def test_a_zip_inside_a_students_zip_is_named(tmp_path):
    inner = zipped({FILE: UNTOUCHED, "real.zip": zipped({FILE: ONE_POINT})})
    graded = Graded(tmp_path, {"ada/all.zip": inner, f"bo/{FILE}": UNTOUCHED})
    assert graded.totals == {"ada": "", "bo": "0"}
    assert list(graded.problems) == ["ada/all.zip/real.zip"]


def test_notebooks_past_the_limit_are_named_and_not_run(tmp_path, monkeypatch):
    monkeypatch.setattr(submission, "MOST_COPIES", 2)
    graded = Graded(tmp_path, {f"Ada_1_assignsubmission_file/{n}.ipynb": ONE_POINT for n in "abc"})
    assert sum("limit of 2 notebooks" in reason for reason in graded.problems.values()) == 1


@pytest.mark.slow
def test_a_terminal_that_lacks_a_students_letters(tmp_path):
    write(tmp_path, {"class/王小明/a.ipynb": UNTOUCHED})
    result = course("grade", "class", cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0 and r"Marked \u738b\u5c0f\u660e" in result.stdout


@pytest.mark.slow
@settings(max_examples=40)
@given(NAMES, st.sampled_from(LAYOUTS), st.sampled_from(PACKINGS), st.randoms())
def test_each_student_gets_their_own_mark(names, layout, pack, rng):
    """Each raises an error with their own number, and has a mark that follows from it."""
    questions = ["q_auc_meaning", "q_lower_threshold"]
    raising = "def rates_at(y, s, t):\n    raise KeyError({})".format
    works = [
        only(rates_at=raising(n), **dict.fromkeys(questions[: n % 3])) for n in range(len(names))
    ]
    with tempfile.TemporaryDirectory() as folder:
        batch.grade(pack(Path(folder), layout(names, works, rng)), out := Path(folder, "out"))
        totals = {row["student"]: row["total"] for row in table(out / "gradebook.csv")}
        errors = [row for row in table(out / "results.csv") if row["exercise"] == "rates_at"]
    numbers = {row["student"]: int(row["message"].split("KeyError: ")[1][0]) for row in errors}
    assert sorted(numbers.values()) == list(range(len(names)))
    assert totals == {student: str(number % 3) for student, number in numbers.items()}


def test_a_chapter_that_may_be_in_a_text_file_or_an_archive_is_not_a_zero(tmp_path):
    others = {"al/a.txt": Notebook("01_split").bytes(), "bo/a.tgz": b"x", "cy/a.txt": b"Sorry!"}
    contents = {f"{who}/hw.ipynb": ONE_POINT for who in ("al", "bo", "cy")} | others
    assert Graded(tmp_path, contents, chapter=["1,6"]).totals == {"al": "", "bo": "", "cy": "1"}


def test_a_forgotten_data_file_leaves_the_total_blank_until_it_comes(tmp_path):
    code = (
        "def auc_trapezoid(f, t):\n  return np.diff(f) @ (t[1:] + t[:-1]) / np.loadtxt('two.txt')"
    )
    graded = Graded(tmp_path, {"al/a.ipynb": only(auc_trapezoid=code), "bo/a.ipynb": ONE_POINT})
    assert graded.totals == {"al": "", "bo": "1"}
    assert "two.txt not found" in graded.text("review.html")
    assert "a file that was not found" in graded.text("feedback/al.html")
    late = write(tmp_path / "late", {"al/two.txt": b"2"})
    assert graded.again(late=[late]).totals == {"al": "2", "bo": "1"}


def test_a_data_file_that_is_named_as_on_windows_is_used_and_not_set_aside(tmp_path):
    two = "np.loadtxt(r'data\\two.txt')"
    code = f"def auc_trapezoid(f, t):\n  return np.diff(f) @ (t[1:] + t[:-1]) / {two}"
    graded = Graded(tmp_path, {"al/a.ipynb": only(auc_trapezoid=code), "al/Data/Two.txt": b"2"})
    assert (graded.totals, graded.problems) == ({"al": "2"}, {})
