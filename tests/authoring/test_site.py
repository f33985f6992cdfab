"""What the site's pages say, before Sphinx sets them. A browser tests the rest."""

import os
import re
import subprocess

import pytest
import yaml
from nbformat.v4 import new_markdown_cell, new_notebook

from course_tools.authoring import address
from course_tools.authoring.edition import BADGES
from course_tools.authoring.release import Release
from course_tools.authoring.site import home, pages
from course_tools.authoring.source import ROOT
from course_utils.catalog import chapters
from course_utils.language import LANGUAGES, speaking
from tests.support import ROC, define, verdict_of

WELCOME, SIX = chapters()["00_welcome"], chapters()[ROC]


def sources(release, language):
    with speaking(language):
        return {
            path: text.decode() for path, text in pages.chapter_pages(release, language).items()
        }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_solution_has_its_number_its_task_and_a_link_from_the_chapter(language):
    release = Release(list(chapters().values()), solutions=True)
    texts = sources(release, language)
    for chapter in pages.with_solutions(release):
        page = texts[f"solutions/{chapter.name}.md"]
        tasks = re.findall(r"^\((\w+)\)=\n## (.+)\n\n:::.* task\n(.+)", page, re.MULTILINE)
        assert [name for name, _, _ in tasks] == list(chapter.starters)
        for name, heading, _ in tasks:
            assert (
                chapter.number(name) in heading
                and f"### {heading}" in texts[f"{chapter.name}.ipynb"]
            )
            assert f"(solutions/{chapter.name}.md#{name})" in texts[f"{chapter.name}.ipynb"]


def test_a_solution_shows_the_options_or_the_code_to_mend_and_no_blank():
    page = sources(Release([SIX], solutions=True), "en")[f"solutions/{ROC}.md"]
    assert "The TPR can go up, and the FPR can go down." in page
    assert SIX.starters["positive_scores"] in page
    assert "Your code here" not in page and '= "?"' not in page


def test_a_task_without_a_heading_of_its_own_keeps_its_last_paragraphs():
    cells = [new_markdown_cell(text) for text in ("## Wards\n\nA lesson.", "Count the beds.")]
    assert pages._task("50.1", cells) == ("", "Count the beds.")


def test_by_default_no_page_holds_a_solution_or_links_to_one():
    release = Release([WELCOME, SIX])
    texts = sources(release, "en")
    assert list(texts) == ["00_welcome.ipynb", f"{ROC}.ipynb"]
    assert "solutions/" not in str([texts, pages.page_links(release, "en")])


def test_a_course_with_an_address_links_to_colab(monkeypatch):
    badges = address.badges("https://github.com/owner/name", f"notebooks/{ROC}.ipynb")
    notebook = new_notebook(cells=[new_markdown_cell(badges, id=BADGES)])
    monkeypatch.setattr(Release, "edition", lambda *_: notebook)
    colab = f"https://colab.research.google.com/github/owner/name/blob/main/notebooks/{ROC}.ipynb"
    assert dict(pages.page_links(Release([SIX], True), "en")[ROC])["Open in Colab"] == colab


@pytest.mark.parametrize("name", home.WRONG_ANSWERS)
def test_the_home_pages_answers_are_diagnosed_and_earn_nothing(name):
    verdict = verdict_of(name, define(name, home.WRONG_ANSWERS[name]))
    assert verdict.points == 0
    assert any(known.message in verdict.message for known in verdict.task.diagnoses)


def test_the_home_page_shows_no_chapter_that_is_not_released():
    release = Release([WELCOME, chapters()["01_split"]])
    page = "\n".join([*home._feedback(release), *home._syllabus(release, "en")])
    assert "accuracy_of: not yet" in page and "roc_points" not in page
    assert set(re.findall(r"\b\d\d_[a-z_]+", page)) == {"00_welcome", "01_split"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_home_page_says_what_each_of_our_chapters_teaches(language):
    ours = [chapter for chapter in chapters().values() if chapter.name < "50"]
    with speaking(language):
        page = "\n".join(home._syllabus(Release(ours), language))
    assert re.findall(r"^\[.+\]\((\w+)\.ipynb\)\n.+", page, re.MULTILINE) == [c.name for c in ours]


@pytest.mark.parametrize("visibility", ["public", "private", "internal", ""])
def test_the_workflow_publishes_solutions_only_from_a_public_repository(visibility):
    steps = yaml.safe_load((ROOT / ".github/workflows/publish.yml").read_text())["jobs"]["build"]
    [step] = [step for step in steps["steps"] if step.get("name") == "Build the site"]
    script = f'uv() {{ echo "$@"; }}\n{step["run"]}'
    asked = subprocess.check_output(
        ["bash", "-ec", script], env=os.environ | {"VISIBILITY": visibility}
    )
    assert b"course publish" in asked and (b"--solutions" in asked) == (visibility == "public")
