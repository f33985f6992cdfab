"""Grading replaces only what it wrote, as it wrote it."""

import shutil
from pathlib import Path

import pytest

from course_tools.grading import batch
from tests.grading.support import ONE_POINT, TWO_POINTS, Graded, write
from tests.support import table

pytestmark = pytest.mark.confined
FORMAT_1 = Path(__file__).parent / "format_1"


def everything(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_an_instructors_documents_survive(tmp_path):
    mine = {"results.csv": b"my experiment", "feedback/dean.html": b"a letter", "notes.txt": b"x"}
    write(tmp_path, mine | {"class/ada/a.ipynb": ONE_POINT})
    said = batch.grade([tmp_path / "class"], tmp_path)
    assert (tmp_path / "kept-aside/1/results.csv").read_bytes() == b"my experiment"
    assert all((tmp_path / name).read_bytes() == mine[name] for name in list(mine)[1:])
    assert f"Kept in {tmp_path / 'kept-aside/1'}" in said[-1]


def test_an_edited_upload_is_kept_and_a_regrade_repeats(tmp_path):
    graded = Graded(tmp_path, {"ada_1_11_a.ipynb": ONE_POINT, "bo_2_12_a.ipynb": TWO_POINTS})
    first = everything(graded.out)
    assert everything(graded.again().out) == first
    (graded.out / "canvas.csv").write_bytes(b"edited")
    assert "canvas.csv" in graded.again().said[-1]
    assert (graded.out / "kept-aside/1/canvas.csv").read_bytes() == b"edited"
    assert (graded.out / "canvas.csv").read_bytes() == first[graded.out / "canvas.csv"]


@pytest.mark.parametrize("out", [".", "marks"])
def test_marks_among_the_submissions_are_nobodys_work(tmp_path, out):
    write(tmp_path, {"ada/a.ipynb": ONE_POINT, "bo/a.ipynb": TWO_POINTS})
    for _ in range(2):
        batch.grade([tmp_path], tmp_path / out)
        assert [row["student"] for row in table(tmp_path / out / "gradebook.csv")] == ["ada", "bo"]
        assert table(tmp_path / out / "problems.csv") == []


def test_regrading_a_class_that_release_1_marked(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "copy")
    batch.grade([folder / "submissions"], folder / "marks")
    before, after = (table(place / "marks/results.csv") for place in (FORMAT_1, folder))
    assert [row | {"message": ""} for row in after] == [row | {"message": ""} for row in before]
    assert table(folder / "marks/canvas.csv") == table(FORMAT_1 / "marks/canvas.csv")
    assert (folder / "marks/kept-aside/1/feedback/wangming.html").exists()
    assert 'lang="zh-TW"' in (folder / "marks/feedback/wangming.html").read_text("utf-8")


def test_last_weeks_marks_are_nobodys_work_either(tmp_path):
    write(tmp_path, {"ada/a.ipynb": ONE_POINT, "bo/a.ipynb": TWO_POINTS})
    for week in "123":
        paths = [tmp_path] if week == "2" else sorted(tmp_path.iterdir())
        batch.grade(paths, out := tmp_path / "marks" / week)
        assert [row["student"] for row in table(out / "gradebook.csv")] == ["ada", "bo"]
