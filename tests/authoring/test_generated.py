"""The generated notebooks are current, spoil nothing, link rightly, and print what they store."""

import json
import re
import subprocess
import sys

import jupytext
import nbformat
import pytest
from jupytext.config import load_jupytext_config

from course_tools.authoring import build
from course_tools.authoring.source import ROOT
from course_tools.editions import edition_file
from course_tools.recognition import lesson_of
from course_tools.statements import split_cell
from course_utils.catalog import chapters

each_chapter = pytest.mark.parametrize("name", list(chapters()))


def test_every_source_is_built_and_nothing_else():
    assert [file.stem for file in build.sources()] == list(chapters())


@each_chapter
def test_generated_files_are_current(name):
    assert build.stale_files(*build.sources([name])) == [], "run `course build`"


@each_chapter
def test_built_solutions_match_their_script_so_that_jupytext_opens_them(name):
    [script] = build.sources([name])
    notebook = nbformat.read(script.with_suffix(".ipynb"), as_version=4)
    config = load_jupytext_config(str(script))
    assert jupytext.writes(notebook, "py:percent", config=config) == script.read_text("utf-8")


@each_chapter
def test_learner_notebook_is_valid_and_gives_nothing_away(name):
    chapter = chapters()[name]
    notebook = nbformat.read(edition_file(chapter), as_version=4)
    nbformat.validate(notebook)
    sources = "\n".join(cell.source for cell in notebook.cells)
    for solved in chapter.solutions.values():
        assert solved["code"] not in sources
        assert not solved["explanation"] or solved["explanation"] not in sources
    assert "verdict" not in json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert not {"widgets", "jupytext"} & notebook.metadata.keys()
    for statement in lesson_of(chapter):
        assert not (statement.reads | statement.binds) & chapter.starters.keys()
    checked = [n for cell in notebook.cells for s in split_cell(cell.source) for n in s.checks]
    assert checked == list(chapter.starters)


@each_chapter
def test_links_between_chapters_lead_somewhere(name):
    source = (ROOT / "solutions" / f"{name}.py").read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", source):
        text = (ROOT / "solutions" / (target or name)).with_suffix(".py").read_text("utf-8")
        headings = re.findall(r"^# #+ (.+)$", text, re.MULTILINE)
        assert not anchor or anchor in [heading.replace(" ", "-") for heading in headings]


@pytest.mark.slow
@pytest.mark.xdist_group("kernels")  # two kernels that start at once can pick the same port
@each_chapter
def test_nbval_finds_the_stored_outputs_true(name):
    files = [f"{folder}/{name}.ipynb" for folder in ("solutions", "notebooks")]
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", *files]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode in (0, 5 * (not lesson_of(chapters()[name]))), result.stdout
