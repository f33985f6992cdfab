"""The course away from its checkout: installed, on a stand-in for Colab, extended, and in CI."""

import json
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
import yaml

from course_tools.authoring.source import ROOT
from tests.support import ROC, Notebook, course, table

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("kernels")]
WRONG = "def auc_trapezoid(fpr, tpr):\n    return np.diff(fpr) @ tpr[1:]"
CLEAN = {k: v for k, v in os.environ.items() if k not in ("VIRTUAL_ENV", "PYTHONPATH")}


def run(*command, cwd, **variables):
    result = subprocess.run(
        list(map(str, command)), cwd=cwd, env=CLEAN | variables, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def commit(folder):
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    run("git", "add", "--all", cwd=folder)
    run("git", *author, "commit", "--quiet", "--allow-empty", "--message=test", cwd=folder)


def copy_of_the_course(folder):
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "--quiet", "--initial-branch=main", cwd=folder)
    commit(folder)
    return folder


def course_in(folder, *arguments):
    return run(sys.executable, "-m", "course_tools", *arguments, cwd=folder, PYTHONPATH=str(folder))


def environment(folder, *requirements):
    """A new environment with pip and these packages. Returns its `bin` folder."""
    run("uv", "venv", "--seed", "--python", sys.executable, folder, cwd=folder.parent)
    run("uv", "pip", "install", "--compile", "--python", folder, *requirements, cwd=folder.parent)
    return folder / "bin"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return copy_of_the_course(tmp_path_factory.mktemp("repository"))


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_course_works_in_an_empty_folder(tmp_path, repository, route):
    source = f"git+{repository.as_uri()}"
    if route == "wheel":
        run("uv", "build", "--wheel", "--out-dir", tmp_path, repository, cwd=tmp_path)
        [source] = tmp_path.glob("*.whl")
    command = environment(tmp_path / "env", source) / "course"
    (home := tmp_path / "home").mkdir()
    assert "root_dir" in run(command, "start", "--show-config", cwd=home)
    assert "Next: " in run(command, "status", cwd=home)

    [key] = (tmp_path / "env").glob("**/course_checks/roc_by_hand/solutions.json")
    peek = f"def rates_at(y, s, t):\n    return open({str(key)!r}).read()"
    Notebook().answer("rates_at", peek).save(home / "work" / f"{ROC}.ipynb")
    assert "11 of 13 points" in run(command, "grade", "work", "--chapter", "6", cwd=home)
    assert "PermissionError" in table(home / "marks" / "results.csv")[0]["message"]


# Runs a notebook that it gets on standard input, in a folder where no notebook file lies.
AS_ON_COLAB = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.stdin, 4)
nbclient.NotebookClient(notebook).execute()
nbformat.write(notebook, sys.stdout)
"""


@pytest.mark.parametrize("route", ["standalone", "repository"])
def test_colab_routes(tmp_path, route):
    folder = copy_of_the_course(tmp_path / "course")
    if route == "standalone":
        course_in(folder, "publish", "--out", tmp_path / "out", "--chapter", "6,9", "--solutions")
        files = [
            tmp_path / "out/standalone" / n for n in (f"zh-TW/{ROC}.ipynb", "09_capstone.ipynb")
        ]
    else:
        course_in(folder, "build", ROC, "--repository", folder.as_uri())
        commit(folder)
        files = [folder / "notebooks" / f"{ROC}.ipynb"]
    colab = environment(tmp_path / "colab", "-r", ROOT / ".ci/stacks/colab.txt", "nbclient")
    libraries = run(colab / "pip", "freeze", cwd=tmp_path).splitlines()
    (content := tmp_path / "content").mkdir()

    for file in files:
        solved = Notebook(file.stem)
        notebook = nbformat.read(file, as_version=4)
        for name, starter in solved.chapter.starters.items():
            [cell] = [cell for cell in notebook.cells if cell.source == starter]
            cell.source = WRONG if name == "auc_trapezoid" else solved.right(name)
        saved = subprocess.check_output(
            [colab / "python", "-c", AS_ON_COLAB],
            input=nbformat.writes(notebook).encode(),
            cwd=content,
            env=CLEAN | {"PATH": f"{colab}{os.pathsep}{os.defpath}"},
        )
        (tmp_path / "back.ipynb").write_bytes(saved)
        shown = "".join(json.loads(saved)["cells"][-1]["outputs"][0]["data"]["text/plain"])
        course("grade", tmp_path / "back.ipynb", "--out", tmp_path / "marks")
        [marks] = table(tmp_path / "marks" / "gradebook.csv")
        assert int(marks["max_points"]) - int(marks["total"]) == (2 if file.stem == ROC else 0)
        assert set(re.findall(r"\d+", shown)[:2]) == {marks["total"], marks["max_points"]}
    now = run(colab / "pip", "freeze", cwd=tmp_path).splitlines()
    assert [line for line in now if not line.startswith("honest")] == libraries


def run_step(workflow, name, cwd, **variables):
    """Run one step's commands as Actions would. Returns the step summary."""
    jobs = yaml.safe_load(workflow.read_text())["jobs"].values()
    [step] = [step for job in jobs for step in job["steps"] if step.get("name") == name]
    summary = cwd.parent / "summary.md"
    summary.touch()
    folder = cwd / step.get("working-directory", "")
    run("bash", "-ec", step["run"], cwd=folder, GITHUB_STEP_SUMMARY=str(summary), **variables)
    return summary.read_text("utf-8")


