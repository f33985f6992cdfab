"""docs/private-exercise.md, followed from `course new` to the marks."""

import json
import re
import shlex
import subprocess
import sys

import nbformat
import pytest

from course_tools.authoring.source import ROOT
from tests.support import table
from tests.test_installed import AS_ON_COLAB, copy_of_the_course, course_in, run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("kernels")]
PAGE = (ROOT / "docs" / "private-exercise.md").read_text("utf-8")
LEAKAGE, METRICS, WARDS = "03_normalization_leakage", "05_metrics", "50_wards"
FILLS = "def fill_gaps(a, b):\n    return [np.nan_to_num(x, nan={}) for x in (a, b)]"
ANSWERS = {
    "ada": {
        "miss_rate": "def miss_rate(truth, guess):\n    return 1 - guess[truth == 1].mean()",
        "fill_gaps": FILLS.format("np.nanmean(a)"),
        "n_wards_rows": 'n_wards_rows = len(load_csv("wards.csv"))',
    },
    "bob": {
        "miss_rate": "def miss_rate(truth, guess):\n    return guess[truth == 1].mean()",
        "fill_gaps": FILLS.format("np.nanmedian(np.r_[a, b])"),
        "n_wards_rows": "n_wards_rows = table.size",
    },
    "cyd": {
        "fill_gaps": FILLS.format("np.nanmean(x)"),
        "n_wards_rows": "n_wards_rows = len(table)",
    },
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = copy_of_the_course(tmp_path_factory.mktemp("own") / "course")
    (folder / "wards.csv").write_bytes("\ufeffward,days\r\n甲,3\r\n乙,9\r\n乙,4\r\n".encode())
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL):
        if kind == "sh":
            for line in block.splitlines():
                course_in(folder, *shlex.split(line.removeprefix(".uv/bin/uv run course")))
        elif block.startswith("# %%"):
            source = folder / "solutions" / f"{LEAKAGE}.py"
            scaffolded = r"# %% \[markdown\]\n# ### Exercise \S+ fill gaps.*?denominator\.\n"
            text = re.sub(scaffolded, block, source.read_text("utf-8"), count=1, flags=re.DOTALL)
            source.write_text(text, "utf-8")
        else:
            (folder / "course_checks/normalization_leakage/fill_gaps.py").write_text(block, "utf-8")
    (folder / "wards.csv").unlink()
    return folder


def answered(file, answers):
    notebook = nbformat.read(file, 4)
    for cell in notebook.cells:
        if name := re.match(r"(?:def )?(\w+)", cell.source):
            cell.source = answers.get(name[1], cell.source)
    return notebook


def test_it_changes_no_file_but_those_of_the_two_chapters(folder):
    changed = run("git", "diff", "--name-only", cwd=folder).split()
    assert changed and [p for p in changed if not re.search("metrics|normalization_leak", p)] == []


def test_the_handout_has_the_tasks_and_the_data_and_not_the_answers(folder):
    handout = folder.parent / "handout"
    assert "Write `miss_rate" in (handout / f"notebooks/zh-TW/{METRICS}.ipynb").read_text("utf-8")
    assert "y_pred[y_true == 1]" not in (handout / f"notebooks/{METRICS}.ipynb").read_text("utf-8")
    checks = (handout / "course_checks/normalization_leakage/fill_gaps.py").read_text("utf-8")
    assert "mean_of_each_part" in checks and "nanmean(part)" not in checks
    assert "choice" not in (handout / "course_checks/wards/practice_key.json").read_text()
    assert [file.name for file in (handout / "course_utils/data").iterdir()] == ["wards.csv"]


def test_the_private_copy_marks_it(folder, tmp_path):
    for student, answers in ANSWERS.items():
        (tmp_path / "class" / student).mkdir(parents=True)
        for name in LEAKAGE, METRICS, WARDS:
            notebook = answered(folder.parent / f"handout/notebooks/{name}.ipynb", answers)
            nbformat.write(notebook, tmp_path / "class" / student / f"{name}.ipynb")
    course_in(folder, "grade", tmp_path / "class", "--out", tmp_path / "marks")
    marks = {
        (row["student"], row["exercise"]): (row["points"], row["mistake"])
        for row in table(tmp_path / "marks/results.csv")
        if row["exercise"] in ANSWERS[row["student"]]
    }
    assert marks == {
        ("ada", "miss_rate"): ("2", ""),
        ("ada", "fill_gaps"): ("2", ""),
        ("ada", "n_wards_rows"): ("1", ""),
        ("bob", "miss_rate"): ("0", "share_found"),
        ("bob", "fill_gaps"): ("0", "learns_from_test_rows"),
        ("bob", "n_wards_rows"): ("0", ""),
        ("cyd", "fill_gaps"): ("0", "mean_of_each_part"),
        ("cyd", "n_wards_rows"): ("1", ""),
    }


def test_the_colab_file_carries_the_data_and_records_the_number(folder, tmp_path):
    notebook = answered(folder.parent / f"handout/colab/{WARDS}.ipynb", ANSWERS["ada"])
    hide_the_checkout = f"import sys\nsys.path = [p for p in sys.path if p != {str(ROOT)!r}]"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(hide_the_checkout))
    command, text = [sys.executable, "-c", AS_ON_COLAB], nbformat.writes(notebook).encode()
    saved = json.loads(subprocess.check_output(command, input=text, cwd=tmp_path))
    outputs = str([cell.get("outputs") for cell in saved["cells"]])
    assert "甲" in outputs and "`3`, is recorded" in outputs


def test_nbval_finds_the_new_chapter_true(folder):
    options = "-q", "--nbval", "--nbval-current-env", f"solutions/{WARDS}.ipynb"
    run(sys.executable, "-m", "pytest", *options, cwd=folder, PYTHONPATH=str(folder))
