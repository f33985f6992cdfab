"""The Traditional Chinese edition: complete, faithful in form, and the same course."""

import json
import re
from collections import Counter, defaultdict

import pytest

from course_tools.authoring import build, translation
from course_tools.authoring.source import ROOT, read_source
from course_tools.grading import batch
from course_tools.learning import update
from course_utils import check, hint, solution
from course_utils.catalog import chapters
from course_utils.language import say, speaking
from tests.support import ROC, Notebook, table

ZH = "zh-TW"
CATALOGUES = [*sorted(translation.code_texts()), *chapters()]
HAN = re.compile("[\u4e00-\u9fff]")
AREA, WRONG = "auc_trapezoid", "def auc_trapezoid(f, t):\n    return np.diff(f) @ t[1:]"
MUST_SURVIVE = {
    "code": r"```.*?```|`[^`]+`",
    "maths": r"\$\$.*?\$\$|\$[^$\n]+\$",
    "links": r"\]\([^)\s]+\)",
    "placeholders": r"\{\w+\}",
    "headings": r"(?m:^#+ )",
    "options": r"\*\*\([a-z]\)\*\*",
    "table rows": r"(?m:^\|)",
    "decimals": r"\d+\.\d+",
}
MAY_REPEAT = "code", "maths", "decimals"


def english(name):
    if name not in chapters():
        return translation.code_texts()[name]
    return translation.chapter_texts(read_source(*build.sources([name])), chapters()[name])


@pytest.mark.parametrize("name", CATALOGUES)
def test_every_text_has_a_translation(name):
    """A mended English text keeps its translation, as fuzzy, and the build asks for a review."""
    wanted = english(name)
    entries = translation.entries(translation.refreshed(ZH, name, wanted))
    assert [text for text in wanted if not entries[text]] == []


@pytest.mark.parametrize("name", CATALOGUES)
def test_code_maths_links_and_placeholders_survive(name):
    def parts(pattern, text):
        text = re.sub(r"\\text\{[^}]*\}", r"\\text{}", text)  # a formula's words are translated
        text = re.sub(r'set_language(, |\("zh-TW"\))| --language zh-TW', "", text)
        return Counter(" ".join(part.split()) for part in re.findall(pattern, text, re.DOTALL))

    lost = [
        (kind, text[:60], parts(pattern, text) - parts(pattern, translated))
        for text, translated in translation.translations(ZH, name).items()
        for kind, pattern in MUST_SURVIVE.items()
        if parts(pattern, text).keys() - parts(pattern, translated).keys()
        or (kind not in MAY_REPEAT and parts(pattern, text) != parts(pattern, translated))
    ]
    assert lost == []


@pytest.mark.parametrize("name", CATALOGUES)
def test_terms_follow_the_glossary(name):
    rows = (ROOT / "translations" / ZH / "glossary.md").read_text("utf-8").splitlines()
    avoid = [word for row in rows if row.count("|") == 4 for word in re.findall("~~(.+?)~~", row)]
    text = "".join(translation.translations(ZH, name).values())
    assert avoid and [word for word in avoid if word in text] == []


@pytest.mark.parametrize("name", list(chapters()))
def test_emphasis_closes_beside_chinese_punctuation(name):
    from markdown_it import MarkdownIt

    for text in translation.translations(ZH, name).values():
        rendered = re.sub(r"<code.*?</code>", "", MarkdownIt().render(text), flags=re.DOTALL)
        assert "**" not in rendered, text


def test_a_heading_has_one_translation():
    seen = defaultdict(set)
    for name in chapters():
        for heading, translated in translation.headings(translation.translations(ZH, name)).items():
            seen[heading].add(translated)
    assert {heading: forms for heading, forms in seen.items() if len(forms) > 1} == {}


@pytest.mark.parametrize("name", list(chapters()))
def test_code_cells_are_identical_apart_from_the_set_up(name):
    def speaks(cell):
        return "setup" in cell["id"] or cell["source"].endswith("progress()")

    def code(language):
        cells = Notebook(name, solved=False, language=language).cells
        return [c["source"] for c in cells if c["cell_type"] == "code" and not speaks(c)]

    assert code(ZH) == code("en")


def test_feedback_hints_and_solutions_are_translated(capsys):
    with speaking(ZH):
        exec(f"import numpy as np\n{WRONG}\ncheck({AREA!r})", {"check": check})
        hint(AREA)
        solution(AREA)
        assert say("An instructor's own sentence.") == "An instructor's own sentence."
    out = capsys.readouterr().out
    assert HAN.search(out) and not re.search("not yet|rectangles|Hint|See |segments", out)


@pytest.mark.slow
@pytest.mark.confined
def test_both_editions_grade_alike_in_one_batch(tmp_path):
    for language in "en", ZH:
        Notebook(language=language).answer(AREA, WRONG).save(
            tmp_path / "class" / language / "a.ipynb"
        )
    batch.grade([tmp_path / "class"], tmp_path / "out")
    rows = [list(row.values())[1:] for row in table(tmp_path / "out" / "results.csv")]
    assert rows[:7] == rows[7:]
    pages = {page.stem: page.read_text("utf-8") for page in (tmp_path / "out/feedback").iterdir()}
    assert "rectangles" in pages["en"] and not HAN.search(pages["en"])
    assert "rectangles" not in pages[ZH] and HAN.search(pages[ZH])


def test_update_moves_work_to_the_other_edition_and_back(tmp_path):
    def sources():
        return ["".join(cell["source"]) for cell in json.loads(file.read_bytes())["cells"]]

    file = Notebook().before(AREA, "mine = 1").save(tmp_path / f"{ROC}.ipynb")
    before = sources()
    list(update.update(tmp_path, ZH))
    assert sources() == [c["source"] for c in Notebook(language=ZH).before(AREA, "mine = 1").cells]
    list(update.update(tmp_path, "en"))
    assert sources() == before
