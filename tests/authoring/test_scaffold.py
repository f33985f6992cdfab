"""`course new` refuses what would not build, and overwrites nothing. See also test_own_material."""

import pytest

from course_tools.authoring import build, execute, scaffold
from course_utils.errors import CourseError

CHAPTER = """# %% [markdown]
# # 5. Ours
#
# ## The "miss" rate

# %%
from course_utils import check, progress
"""


@pytest.fixture(autouse=True)
def source(root):
    build.write({(file := root / "solutions/05_ours.py"): CHAPTER.encode()})
    return file


@pytest.mark.parametrize(
    "ending", ["", "\n# %%\nprogress()\n", "\n# %% [markdown]\n# ## What to remember\n"]
)
def test_exercises_go_last_and_build(source, ending, monkeypatch):
    monkeypatch.setattr(execute, "_in_kernel", lambda *arguments: None)  # the lesson only imports
    source.write_text(CHAPTER + ending)
    scaffold.new_exercise("5", "first")
    scaffold.new_exercise("05_ours", "second")
    text = source.read_text()
    assert text.startswith(CHAPTER) and text.endswith(ending) and "Exercise 5.2: second" in text
    assert "Built 05_ours" in list(build.build([source]))


@pytest.mark.parametrize("name", ["first", "check", "questions", "class", "Miss rate", "../up"])
def test_a_name_that_is_taken_or_not_python_is_refused(source, name):
    scaffold.new_exercise("5", "first")
    before = source.read_text()
    with pytest.raises(CourseError, match="already uses|a Python name"):
        scaffold.new_exercise("5", name)
    assert source.read_text() == before


def test_chapters_are_numbered_clear_of_the_course():
    for name in "wards", "20_beds", "nurses":
        scaffold.new_chapter(name, None)
    assert [file.stem for file in build.sources()][1:] == ["20_beds", "50_wards", "51_nurses"]
    for name, message in ("5_more", "not free"), ("wards", "already uses"):
        with pytest.raises(CourseError, match=message):
            scaffold.new_chapter(name, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("病房,天數\n甲,3\n".encode("cp950"), "not UTF-8"),
        (b"ward;days\nA;3,5\n", "no commas"),
        (b"Our wards,,\nward,days,cost\nA,3,9\n", "does not name every column"),
        (b"", "No columns"),
    ],
)
def test_data_that_would_be_misread_is_refused(root, content, message):
    (root / "wards.csv").write_bytes(content)
    with pytest.raises(CourseError, match=message):
        scaffold.new_chapter("wards", root / "wards.csv")
    assert len(build.sources()) == 1


def test_another_chapters_data_is_shared_and_never_replaced(root):
    (data := root / "wards.csv").write_text("ward,days\nA,3\n")
    scaffold.new_chapter("wards", data)
    scaffold.new_chapter("beds", data)
    data.write_text("ward,days\nB,4\n")
    with pytest.raises(CourseError, match="wards.csv exists already"):
        scaffold.new_chapter("nurses", data)
    assert "A,3" in (root / "data/wards.csv").read_text()
