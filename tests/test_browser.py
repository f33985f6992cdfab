"""JupyterLab in a real Chromium."""

import shutil
import socket
import subprocess
import time

import psutil
import pytest

from tests.support import COURSE, ROC

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("kernels")]
expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    expect.set_options(timeout=90_000)
    browser = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser).new_page(
            viewport={"width": 1200, "height": 1000}
        )


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """The address of a JupyterLab that `course start` has opened in an empty folder."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "config"))
    settings = tmp_path / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    options = ["--no-browser", f"--port={port}", "--IdentityProvider.token=test"]
    options += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with psutil.Popen(
        [*COURSE, "start", *options], cwd=tmp_path, stderr=subprocess.DEVNULL
    ) as server:
        while socket.socket().connect_ex(("127.0.0.1", port)):
            assert server.poll() is None
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


def run_all(page):
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()


def type_answer(page, name, body):
    editor = page.locator(".jp-CodeCell .cm-content", has_text=f"def {name}")
    editor.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(body)
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")


def test_a_wrong_and_then_a_right_answer(page, lab):
    page.goto(f"{lab}/?token=test")
    run_all(page)
    verdict = page.locator(".verdict").first
    expect(verdict).to_contain_text("accuracy_of: not attempted")
    expect(page.get_by_text("Next: ")).to_be_visible()
    type_answer(page, "accuracy_of", "def accuracy_of(a, b):\n    return np.sum(a == b)")
    expect(verdict).to_contain_text("divide by the number of predictions")
    type_answer(page, "accuracy_of", "def accuracy_of(a, b):\n    return np.mean(a == b)")
    expect(verdict).to_contain_text("accuracy_of: passed")


def test_dragging_the_threshold_redraws_the_figure(page, lab):
    page.goto(f"{lab}/lab/tree/{ROC}.ipynb?token=test")
    run_all(page)
    expect(page.get_by_text("0 of 13 points")).to_be_visible()
    picture, handle = page.locator("img.widget-image"), page.locator(".noUi-handle")
    before = picture.get_attribute("src")
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] - 60, box["y"], steps=5)
    page.mouse.up()
    expect(picture).not_to_have_attribute("src", before)
    expect(page.locator(".widget-readout")).not_to_have_text("0.5")
