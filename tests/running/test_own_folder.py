"""Unconfined marking finds what lies beside a notebook, and changes none of it."""

import os

import pytest

from course_tools.running import scratch
from course_tools.running.runner import Runner
from tests.running.styles import AREA, HELPER, USES_HELPER
from tests.support import Notebook, scorecard

WRITES = [
    "import pickle\nwith open('model.pkl', 'wb') as f:\n    pickle.dump(students, f)",
    "import matplotlib.pyplot as plt\nplt.figure(figsize=(1, 1)).savefig('plot.png')",
    "%%writefile notes.txt\nnew",
    "open('../above.txt', 'w')",
    "open('link.txt', 'w')",
    "open('linked/kept.txt', 'w')",
    "open('{work}/notes.txt', 'w')",
    "open('{work}/new.txt', 'x')",
    "import os\nos.remove('{work}/notes.txt')",
    "os.replace('helper.py', '{work}/notes.txt')",
    "os.symlink('{work}/notes.txt', 'soft')\nopen('soft', 'w')",
    "os.link('{work}/notes.txt', 'hard')\nopen('hard', 'w')",
    "os.system('echo > {work}/notes.txt')",
    "!echo > {work}/notes.txt",
    "%%bash\necho > {work}/notes.txt",
    "import shutil\nshutil.rmtree('{work}/linked/')",
    "import sqlite3\nsqlite3.connect('{work}/new.db').execute('create table t (a)')",
    "import sys\nsys.path.append('{work}/lib')\nimport far",
    "os.chdir('{work}')\nopen('notes.txt', 'w')",
]


@pytest.fixture(scope="module")
def unconfined():
    with Runner() as runner:
        yield runner


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def test_no_file_changes(unconfined, tmp_path):
    work = tmp_path / "work"
    names = "work/model.pkl work/plot.png work/notes.txt work/lib/far.py above.txt far/kept.txt"
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("mine = 1")
    (work / "helper.py").write_text(HELPER)
    (work / "link.txt").symlink_to(tmp_path / "above.txt")
    (work / "linked").symlink_to(tmp_path / "far")
    notebook = Notebook().only(AREA).answer(AREA, USES_HELPER)
    notebook.before(AREA, "from helper import middle\nopen('../above.txt'), open('link.txt')")
    notebook.before(AREA, "middle = open('linked/kept.txt').read() and middle")
    for cell in WRITES:
        notebook.before(AREA, cell.format(work=work.as_posix()))
    notebook.before(AREA, "%cd .")  # with the unanswered exercise below, it takes both runs
    before = snapshot(tmp_path)
    card = scorecard(unconfined, notebook, work)
    assert snapshot(tmp_path) == before
    assert card.passed(AREA) and card.faithful


def copied(folder, code):
    with scratch.scratch_copy(folder, code) as (top, here):
        return {os.path.relpath(path, here) for path in here.parent.rglob("*") if path.is_file()}


def test_of_a_large_folder_only_what_is_named_and_a_little_more_is_copied(tmp_path):
    (tmp_path / "photos").mkdir()
    for number in range(1000):
        (tmp_path / "photos" / f"{number}.jpg").touch()
    for name in "film.mp4", "wanted table.csv":
        with (tmp_path / name).open("wb") as file:
            file.truncate(scratch.OTHER_BYTES + 1)
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    names = copied(tmp_path, "pd.read_csv('wanted table.csv')")
    assert "wanted table.csv" in names and "film.mp4" not in names and len(names) < 250


def test_a_notebook_that_uses_no_file_has_none_read(runner):
    read = []
    assert scorecard(runner, Notebook().only(AREA), {"a.csv": lambda: read.append(1)}).passed(AREA)
    assert not read


def test_a_name_cannot_lead_out_of_the_copy(tmp_path):
    outside = [str(tmp_path / "a.py"), "../" * 9 + str(tmp_path / "a.py")[1:]]
    assert copied(dict.fromkeys([*outside, "a.py"], bytes), "import a") == {"a.py"}
    assert not any(tmp_path.iterdir())
