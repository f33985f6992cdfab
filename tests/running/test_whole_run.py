"""Any notebook or script, run in full between two hooks."""

from operator import itemgetter, methodcaller

import pytest

from course_tools.notebook import code_cells
from course_tools.running.confine import Limits
from course_tools.running.runner import Runner
from course_utils.catalog import chapters
from tests.support import Notebook

BEFORE, AFTER = methodcaller("update", seen=["hook"]), itemgetter("seen")


def test_cells_run_in_order_and_those_that_fail_are_listed(runner):
    cells = {
        1: "%%time\nseen.append(open('a.txt').read())",
        3: "import os\nos._exit(1)",
        4: "x = 1\nimport absent",
        5: "import sys\nseen.append(sys._getframe().f_code.co_filename)\nsys.exit(0)",
    }
    result, failures = runner.run_whole(cells, {"a.txt": lambda: b"a"}, BEFORE, AFTER).result()
    assert result == ["hook", "a", "cell-5"]
    assert [(f.cell, f.stopped, f.lacks) for f in failures] == [(3, "crash", ""), (4, "", "absent")]


def test_the_users_own_code_has_their_environment_and_cannot_change_their_files(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("MY_TOKEN", "abc")
    (tmp_path / "old").write_text("mine")
    cells = {
        1: "out = !echo $MY_TOKEN\nseen += out",
        2: f"open({str(tmp_path / 'download')!r}, 'w')",
        3: f"open({str(tmp_path / 'old')!r}, 'w')",
    }
    with Runner(limits=Limits(seconds=60), own=True) as runner:
        result, [failure] = runner.run_whole(cells, {}, BEFORE, AFTER).result()
    assert (result, failure.cell, (tmp_path / "old").read_text()) == (["hook", "abc"], 3, "mine")


@pytest.mark.slow
@pytest.mark.parametrize("chapter", chapters())
def test_confinement_refuses_nothing_that_a_lesson_does(runner, chapter):
    cells = code_cells(Notebook(chapter).json)
    assert runner.run_whole(cells, {}, BEFORE, AFTER).result() == (["hook"], [])
