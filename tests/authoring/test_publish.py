"""Publishing again replaces only what it wrote, and releases only what was asked for."""

import pytest

from course_tools.authoring import build, publish
from course_utils.errors import CourseError

BOTH_KINDS = pytest.mark.parametrize("as_handout", [True, False])


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """What the files hold is tested elsewhere. Here each one says whether it has solutions."""

    def stage(*patterns):
        def write(staged, release):
            paths = [p.format(chapter.name) for p in patterns for chapter in release.chapters]
            put(staged, dict.fromkeys(paths, f"solutions={release.solutions}"))

        return write

    handout = stage("README.md", ".gitignore", "notebooks/{}.ipynb", "course_utils/__init__.py")
    monkeypatch.setattr(publish, "_stage_handout", handout)
    monkeypatch.setattr(publish, "_stage_site", stage("site/{}.html", "standalone/{}.ipynb"))
    monkeypatch.setattr(build, "stale_files", lambda file: [])


def put(folder, files):
    build.write({folder / path: text.encode() for path, text in files.items()})


def numbers(out):
    return sorted(int(file.name[:2]) for file in out.glob("*/*.ipynb"))


@BOTH_KINDS
def test_next_week_adds_and_a_mend_releases_nothing_more(tmp_path, as_handout):
    publish.publish(tmp_path, as_handout, ["1,2", "03_normalization_leakage"])
    assert numbers(tmp_path) == [0, 1, 2, 3]
    assert "03_normalization_leakage, 05_metrics" in publish.publish(tmp_path, as_handout, ["5"])[1]
    publish.publish(tmp_path, as_handout)
    assert numbers(tmp_path) == [0, 1, 2, 3, 5]


def test_naming_a_chapter_withdraws_none(tmp_path):
    publish.publish(tmp_path, True)
    publish.publish(tmp_path, True, ["1"])
    assert len(numbers(tmp_path)) == len(build.sources())


@pytest.mark.parametrize("chosen", ["99", "", "1,,2", "roc"])
def test_an_unknown_chapter_releases_nothing(tmp_path, chosen):
    with pytest.raises(CourseError, match="There is no chapter"):
        publish.publish(tmp_path / "out", True, [chosen])
    assert not (tmp_path / "out").exists()


def test_solutions_are_published_only_while_asked_for(tmp_path):
    for solutions in True, False:
        publish.publish(tmp_path, solutions=solutions)
        assert (tmp_path / "site/01_split.html").read_text() == f"solutions={solutions}"
    with pytest.raises(CourseError, match="never holds solutions"):
        publish.publish(tmp_path / "handout", True, solutions=True)


def test_a_stale_chapter_stops_only_a_release_that_holds_it(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "stale_files", lambda file: [file] * file.stem.startswith("02"))
    publish.publish(tmp_path, True, ["1"])
    with pytest.raises(CourseError, match="02_cross_validation.py is out of date"):
        publish.publish(tmp_path, True, ["2"])


@BOTH_KINDS
def test_publishing_never_writes_among_other_files(tmp_path, as_handout):
    put(tmp_path / "mine", {"README.md": "mine"})
    publish.publish(tmp_path / "other kind", not as_handout)
    for out in tmp_path.iterdir():
        with pytest.raises(CourseError, match="holds other files"):
            publish.publish(out, as_handout)


def test_a_repository_and_saved_answers_in_the_site_survive(tmp_path):
    publish.publish(tmp_path)
    mine = {"site/.git/HEAD": "main", "site/CNAME": "ours", "standalone/copy.ipynb": "answers"}
    put(tmp_path, mine | {"standalone/01_split.ipynb": "more answers"})
    assert "kept-aside" in (said := publish.publish(tmp_path)[-1]) and "01_split.ipynb" in said
    assert {path: (tmp_path / path).read_text() for path in mine} == mine
    assert (tmp_path / "kept-aside/1/standalone/01_split.ipynb").read_text() == "more answers"


def test_an_edited_readme_and_work_in_the_handout_survive(tmp_path):
    put(tmp_path, {".git/HEAD": "main"})
    publish.publish(tmp_path, True)
    mine = {"README.md": "Due on Friday", "work/01_split.ipynb": "answers", ".git/HEAD": "main"}
    put(tmp_path, mine)
    for _ in range(2):
        assert "README.md is as you edited it" in publish.publish(tmp_path, True)[-1]
    assert {path: (tmp_path / path).read_text() for path in mine} == mine


@pytest.mark.parametrize(
    ("kind", "old", "mine"),
    [
        (
            "handout",
            ["README.md", "course_utils/exercises/split.py", "course_utils/generated/x/key.json"],
            ["work/01_split.ipynb", ".git/HEAD", "notebooks/notes.ipynb"],
        ),
        (
            "site",
            ["site/01_split.html", "site/solutions/01_split.html", "site/zh-TW/solutions/a.html"],
            ["site/.git/HEAD", "site/CNAME", "standalone/copy.ipynb"],
        ),
    ],
)
def test_a_folder_of_format_1_loses_nothing_and_shows_nothing_old(tmp_path, kind, old, mine):
    put(tmp_path, {".published": f"{kind}\n"} | dict.fromkeys(old + mine, "before"))
    assert "kept-aside" in publish.publish(tmp_path, kind == "handout")[-1]
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    as_before = {f.relative_to(tmp_path).as_posix() for f in files if f.read_text() == "before"}
    assert as_before == {*mine, *(f"kept-aside/1/{path}" for path in old)}
    assert len(publish.publish(tmp_path, kind == "handout")) == 2
