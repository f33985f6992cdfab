"""The published site as a reader uses it, in both languages, in a real Chromium."""

import functools
import http.server
import re
import shutil
import threading
import zipfile
from urllib.parse import unquote, urldefrag

import pytest

from course_utils.catalog import chapters
from tests.support import ROC, course

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("kernels")]
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
EDITIONS = pytest.mark.parametrize("edition", ["", "zh-TW/"])
PHONE = {"width": 375, "height": 700}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its address is below the server's root, as on GitHub Pages."""
    out = tmp_path_factory.mktemp("published")
    result = course("publish", "--out", out, "--solutions")
    assert result.returncode == 0, result.stderr
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=out)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=90_000)
    program = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])))
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, site):
    """No script may fail, and nothing may be fetched from elsewhere."""
    faults = []
    with browser.new_page(viewport={"width": 1300, "height": 900}, reduced_motion="reduce") as page:
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.route(
            lambda url: not url.startswith(site),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        yield page
    assert faults == []


def values(page, selector, expression):
    return page.eval_on_selector_all(selector, f"all => all.map(e => {expression})")


def test_every_link_works_and_every_page_fits_a_phone_and_has_a_twin(page, site):
    page.set_viewport_size(PHONE)
    queue, anchors, sections, twins, wanted = [site + "index.html"], {}, {}, {}, set()
    while queue:
        if (url := queue.pop()) in anchors:
            continue
        if not url.endswith(".html"):
            anchors[url] = set()
            assert page.request.head(url).ok, url
            continue
        assert page.goto(url).ok, url
        anchors[url] = set(values(page, "[id]", "e.id"))
        sections[url] = values(page, "article section", "e.id")
        [twins[url]] = set(values(page, "a.edition", "e.href"))
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, url
        assert all(values(page, ".formulas", "e.scrollWidth <= e.clientWidth")), url
        assert all(values(page, "img", "e.naturalWidth && e.alt")), url
        assert all(values(page, ".cell_output img", "e.parentElement.href === e.src")), url
        for target, anchor in map(urldefrag, values(page, "a[href]", "e.href")):
            if target.startswith(site):
                queue.append(target)
                wanted.add((target, unquote(anchor)))
    assert [(url, anchor) for url, anchor in wanted if anchor and anchor not in anchors[url]] == []
    for url, twin in twins.items():
        assert twins[twin] == url != twin and sections[url] == sections[twin]
        assert not any(re.fullmatch(r"id\d+", name) for name in sections[url]), url
    for name in chapters():
        for root in site, f"{site}zh-TW/":
            assert {f"{root}{name}.html", f"{root}_static/downloads/{name}.ipynb"} <= anchors.keys()


@pytest.mark.parametrize(
    ("edition", "feedback", "finding", "download"),
    [
        ("", "lowest first", "Prepared before the split", "Download the notebooks"),
        ("zh-TW/", "由低到高", "切分", "下載全部筆記本"),
    ],
)
def test_the_home_page_shows_the_course_at_work(page, site, edition, feedback, finding, download):
    page.goto(f"{site}{edition}index.html")
    expect(page.locator(".verdict")).to_contain_text(feedback)
    expect(page.locator(".audit")).to_contain_text(finding)
    written, mended = map(float, re.findall(r"0\.\d{3}", page.inner_text(".audit"))[:2])
    assert written > 0.7 and mended < 0.6
    assert page.locator(".chapter").count() == len(chapters())
    with page.expect_download() as started:
        page.get_by_role("link", name=download).click()
    assert zipfile.ZipFile(started.value.path()).namelist() == [f"{n}.ipynb" for n in chapters()]


def search(page, root, query):
    page.goto(f"{root}index.html")
    page.get_by_role("search").get_by_role("textbox").fill(query)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=re.compile("Search Results|搜尋結果"))).to_be_visible()
    return values(page, "ul.search a", "e.getAttribute('href')")


@pytest.mark.parametrize(
    ("edition", "query", "section"),
    [
        ("", "radar", f"{ROC}.html#the-two-columns-of-predict-proba"),
        ("", "Nested cross-validation", "07_tuning.html#nested-cross-validation"),
        ("zh-TW/", "閾值", f"{ROC}.html#a-score-is-not-yet-a-decision"),
        ("zh-TW/", "混淆矩陣", "05_metrics.html#two-numbers-in-one"),
        ("zh-TW/", "roc_auc_score", f"{ROC}.html#the-two-columns-of-predict-proba"),
        ("zh-TW/", "折", "07_tuning.html#folds-are-not-independent"),
    ],
)
def test_search_opens_the_section_and_never_a_solution(page, site, edition, query, section):
    results = search(page, site + edition, query)
    assert not [result for result in results if "solutions" in result]
    page.locator(f'ul.search a[href="{section}"]').click()
    opened = page.locator("section:target")
    expect(opened.locator("h2, h3").first).to_be_in_viewport()
    expect(opened).to_contain_text(query)


def test_search_wants_every_term_in_either_script(page, site):
    found = [set(search(page, f"{site}zh-TW/", query)) for query in ("AUC", "同分", "AUC同分")]
    assert found[0] != found[2] == found[0] & found[1] != set()


@pytest.mark.parametrize(("edition", "other"), [("", "zh-TW/"), ("zh-TW/", "")])
def test_the_other_language_opens_where_you_were_reading(page, site, edition, other):
    page.goto(f"{site}{edition}{ROC}.html")
    page.locator("#when-scores-tie p").first.evaluate(
        "e => e.scrollIntoView({behavior: 'instant'})"
    )
    page.locator(".sidebar-sticky .edition").click()
    expect(page).to_have_url(f"{site}{other}{ROC}.html#when-scores-tie")
    expect(page.locator("#when-scores-tie > h2")).to_be_in_viewport()


@pytest.mark.parametrize(("edition", "heading"), [("", "Question 6.2"), ("zh-TW/", "選擇題 6.2")])
def test_a_task_links_to_its_solution(page, site, edition, heading):
    page.goto(f"{site}{edition}{ROC}.html")
    page.locator("#question-6-2 .aside-link a").click()
    expect(page).to_have_url(re.compile(f"{site}{edition}solutions/{ROC}.html#"))
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()
    assert page.locator("section:target .task li").count() == 4


def test_chinese_navigation_and_formulas_have_no_english(page, site):
    page.goto(f"{site}zh-TW/05_metrics.html")
    parts = ".caption, .toc-title, .context, .back-to-top, .skip-to-content, .formulas"
    words = values(page, parts, "e.textContent") + values(page, "[aria-label]", "e.ariaLabel")
    assert [word for word in words if re.search("[a-z]{3}", word)] == []


@EDITIONS
def test_a_root_stretches_over_its_fractions(page, site, edition):
    page.goto(f"{site}{edition}07_tuning.html", wait_until="networkidle")
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    # With no maths font the sign keeps the width of a letter, however tall its contents.
    tall, low = (
        values(
            page, roots, "e.children[0].getBoundingClientRect().x - e.getBoundingClientRect().x"
        )[0]
        for roots in (".formulas msqrt", "p msqrt")
    )
    assert tall > low > 0
