"""A learner's first day and their second, in JupyterLab in a real Chromium, in both languages."""

import os
import re
import shutil
import socket
import subprocess
import time
from functools import partial

import psutil
import pytest

from course_utils.language import LANGUAGES, say, speaking
from tests.learning.support import AREA, WRONG
from tests.support import COURSE, ROC, Notebook

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("kernels")]
playwright = pytest.importorskip("playwright.sync_api")
expect, PATIENCE = playwright.expect, 180_000


@pytest.fixture(scope="module", params=LANGUAGES)
def lab(request, tmp_path_factory):
    """The address of a JupyterLab that `course start` has opened, with chapter 6 nearly done."""
    home = tmp_path_factory.mktemp("learner")
    Notebook(language=request.param).answer(AREA, WRONG).save(home / "work" / f"{ROC}.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", f"--port={port}", "--IdentityProvider.token=test"]
    options += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [*COURSE, "start", "--language", request.param, *options]
    variables = os.environ | {"JUPYTER_CONFIG_DIR": str(home / "config")}
    with (
        psutil.Popen(command, cwd=home, env=variables, stderr=subprocess.DEVNULL) as server,
        speaking(request.param),
    ):
        while socket.socket().connect_ex(("127.0.0.1", port)):
            assert server.poll() is None
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


@pytest.fixture
def page():
    expect.set_options(timeout=PATIENCE)
    program = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])))
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        page.set_default_timeout(PATIENCE)
        yield page


def visit(page, lab, name):
    page.goto(f"{lab}/lab/tree/{name}.ipynb?token=test&reset")
    expect(page.get_by_text("| Idle")).to_be_visible()


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.get_by_text(item, exact=True).click()


def run_cell(page, text, source=None):
    page.locator(".jp-CodeCell .cm-content", has_text=text).last.click()
    if source:
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source)
    page.keyboard.press("Control+Enter")


def come_back(page, lab, name):
    """Save, lose the kernel, and open the notebook again."""
    with page.expect_response(
        lambda response: response.request.method == "PUT" and name in response.url
    ):
        choose(page, "File", "Save Notebook")
    page.goto("about:blank")
    for session in page.request.get(f"{lab}/api/sessions?token=test").json():
        assert page.request.delete(f"{lab}/api/sessions/{session['id']}?token=test").ok
    visit(page, lab, name)


def run_progress_alone(page):
    """Returns its new output."""
    run_cell(page, "progress()")
    cell = page.locator(".jp-CodeCell").last
    expect(cell.locator(".jp-InputPrompt")).to_have_text("[1]:")
    return cell.locator(".jp-OutputArea")


def test_the_welcome_page(page, lab):
    page.goto(f"{lab}/?token=test")
    expect(page.get_by_text("| Idle")).to_be_visible()
    choose(page, "Run", "Run All Cells")
    verdict, answer = page.locator(".verdict").first, partial(run_cell, page, "def accuracy_of")
    expect(verdict).to_contain_text(say("{name}: not attempted", name="accuracy_of"))
    expect(page.get_by_role("link", name=f"6.5 {AREA}")).to_be_attached()
    for code, points in ("np.sum(a == b)", 0), ("np.mean(a == b)", 1):
        answer(f"def accuracy_of(a, b):\n    return {code}")
        run_cell(page, 'check("accuracy_of")')
        expect(verdict).to_contain_text(say("{points} of 1 point", points=points))
        if not points:
            expect(verdict).to_contain_text("除以" if say("done") != "done" else "divide by")
    run_cell(page, "q_stale_answer =", 'q_stale_answer = "b"')

    come_back(page, lab, "00_welcome")
    shown = run_progress_alone(page)
    expect(shown.get_by_role("row").nth(1)).to_contain_text(say("done"))
    expect(shown).to_contain_text(say("{points} of {most} points", points=11, most=13))
    shown.get_by_role("link", name=f"6.5 {AREA}").click()
    expect(page.locator("h3", has_text="6.5")).to_be_in_viewport()


def test_a_chapter_and_its_controls(page, lab):
    visit(page, lab, ROC)
    choose(page, "Run", "Run All Cells")
    score = say("{points} of {most} points", points=11, most=13)
    expect(page.get_by_text(score)).to_be_attached()
    picture, handle = page.locator("img.widget-image"), page.locator(".noUi-handle")
    before = picture.get_attribute("src")
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] - 60, box["y"], steps=5)
    page.mouse.up()
    expect(picture).not_to_have_attribute("src", before)
    expect(page.locator(".widget-readout")).not_to_have_text("0.5")

    come_back(page, lab, ROC)
    cell = page.locator(".jp-CodeCell", has_text="threshold_slider")
    dead = cell.locator(".jp-OutputArea-output").first
    dead.scroll_into_view_if_needed()
    expect(dead).to_have_css("content", re.compile("data:image/png"))
    assert dead.bounding_box()["height"] > 200
    shown = run_progress_alone(page)
    expect(shown).to_contain_text(score)
    shown.get_by_role("link", name=f"6.5 {AREA}").click()
    expect(page.locator("h3", has_text="6.5")).to_be_in_viewport()


def test_the_field_guide_opens_a_section(page, lab):
    visit(page, lab, "10_field_guide")
    page.locator('a[href*="07_tuning.ipynb"]').first.click()
    heading = page.locator("h2", has_text=say("Nested cross-validation")).first
    expect(heading).to_be_in_viewport()
