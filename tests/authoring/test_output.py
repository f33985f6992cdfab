"""An output folder: we replace only what we wrote, as we wrote it."""

import json
import tempfile
from itertools import count
from pathlib import Path

import pytest

from course_tools import output


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def deliver(out, files, kind="marks", **options):
    with tempfile.TemporaryDirectory() as staged:
        put(Path(staged), files)
        return output.deliver(Path(staged), out, kind, **options)


def held(out):
    files = (f for f in out.rglob("*") if f.is_file() and not f.name.startswith("."))
    return {file.relative_to(out).as_posix(): file.read_text() for file in files}


def test_our_files_are_replaced_and_those_no_longer_written_go(tmp_path):
    deliver(tmp_path, {"a": "1", "old/deep/b": "1"})
    assert deliver(tmp_path, {"a": "2", "old": "now a file"}) == []
    assert held(tmp_path) == {"a": "2", "old": "now a file"}


def test_other_files_stay_or_are_kept_aside_once(tmp_path):
    put(tmp_path, {"a": "mine", "pages/notes": "mine", "pages/.git/HEAD": "mine", "b": "a file"})
    files = {"a": "1", "pages/ann": "1", "b/c": "1"}
    [line] = deliver(tmp_path, files)
    assert str(tmp_path / "kept-aside" / "1") in line and "a, b." in line
    assert deliver(tmp_path, files) == deliver(tmp_path, {}) == []
    assert held(tmp_path) == {
        "kept-aside/1/a": "mine",
        "kept-aside/1/b": "a file",
        "pages/notes": "mine",
        "pages/.git/HEAD": "mine",
    }


def test_every_edit_is_kept_whether_or_not_the_file_is_still_written(tmp_path):
    deliver(tmp_path, {"a": "1", "b": "1"})
    put(tmp_path, {"a": "first edit", "b": "edit"})
    deliver(tmp_path, {"a": "1"})
    put(tmp_path, {"a": "second edit"})
    deliver(tmp_path, {"a": "2"})
    assert held(tmp_path) == {
        "a": "2",
        "kept-aside/1/a": "first edit",
        "kept-aside/1/b": "edit",
        "kept-aside/2/a": "second edit",
    }


def test_an_editable_file_is_ours_only_until_it_is_edited(tmp_path):
    for text in "12":
        deliver(tmp_path, {"a": text}, editable=["a"])
        assert held(tmp_path) == {"a": text}
    put(tmp_path, {"a": "mine"})
    for files in {"a": "3"}, {"a": "3"}, {}:
        assert deliver(tmp_path, files, editable=["a"]) == []
        assert held(tmp_path) == {"a": "mine"}


def test_line_ends_that_git_changed_are_no_edit(tmp_path):
    deliver(tmp_path, {"a": "1\n"})
    put(tmp_path, {"a": "1\r\n"})
    assert deliver(tmp_path, {"a": "2\n"}) == []


def test_kinds_leave_each_other_alone(tmp_path):
    deliver(tmp_path, {"a": "1"})
    deliver(tmp_path, {"b": "1"}, kind="site")
    assert held(tmp_path) == {"a": "1", "b": "1"}


def test_nothing_is_written_or_removed_through_a_link(tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    deliver(out, {"pages/ann": "1", "pages/bob": "1"})
    (out / "pages").rename(elsewhere)
    (out / "pages").symlink_to(elsewhere)
    (out / "a").symlink_to(elsewhere / "ann")
    (out / "b").symlink_to(elsewhere / "absent")
    deliver(out, {"pages/ann": "2", "a": "2", "b": "2"})
    assert held(elsewhere) == {"ann": "1", "bob": "1"}
    assert [(out / name).read_text() for name in ("pages/ann", "a", "b")] == ["2"] * 3


def test_a_damaged_record_loses_nothing(tmp_path):
    out = tmp_path / "out"
    deliver(out, {"a": "1"})
    put(tmp_path, {"outside": "1"})
    record = out / ".course-marks.json"
    record.write_text(json.dumps({"../outside": json.loads(record.read_text())["a"]}))
    deliver(out, {})
    record.write_text("<<<<<<< HEAD")
    deliver(out, {"a": "2"})
    assert held(tmp_path) == {"outside": "1", "out/a": "2", "out/kept-aside/1/a": "1"}


def test_files_from_before_there_was_a_record_are_kept_aside_once(tmp_path):
    put(tmp_path, {"pages/same": "1", "pages/changed": "1", "pages/gone": "1"})
    files = {"pages/same": "1", "pages/changed": "2"}
    deliver(tmp_path, files, earlier=tmp_path.glob("pages/*"))
    put(tmp_path, {"pages/mine": "1"})
    assert deliver(tmp_path, files, earlier=tmp_path.glob("pages/*")) == []
    kept = {"kept-aside/1/pages/changed": "1", "kept-aside/1/pages/gone": "1"}
    assert held(tmp_path) == files | kept | {"pages/mine": "1"}


@pytest.mark.parametrize("steps", range(5))
def test_a_run_killed_at_any_step_is_finished_by_the_next(tmp_path, monkeypatch, steps):
    deliver(tmp_path, {"a": "1", "b": "1", "gone": "1"})
    put(tmp_path, {"b": "mine"})
    replace, done = Path.replace, count()

    def dying(file, target):
        if next(done) == steps:
            raise KeyboardInterrupt
        return replace(file, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", dying)
        deliver(tmp_path, {"a": "2", "b": "2", "c": "2"})
    deliver(tmp_path, {"a": "3", "b": "3"})
    assert held(tmp_path) == {"a": "3", "b": "3", "kept-aside/1/b": "mine"}
