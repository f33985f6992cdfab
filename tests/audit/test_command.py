"""`course audit`, on a file of one's own and on a class."""

import csv
import json
import zipfile

import pytest
from click.testing import CliRunner

from course_tools.auditing.analysis import _report
from course_tools.cli import main
from course_tools.running.runner import WholeRun

LOAD = """\
import pandas as pd
from sklearn.metrics import recall_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler
X = pd.read_csv("rows.csv")
y = X.pop("y")
"""
LEAK = "X = StandardScaler().fit_transform(X)  # <script>alert(1)</script>\n"
REST = """\
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
print(recall_score(y_test, GaussianNB().fit(X_train, y_train).predict(X_test)))
"""
ROWS = "a,b,y\n" + "".join(
    f"{n * 37 % 101},{n * n % 97 + 30 * (n % 2)},{n % 2}\n" for n in range(90)
)


def notebook(*cells, text="# A project"):
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": text}, *code]})


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")


def course_audit(*arguments):
    result = CliRunner().invoke(main, ["audit", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output


@pytest.mark.parametrize(
    ("name", "content", "code", "expected"),
    [
        ("own.py", "\n\n" + LOAD + LEAK + REST, 1, "  line 10:  X = StandardScaler()"),
        ("own.ipynb", notebook("%matplotlib inline\n" + LOAD, "%%time\n" + LEAK, REST), 1, "cell 3, line 2:"),
        ("own.ipynb", notebook(LOAD, LEAK, REST, text="我的期末專題"), 1, "切分前就做了前處理"),
        ("own.ipynb", notebook(LOAD, REST), 0, "none of the seven mistakes"),
        ("own.ipynb", notebook(LOAD, REST, "X.nothing"), 2, "Cell 4, at `X.nothing`, raised"),
        ("own.py", LOAD + "1 / 0\n" + REST, 2, "The script, at `1 / 0`, raised"),
        ("own.py", LOAD, 2, "nothing to audit"),
        ("own.ipynb", "<html>", 2, "it is a web page"),
        ("own.txt", LOAD, 2, "not a notebook or a script"),
    ],
    ids="script magics chinese sound cell-fails script-fails no-score unreadable other".split(),
)  # fmt: skip
def test_own_file(tmp_path, name, content, code, expected):
    write(tmp_path, {name: content, "rows.csv": ROWS})
    result = course_audit(tmp_path / name)
    assert expected in result[1]
    assert result[0] == code


def test_own_files_stay_as_they_are_and_the_files_own_calls_hide_nothing(tmp_path):
    calls = "from course_utils import audit, watch\naudit()\nwatch()\n"
    files = {
        "own.py": "from helper import *\n"
        + REST
        + calls
        + "open('rows.csv', 'w')\nopen('new', 'w')",
        "helper.py": LOAD + LEAK,
        "rows.csv": ROWS,
    }
    write(tmp_path, files)
    code, output = course_audit(tmp_path / "own.py")
    assert code == 1 and "scratch copy" in output and "helper.py line 8:" in output
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == files


@pytest.mark.slow
@pytest.mark.confined
def test_a_class(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("the marks")
    work = {
        "ada/project.ipynb": notebook(LOAD, LEAK, REST),
        "bo/main.py": "from helper import *\n" + REST,
        "bo/helper.py": LOAD,
        "cy/project.ipynb": notebook(LOAD, REST, f"raise Exception(open({str(secret)!r}).read())"),
        "=di/project.ipynb": "{",
        "美玲/project.ipynb": notebook(LOAD, LEAK, REST, text="我的期末專題"),
    }
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, content in (work | {f"{n.split('/')[0]}/rows.csv": ROWS for n in work}).items():
            archive.writestr(name, content)
    out = tmp_path / "findings"
    code, output = course_audit(tmp_path / "class.zip", "--out", out, "--jobs", 1)
    assert code == 0 and "With a mistake: 2. With none found: 1. Could not tell: 2." in output
    header, *rows = csv.reader((out / "findings.csv").read_text("utf-8-sig").splitlines())
    assert header == ["student", "file", "kind", "cell", "line", "message"]
    assert [(row[0], *row[2:5]) for row in rows] == [
        ("'=di", "not_followed", "", ""),
        ("ada", "prepared_before_split", "3", "1"),
        ("cy", "code_failed", "", ""),
        ("美玲", "prepared_before_split", "3", "1"),
    ]
    assert "PermissionError" in rows[2][5]
    pages = {page.stem: page.read_text("utf-8") for page in out.glob("students/*.html")}
    assert len(pages) == 5 and "&lt;script&gt;" in pages["ada"] and "<script" not in pages["ada"]
    assert "學習" in pages["美玲"] and "none of the seven" in pages["bo"]
    assert "2 of 5" in (out / "report.html").read_text("utf-8")


def test_a_folder_needs_an_output_folder(tmp_path):
    code, output = course_audit(tmp_path)
    assert code == 2 and "--out DIR" in output


@pytest.mark.parametrize("forged", [None, 3, {"mistakes": [{}]}, {"mistakes": "x", "looks": []}])
def test_a_result_of_the_wrong_shape_is_no_pass(forged):
    assert _report(WholeRun(forged, []), False, "en").exit_code == 2
