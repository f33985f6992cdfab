"""A downloaded notebook promises only what it has, and runs with few libraries."""

import json
import os
import re
import subprocess
import sys

import nbformat
import pytest

from course_tools.authoring.release import Release
from course_tools.authoring.site.home import WRONG_ANSWERS
from course_tools.authoring.standalone import standalone_files
from course_utils.catalog import chapters
from tests.support import ROC

EDITIONS = pytest.mark.parametrize("edition", ["", "zh-TW/"])
AUDIT = "12_audit_your_own"


def downloads(*names, solutions=False):
    files = standalone_files(Release([chapters()[name] for name in names], solutions))
    return {path: nbformat.reads(content.decode(), 4) for path, content in files.items()}


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


@pytest.fixture(scope="module")
def few():
    return downloads("00_welcome", ROC, "10_field_guide")


@EDITIONS
def test_the_welcome_page_promises_no_solutions_and_no_marks_for_other_chapters(few, edition):
    welcome = few[f"{edition}00_welcome.ipynb"]
    assert "`hint(" in prose(welcome) and f"({ROC}.ipynb)" in prose(welcome)
    assert not re.search("`solution|course status", prose(welcome))
    assert "progress()" not in "".join(cell.source for cell in welcome.cells)
    assert few[f"{edition}{ROC}.ipynb"].cells[-1].source.endswith("progress()")


@EDITIONS
def test_the_field_guide_links_to_sections_of_the_chapters_beside_it(few, edition):
    links = re.findall(
        r"\]\((\d\d_\w+)\.ipynb#(.+?)\)", prose(few[f"{edition}10_field_guide.ipynb"])
    )
    headings = re.findall("^#+ (.+)", prose(few[f"{edition}{ROC}.ipynb"]), re.MULTILINE)
    assert {name for name, _ in links} == {ROC}
    assert {anchor for _, anchor in links} <= {heading.replace(" ", "-") for heading in headings}


def test_the_set_up_cell_is_for_every_reader(few):
    first = next(cell for cell in few[f"{ROC}.ipynb"].cells if cell.cell_type == "code")
    assert "run this cell first" in first.source and "Colab" not in first.source.splitlines()[0]


@pytest.fixture(scope="module")
def run_alone(tmp_path_factory):
    """Runs a notebook where there is no course, no ipywidgets and no Babel."""
    folder = tmp_path_factory.mktemp("alone")
    libraries = ["ipykernel", "matplotlib", "nbclient", "pandas", "scikit-learn"]
    subprocess.check_call(["uv", "venv", "--python", sys.executable, "env"], cwd=folder)
    subprocess.check_call(["uv", "pip", "install", "--python", "env", *libraries], cwd=folder)
    assert not [*folder.glob("env/lib/*/*/ipywidgets"), *folder.glob("env/lib/*/*/babel")]
    variables = {"PATH": f"{folder}/env/bin{os.pathsep}{os.defpath}", "OMP_NUM_THREADS": "1"}

    def run(notebook):
        nbformat.write(notebook, file := folder / "downloaded.ipynb")
        command = [folder / "env/bin/jupyter-execute", "--inplace", "--startup_timeout=300", file]
        subprocess.check_call(command, cwd=folder, env=variables)
        outputs = [cell.get("outputs", []) for cell in nbformat.read(file, 4).cells]
        return json.dumps(outputs, ensure_ascii=False)

    return run


@pytest.mark.slow
def test_a_chinese_chapter_with_controls_runs_and_checks(run_alone):
    notebook, chapter = downloads(ROC)[f"zh-TW/{ROC}.ipynb"], chapters()[ROC]
    answers = WRONG_ANSWERS | {"rates_at": chapter.solutions["rates_at"]["code"]}
    for name in "rates_at", "roc_points":
        [cell] = [cell for cell in notebook.cells if cell.source == chapter.starters[name]]
        cell.source = answers[name]
    shown = run_alone(notebook)
    assert "<Figure with controls>" in shown
    assert "rates_at：通過" in shown and "由低到高" in shown


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "headline"), [("", "Audit: 3 mistakes"), ("zh-TW/", "稽核")])
def test_the_audit_works_in_its_chapter(run_alone, edition, headline):
    notebook = downloads(AUDIT)[f"{edition}{AUDIT}.ipynb"]
    assert "`course`" in notebook.cells[1].source
    shown = run_alone(notebook)
    assert headline in shown and "(resampled_before_split)" in shown
