"""The students' copy holds no answer and no later chapter, and still checks, hints and marks."""

import ast
import base64
import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest

from course_tools.authoring import build, handout, publish, redact, translation, uses
from course_tools.authoring.release import Release
from course_tools.authoring.source import PACKAGE, ROOT, read_source
from course_tools.learning.cells import cell_id
from course_utils.catalog import chapters
from course_utils.checking.exercise import Question
from course_utils.errors import CourseError
from tests.support import ROC, Notebook, course

WRONG = "def auc_trapezoid(fpr, tpr):\n    return np.diff(fpr) @ tpr[1:]"
ALL = list(chapters().values())
RELEASED, LATER = ALL[:4], ALL[4:]


def squashed(text):
    """The same whether it stands in JSON, in a catalogue or in Python, however it is wrapped."""
    text = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), text)
    return re.sub(r"""\\n|[\s\\"',]""", "", text)


def unpacked(files):
    """Every file, and every file in an archive that one of them carries."""
    for path, content in files.items():
        yield path, content
        for carried in re.findall(rb"UEsDB[A-Za-z0-9+/=]{1000,}", content):
            archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(carried)))
            yield from ((f"{path}!{name}", archive.read(name)) for name in archive.namelist())


def every_byte(files):
    contents = {content for _, content in unpacked(files)}
    return "\0".join(squashed(content.decode(errors="ignore")) for content in contents)


def found(texts, everything):
    return [text for text in texts if squashed(text) in everything]


def in_both_languages(chapter, texts):
    chinese = translation.translations("zh-TW", chapter.name)
    return {*texts, *(chinese[text] for text in texts if text in chinese)} - {""}


def answers_of(chapter):
    """Whatever would give away a mark."""
    texts = [text for solved in chapter.solutions.values() for text in solved.values()]
    for name, task in chapter.tasks.items():
        if isinstance(task, Question) and chapter.marked:
            texts += [*translation.feedback_texts(task), str(chapter.key(name).get("choice", ""))]
            if name.startswith("w_"):
                texts.append(" ".join(chapter.references[name].split()))
    return in_both_languages(chapter, texts)


def texts_of(chapter):
    texts = translation.chapter_texts(read_source(*build.sources([chapter.name])), chapter)
    return in_both_languages(chapter, [*texts, *chapter.starters.values(), *chapter.lesson_cells])


@pytest.fixture(scope="module")
def week():
    return handout.repository_files(Release(RELEASED))


@pytest.fixture(scope="module")
def everything(week):
    return every_byte(week)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    files = handout.repository_files(Release(ALL))
    build.write({folder / path: content for path, content in files.items()})
    return folder, files


def assert_no_answers(released, files, everything):
    for chapter in released:
        assert found(answers_of(chapter), everything) == []
        assert found([str(chapter.grading_seed(name)) for name in chapter.tasks], everything) == []
    for path, content in unpacked(files):
        assert "solution" not in path
        if path.endswith("practice_key.json") and "/welcome/" not in path:
            assert all("choice" not in key for key in json.loads(content).values())
    for chapter in released:
        home = f"course_checks/{chapter.folder.name}/"
        modules = {c for path, c in unpacked(files) if home in path and path.endswith(".py")}
        nodes = [node for module in modules for node in ast.walk(ast.parse(module))]
        bodies = {ast.unparse(node.body) for node in nodes if isinstance(node, ast.FunctionDef)}
        assert bodies or not chapter.starters
        for mistake in (m for t in chapter.tasks.values() for m in getattr(t, "mistakes", [])):
            [function] = ast.parse(textwrap.dedent(inspect.getsource(mistake.function))).body
            assert ast.unparse(function.body) not in bodies


def test_no_byte_gives_away_an_answer(week, everything):
    assert_no_answers(RELEASED, week, everything)


@pytest.mark.slow
def test_nor_in_the_whole_course(whole):
    assert_no_answers(ALL, whole[1], every_byte(whole[1]))


