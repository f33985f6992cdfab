"""The students' copy holds no answer, and still checks, hints and marks."""

import ast
import inspect
import json
import os
import subprocess
import sys

import pytest

from course_tools.authoring import publish
from course_utils.catalog import chapters
from course_utils.errors import CourseError
from tests.support import ROC, Notebook, course

WRONG = "def auc_trapezoid(fpr, tpr):\n    return np.diff(fpr) @ tpr[1:]"


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    publish.publish(folder, as_handout=True)
    return folder


def body(source):
    return ast.unparse(ast.parse(source).body[-1].body)


def test_no_solution_and_no_mistakes_code(handout):
    files = [file for file in handout.rglob("*") if file.is_file()]
    everything = b"".join(file.read_bytes() for file in files).decode(errors="ignore")
    assert not [file for file in files if "solution" in file.name or "answers" in file.parts]
    for chapter in chapters().values():
        for solved in chapter.solutions.values():
            for text in filter(None, (solved["code"], solved["explanation"][:60])):
                assert text not in everything and json.dumps(text)[1:-1] not in everything
        if not chapter.starters:
            continue
        modules = (handout / "course_checks" / chapter.folder.name).glob("*.py")
        nodes = [node for file in modules for node in ast.walk(ast.parse(file.read_bytes()))]
        bodies = {ast.unparse(node.body) for node in nodes if isinstance(node, ast.FunctionDef)}
        assert bodies
        for task in chapter.tasks.values():
            for mistake in getattr(task, "mistakes", []):
                assert body(inspect.getsource(mistake.function)) not in bodies
    for helper in "def rates_of(", "def commonest(", "def cells_of(", "def _margins(":
        assert helper not in everything  # only mistakes use these, and most stand in a shared.py


def test_it_checks_hints_and_marks_from_the_practice_key(handout):
    for name, chapter in chapters().items():
        if chapter.marked:
            Notebook(name).save(handout / "work" / f"{name}.ipynb")
    Notebook().answer("auc_trapezoid", WRONG).save(handout / "work" / f"{ROC}.ipynb")
    inside = {"cwd": handout, "env": os.environ | {"PYTHONPATH": str(handout)}}
    status = course("status", **inside).stdout
    rows = [line.split()[1] for line in status.splitlines() if line.startswith("0")]
    assert "".join(rows).replace("+", "") == "x" and "rectangles" in status
    code = "from course_utils import *; hint('roc_points'); solution('roc_points')"
    out = subprocess.check_output([sys.executable, "-c", code], text=True, **inside)
    assert "Hint 1 of 3" in out and "has no solutions" in out
    assert "--practice" in course("grade", "work", **inside).stderr

    subprocess.run(["git", "init", "-q"], cwd=handout, check=True)
    assert subprocess.run(["git", "check-ignore", f"work/{ROC}.ipynb"], cwd=handout).returncode == 1
    publish.publish(handout, as_handout=True)
    assert (handout / "work" / f"{ROC}.ipynb").exists()


def test_publishing_never_writes_among_other_files(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(CourseError, match="holds other files"):
        publish.publish(tmp_path, as_handout=True)
