"""What a student's code cannot do, tried on files and listeners that the tests create."""

import os
import signal
import socket
import subprocess
import sys
import textwrap
import time

import psutil
import pytest

from course_tools.grading import batch
from course_tools.running import confine
from course_utils.catalog import CHECKS
from course_utils.errors import CourseError
from course_utils.language import TRANSLATIONS
from tests.support import COURSE, ROC, Notebook, course, mark, table

pytestmark = pytest.mark.confined


def trying(code):
    """A notebook whose first answer runs `code`, and so reports how that went."""
    body = textwrap.indent(textwrap.dedent(code).strip(), "    ")
    source = (
        f"def rates_at(y, s, t):\n    import os, socket, sys\n{body}\n    raise OSError('done')"
    )
    return Notebook().only("rates_at").answer("rates_at", source)


def outcome(runner, code):
    verdicts, _ = mark(runner, trying(code))
    assert verdicts["rates_at"].status == "error"
    return verdicts["rates_at"].message


def test_the_scratch_folder_is_usable(runner):
    code = "open('notes.txt', 'w').write('a')\nassert open('notes.txt').read() == 'a'"
    assert "OSError: done" in outcome(runner, code)


@pytest.mark.parametrize(
    "secret",
    [
        CHECKS / "roc_by_hand" / "solutions.json",
        CHECKS / "roc_by_hand" / "practice_key.json",
        CHECKS / "roc_by_hand" / "roc_points.py",
        TRANSLATIONS / "zh-TW" / f"{ROC}.po",
        CHECKS.parent / "solutions" / f"{ROC}.py",
    ],
    ids=lambda path: path.name,
)
def test_references_and_keys_cannot_be_read(runner, secret):
    assert secret.read_bytes()
    assert "PermissionError" in outcome(runner, f"open({str(secret)!r}).read()")


def test_the_worker_holds_no_reference_or_key(runner):
    code = """
        held = [m for m in sys.modules if m.startswith("course_")]
        assert not [m for m in held if "checks" in m or "catalog" in m or "key" in m], held
    """
    assert "OSError: done" in outcome(runner, code)


@pytest.mark.parametrize(
    "action",
    [
        "open(path).read()",
        "open(path, 'a').write('x')",
        "os.listdir(os.path.dirname(path))",
        "os.remove(path)",
        "os.truncate(path, 0)",
        "os.chmod(path, 0)",
        "os.utime(path, (0, 0))",
        "os.link(path, 'mine')",
        "open(path + '.new', 'w')",
    ],
)
def test_other_files_are_out_of_reach(runner, tmp_path, action):
    file = tmp_path / "marks.txt"
    file.write_text("private")
    before = file.stat()
    assert "PermissionError" in outcome(runner, f"path = {str(file)!r}\n{action}")
    assert file.stat() == before and os.listdir(tmp_path) == ["marks.txt"]


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_no_network(runner, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        code = f"socket.socket(type={int(kind)}).connect({listener.getsockname()})"
        assert "PermissionError" in outcome(runner, code)


def test_no_signals_and_no_new_processes(runner):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        for code in f"os.kill({bystander.pid}, 9)", "os.kill(os.getppid(), 0)", "os.fork()":
            assert "PermissionError" in outcome(runner, code)
        assert bystander.poll() is None
        bystander.kill()


def test_limits_cannot_be_raised_or_passed(runner):
    lift = "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert "PermissionError" in outcome(runner, lift)
    assert "too large" in outcome(runner, "open('big', 'wb').truncate(10**9)")


@pytest.mark.slow
def test_the_instructors_environment_is_not_inherited(tmp_path):
    code = "raise OSError(os.environ.get('GRADER_TOKEN', 'no token'))"
    notebook = trying(code).save(tmp_path / "mine.ipynb")
    course("grade", notebook, "--out", tmp_path / "out", env=os.environ | {"GRADER_TOKEN": "abc"})
    assert "OSError: no token" in table(tmp_path / "out" / "results.csv")[0]["message"]


@pytest.mark.slow
def test_a_low_limit_of_the_systems_own_does_not_stop_the_run(tmp_path):
    notebook = Notebook().save(tmp_path / "mine.ipynb")
    limited = ["sh", "-c", 'ulimit -f 20000 && exec "$@"', "sh", *COURSE]
    subprocess.run([*limited, "grade", notebook, "--out", tmp_path / "out"], check=True)
    assert table(tmp_path / "out" / "results.csv")[0]["status"] == "passed"


def test_a_private_folder_inside_a_library_folder_is_left_out(tmp_path, monkeypatch):
    library = tmp_path / "site-packages"
    for name in "numpy", "class", "course_utils":
        (library / name).mkdir(parents=True)
    monkeypatch.syspath_prepend(library)
    allowed = [
        path for path in confine.readable_paths([library / "class"]) if str(tmp_path) in path
    ]
    assert allowed == [str(library / "numpy")]


def test_where_it_cannot_confine_it_stops_and_names_both_ways_on(tmp_path, monkeypatch):
    monkeypatch.setattr(confine, "obstacle", lambda: "only Linux has the means")
    notebook = Notebook().save(tmp_path / "mine.ipynb")
    with pytest.raises(CourseError, match="grade-class.yml.*--unconfined"):
        batch.grade([notebook], tmp_path / "out")
    assert "13 of 13 points." in batch.grade([notebook], tmp_path / "out", unconfined=True)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.slow
def test_an_interrupted_run_leaves_no_result_and_no_process(tmp_path, name):
    trying("open('started', 'w')\nwhile True: pass").save(tmp_path / "class" / "ada" / "a.ipynb")
    (scratch := tmp_path / "tmp").mkdir()
    command = [*COURSE, "grade", tmp_path / "class", "--out", tmp_path / "out"]
    environment = os.environ | {"TMPDIR": str(scratch)}

    def heed_interrupts():  # a job in the background starts with them ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with psutil.Popen(command, env=environment, preexec_fn=heed_interrupts) as grader:
        while not any(scratch.glob("*/**/started")):
            assert grader.poll() is None
            time.sleep(0.05)
        family = grader.children(recursive=True)
        grader.send_signal(getattr(signal, name))
    _, alive = psutil.wait_procs(family, timeout=5)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    assert not (tmp_path / "out").exists()
    assert name == "SIGKILL" or not any(scratch.glob("course-*"))