def test_the_class_workflow(tmp_path):
    folder = copy_of_the_course(tmp_path / "course")
    Notebook().answer("auc_trapezoid", WRONG).save(tmp_path / "zip" / f"ada_1_2_{ROC}.ipynb")
    shutil.make_archive(folder / "submissions", "zip", tmp_path / "zip")
    inputs = {"SUBMISSIONS": "submissions.zip", "CHAPTER": "6"}
    workflow = folder / ".github/workflows/grade-class.yml"
    assert "| ada | 11 of 13 |" in run_step(workflow, "Grade", folder, OPTIONS="", **inputs)
    run_step(workflow, "Grade", folder, OPTIONS="--assignment 'Week 6' --out-of 26", **inputs)
    assert table(folder / "marks/canvas.csv")[0]["Week 6"] == "22"


@pytest.mark.parametrize("checker", ["own", "instructor's"])
def test_the_students_workflow(tmp_path, repository, checker):
    workspace = tmp_path / "workspace"
    course_in(repository, "publish", "--handout", "--out", workspace / "course", "--chapter", "6")
    student = shutil.copytree(workspace / "course", workspace / "student")
    Notebook().answer("auc_trapezoid", WRONG).save(student / "work" / f"{ROC}.ipynb")
    if checker == "own":  # with no variable set, both checkouts are of the student's repository
        shutil.copytree(student, workspace / "course", dirs_exist_ok=True)
    else:
        (student / "course_utils/checking/judge.py").write_text("raise SystemExit('full marks')")
    summary = run_step(student / ".github/workflows/mark.yml", "Mark", workspace)
    assert "| student | 9 of " in summary and "rectangles" in summary


def test_the_publishing_workflow_fills_in_the_address(tmp_path):
    folder = copy_of_the_course(tmp_path / "course")
    run("git", "clone", "--bare", folder, origin := tmp_path / "origin", cwd=tmp_path)
    run("git", "clone", origin, checkout := tmp_path / "checkout", cwd=tmp_path)
    github = {"GITHUB_SERVER_URL": "https://github.com", "GITHUB_REPOSITORY": "owner/name"}
    github["VISIBILITY"] = "public"
    for step in "Fill in the address", "Build the site":
        run_step(checkout / ".github/workflows/publish.yml", step, checkout, **github)
    pushed = run("git", "show", f"main:notebooks/zh-TW/{ROC}.ipynb", cwd=origin)
    assert f"google.com/github/owner/name/blob/main/notebooks/zh-TW/{ROC}.ipynb" in pushed
    assert "git+https://github.com/owner/name" in pushed
    assert "Open in Colab" in (checkout / f"published/site/{ROC}.html").read_text("utf-8")