def test_the_search_finds_answers_inside_a_colab_file_that_has_them():
    files = handout.standalone_files(Release([RELEASED[1]], solutions=True))
    answers = answers_of(RELEASED[1])
    assert len(found(answers, every_byte(files))) == len(answers) > 40


def test_no_byte_comes_from_a_later_chapter(week, everything):
    shared = "\0".join(squashed(text) for chapter in RELEASED for text in texts_of(chapter))
    for chapter in LATER:
        own = [text for text in texts_of(chapter) if len(text) > 40]
        assert [text for text in found(own, everything) if squashed(text) not in shared] == []
        assert chapter.name not in everything
        assert not [path for path, _ in unpacked(week) if f"/{chapter.folder.name}/" in path]
    paths = {path.rpartition("!")[2] for path, _ in unpacked(week)}
    figures = {path[21:-3] for path in paths if path.startswith("course_utils/figures/")}
    assert figures - {"__init__", "feedback", "play"} == {c.folder.name for c in RELEASED[1:]}
    assert not [path for path in paths if "/data/" in path]
    catalogues = {name for path in paths for name in re.findall(r"/(\d\d_\w+)\.po", path)}
    assert catalogues == {chapter.name for chapter in RELEASED}


def test_the_field_guide_keeps_the_rows_of_released_chapters():
    guide = chapters()["10_field_guide"]
    for language in "en", "zh-TW":
        cells = Release([*RELEASED, guide]).edition(guide, language).cells
        linked = set(re.findall(r"\((\d\d)_\w+\.ipynb", "".join(cell.source for cell in cells)))
        assert linked == {"01", "02", "03"}
        assert "average precision" not in "".join(cell.source for cell in cells).lower()


def test_the_welcome_page_lists_what_is_there_and_each_week_is_a_new_revision():
    first, second = (Release(ALL[:n]).edition(ALL[0], "en") for n in (2, 3))
    text = "".join(cell.source for cell in first.cells)
    assert "[Split](01_split.ipynb)" in text and "`hint(" in text
    assert not re.search(r"Cross-validation|second part|`solution\(", text)
    assert first.metadata.honest_evaluation.revision != second.metadata.honest_evaluation.revision
    assert all(cell.id == cell_id(cell.id[:8], cell.source) for cell in first.cells)


def test_a_chapter_brings_its_data():
    files = Release([chapters()["09_capstone"]]).package_files()
    assert (
        files["course_utils/data/flights.csv.gz"] == (PACKAGE / "data/flights.csv.gz").read_bytes()
    )
    assert "course_utils/data/README.md" in files


CHECKS = {
    "week/ours.py": '''"""The answer is to add."""
from course_checks import Exercise, Question
from course_checks.later import shared
from .shared import only_for_mistakes, rows
WHY = "Because b."
ours = Exercise("ours", "", [])
q_ours = Question("q_ours", "", dict(b=WHY))
q_ours.hints.append("Try b.")

@ours.cases("")
def cases(rng):
    only_for_mistakes = shared.size()
    yield rows(only_for_mistakes)

@ours.mistake("Kept.")
def wrong(x):
    return only_for_mistakes(x) + 1
''',
    "week/shared.py": "def rows(n): return n\ndef only_for_mistakes(x): ...\ndef ours(x): 'Add.'",
    "later/shared.py": "def size(): return 3\ndef secret(): ...",
}


def redacted(folder, monkeypatch, checks):
    monkeypatch.setattr(redact, "ROOT", folder)
    monkeypatch.setattr(uses, "ROOT", folder)
    build.write({folder / "course_checks" / name: code.encode() for name, code in checks.items()})
    files = list(folder.glob("course_checks/week/*.py"))
    return "".join(redact.redacted(files, {"ours"}, {"q_ours"}).values())


def test_checks_keep_only_what_the_exercises_need(tmp_path, monkeypatch):
    code = redacted(tmp_path, monkeypatch, CHECKS)
    assert re.findall(r"def (\w+)", code) == ["size", "cases", "wrong", "rows"]
    assert "Kept." in code and not re.search(r"to add|Because|Try b|q_ours|\+ 1", code)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("yield rows", "yield wrong", "call the mistake `wrong`"),
        ('@ours.mistake("Kept.")', 'ours.mistake("Kept.")(rows)', "declare each mistake with"),
    ],
)
def test_a_mistake_whose_code_cannot_be_hidden_is_refused(tmp_path, monkeypatch, old, new, message):
    checks = CHECKS | {"week/ours.py": CHECKS["week/ours.py"].replace(old, new)}
    with pytest.raises(CourseError, match=message):
        redacted(tmp_path, monkeypatch, checks)


def inside(folder):
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}}


def python(code, folder):
    return subprocess.check_output([sys.executable, "-c", code], encoding="utf-8", **inside(folder))


@pytest.mark.slow
def test_it_checks_hints_and_marks_from_the_practice_key(whole):
    folder, _ = whole
    for name, chapter in chapters().items():
        if chapter.marked:
            Notebook(name).save(folder / "work" / f"{name}.ipynb")
    Notebook().answer("auc_trapezoid", WRONG).save(folder / "work" / f"{ROC}.ipynb")
    status = course("status", **inside(folder)).stdout
    rows = [line.split()[1] for line in status.splitlines() if re.match(r"\d\d_", line)]
    assert "".join(rows).count("x") == 1 and "rectangles" in status
    out = python("from course_utils import *; hint('roc_points'); solution('roc_points')", folder)
    assert "Hint 1 of 3" in out and "has no solutions" in out
    assert "--practice" in course("grade", "work", **inside(folder)).stderr
    assert "needs a clone" in course("build", **inside(folder)).stderr

    tries = "from course_utils import *\nfor q_auc_meaning in 'abcd': check('q_auc_meaning')"
    out = python(tries, folder)
    assert out.count("q_auc_meaning: recorded") == 4
    assert len({re.sub("`[abcd]`", "", part) for part in out.split("q_auc_meaning")[1:]}) == 1

    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    assert subprocess.run(["git", "check-ignore", f"work/{ROC}.ipynb"], cwd=folder).returncode == 1


VERDICTS = """
import importlib, pkgutil
from course_utils.language import set_language
from course_utils.feedback import as_text
from tests.chapters import answers
from tests.support import verdict_of
set_language("zh-TW")
for module in pkgutil.iter_modules(answers.__path__):
    importlib.import_module(f"tests.chapters.answers.{module.name}")
for name, wrong in answers.WRONG.items():
    for answer in [*answers.RIGHT[name][:1], *{id: answer for answer, id in wrong}.values()]:
        verdict = verdict_of(name, answer)
        verdict.example = {}
        print(verdict.mistake, as_text(verdict))
"""


@pytest.mark.slow
def test_it_gives_each_answer_the_feedback_that_the_course_gives(whole, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "0")  # some of the library's messages list a set
    assert python(VERDICTS, whole[0]).splitlines() == python(VERDICTS, ROOT).splitlines()


@pytest.mark.slow
def test_a_handout_of_format_1_grades_and_takes_the_new_release(tmp_path):
    """The sample is part of one: chapter 6, solved in work/, and with its outputs cleared."""
    old = tmp_path / "ada"
    shutil.unpack_archive(Path(__file__).parent / "format-1-handout.zip", old)
    work = (old / "work" / f"{ROC}.ipynb").read_bytes()
    assert "13 of 13" in course("grade", old, "--chapter", "6", "--out", tmp_path / "marks").stdout
    publish.publish(old, as_handout=True, chosen=["6"])
    assert (old / "work" / f"{ROC}.ipynb").read_bytes() == work
    assert not (old / "course_utils/generated").exists()
    assert "11 of " in course("grade", "work", "--practice", **inside(old)).stdout
