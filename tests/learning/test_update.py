"""`course start` and `course update` leave a working notebook working, and lose nothing."""

import copy
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import jupytext
import nbformat
import pytest

from course_tools import editions
from course_tools.authoring import build
from course_tools.learning import handed_out, rehearsal, saved, update, workspace
from course_tools.learning.cells import cell_id
from course_utils.catalog import chapters
from course_utils.errors import CourseError
from tests.learning.support import AREA, WRONG, older, sources
from tests.support import ROC, Notebook, code_cell, mark, not_passed

ZH, UP_TO_DATE = "zh-TW", "Everything is up to date."
HEADING = "Exercise 6.5"


@pytest.fixture(autouse=True)
def short_course(request, monkeypatch):
    """Chapter 6 alone, so that no test waits for a dozen others to be copied."""
    if "whole_course" not in request.fixturenames:
        monkeypatch.setattr(update, "chapters", lambda: {ROC: chapters()[ROC]})


@pytest.fixture
def whole_course():
    pass


@pytest.fixture
def file(tmp_path):
    return tmp_path / "work" / f"{ROC}.ipynb"


@pytest.fixture
def unrehearsed(monkeypatch):
    """For tests of where cells go. Running the whole chapter twice is left to the others."""
    monkeypatch.setattr(update, "objection", lambda *arguments: "")


def updated(file, language=""):
    return "\n".join(update.update(file.parent, language))


def text_of(notebook):
    return [cell["source"] for cell in notebook.cells]


def revise(notebook, file):
    """Save it as an older revision and update it. Returns its cells' text before and after."""
    wanted = text_of(notebook)
    older(notebook, HEADING).save(file)
    assert "Updated" in updated(file)
    return wanted, sources(file)


def test_start_never_overwrites(file, whole_course):
    file.parent.mkdir()
    file.write_text("even a broken file")
    list(update.start(file.parent))
    assert file.read_text() == "even a broken file"
    assert sorted(os.listdir(file.parent)) == [f"{name}.ipynb" for name in chapters()]
    assert list(update.start(file.parent)) == []
    assert f"{ROC}.ipynb was left as it is. A copy could not be read" in updated(file)


def test_answers_helpers_and_notes_stay_where_they_are(file, runner):
    notebook = Notebook().before(AREA, "HALF = 0.5")
    notebook.answer(AREA, notebook.right(AREA).replace("/ 2", "* HALF"))
    lesson = next(n for n, cell in enumerate(notebook.cells) if "load_hours()" in cell["source"])
    notebook.cells.insert(lesson + 1, {"cell_type": "markdown", "source": "my note"})
    wanted = text_of(notebook)
    older(notebook, "Twenty students", "load_hours()", "threshold", HEADING).save(file)
    before = file.read_bytes()

    assert "Updated" in updated(file)
    assert sources(file) == wanted
    assert [backup.read_bytes() for backup in (file.parent / ".backups").iterdir()] == [before]
    notebook.json = json.loads(file.read_bytes())
    nbformat.validate(notebook.json)
    assert set(not_passed(mark(runner, notebook)[0]).values()) <= {"recorded"}
    assert updated(file) == UP_TO_DATE


@pytest.mark.parametrize("added", ["progress()", f'check("{AREA}")'])
def test_a_second_call_stays_with_the_helper_below_it(file, added, unrehearsed):
    notebook = Notebook().before("rates_at", added).before("rates_at", "def helper():\n    pass")
    wanted, got = revise(notebook, file)
    assert got == wanted


def test_an_answer_stays_below_its_starter_and_its_constant(file):
    notebook = Notebook(solved=False)
    below = notebook.place(notebook.answers["rates_at"]) + 1
    notebook.insert(below, "def rates_at(y, s, t, positive=POSITIVE):\n    return 0, 0")
    wanted, got = revise(notebook.insert(below, "POSITIVE = 1"), file)
    assert got == wanted


def test_a_deleted_starter_does_not_return_to_override_its_answer(file):
    notebook = Notebook()
    notebook.answer(AREA, f"{notebook.right(AREA)}\n{notebook.right('auc_by_pairs')}")
    wanted, got = revise(notebook.remove(notebook.answers["auc_by_pairs"]), file)
    assert got == wanted


def test_saved_feedback_stays(file):
    notebook = Notebook()
    feedback = [{"output_type": "stream", "name": "stdout", "text": "passed"}]
    for cell in notebook.checks[AREA], notebook.answers[AREA]:
        cell.update(outputs=feedback, execution_count=7)
    older(notebook, HEADING).save(file)
    updated(file, ZH)
    kept = [c.source for c in nbformat.read(file, 4).cells if c.get("outputs") == feedback]
    assert kept == [notebook.right(AREA), f'check("{AREA}")']


def test_an_old_lesson_cell_stays_only_while_its_name_is_in_use(file, unrehearsed):
    notebook = Notebook()
    for number, source in enumerate(["unused = 1", "used = 2"]):
        notebook.cells.insert(3, code_cell(source) | {"id": cell_id(f"gone{number:04}", source)})
    wanted, got = revise(notebook.append("print(used)"), file)
    assert got == [source for source in wanted if source != "unused = 1"]


def test_a_deleted_cell_stays_deleted_and_a_new_one_arrives(file):
    list(update.start(file.parent))
    notebook = saved.read(file)
    stamp, cells = notebook["metadata"]["honest_evaluation"], notebook["cells"]
    deleted, new = [cell for cell in cells if cell["cell_type"] == "markdown"][1:3]
    had = stamp["cells"][stamp["revision"]].replace(new["id"], "")
    stamp.update(revision="older", cells={"older": had})
    saved.write(file, notebook | {"cells": [c for c in cells if c not in (deleted, new)]})
    updated(file)
    assert sources(file) == [cell["source"] for cell in cells if cell is not deleted]


def test_a_notebook_that_an_update_would_break_is_left_alone(file):
    notebook = Notebook(solved=False)
    code = [cell for cell in notebook.cells if cell["cell_type"] == "code"]
    first = next(n for n, cell in enumerate(code) if "students = load_hours()" in cell["source"])
    notebook.cells[notebook.place(code[first]) + 1 :] = [code_cell("students = None")]
    before = older(notebook).save(file).read_bytes()
    assert re.search("was left as it is. .* would stop at .*students", updated(file))
    assert file.read_bytes() == before and os.listdir(file.parent) == [file.name]


def test_a_notebook_that_is_saved_meanwhile_is_left_alone(file, monkeypatch):
    notebook = older(Notebook(), HEADING)
    notebook.save(file)

    def save_again(*arguments):
        notebook.append("later = 1").save(file)

    monkeypatch.setattr(rehearsal, "_what_breaks", save_again)
    assert "saved during the update" in updated(file) and sources(file)[-1] == "later = 1"


def test_a_renamed_chapter_is_found_by_its_content(file):
    renamed = older(Notebook(), HEADING).save(file.with_name("ROC (mine).ipynb"))
    scratch = Notebook(solved=False)
    scratch.cells[:] = [scratch.answers[AREA]]
    before = scratch.save(file.with_name("scratch.ipynb")).read_bytes()
    assert list(update.start(file.parent)) == [
        "An update to ROC (mine) is waiting: `course update`."
    ]
    updated(file)
    assert sources(renamed) == text_of(Notebook()) and not file.exists()
    assert file.with_name("scratch.ipynb").read_bytes() == before


def test_two_chapters_in_one_file_are_left_alone(file):
    notebook = older(Notebook(), HEADING)
    notebook.cells += Notebook("05_metrics").cells
    before = notebook.save(file).read_bytes()
    assert "more than one chapter" in updated(file) and file.read_bytes() == before


def stripped(notebook):
    notebook["metadata"] = {}
    for cell in notebook["cells"]:
        del cell["id"]
    return notebook


@pytest.mark.parametrize(("start", "end"), [("en", ZH), (ZH, "en")])
def test_the_language_changes_without_ids_or_metadata(file, start, end):
    notebook = Notebook(language=start).before(AREA, "mine = 1")
    stripped(notebook.json)
    before = notebook.save(file).read_bytes()
    assert "Updated" not in updated(file) and file.read_bytes() == before
    updated(file, end)
    assert sources(file) == text_of(Notebook(language=end).before(AREA, "mine = 1"))


def test_an_edited_text_stays_beside_its_translation(file):
    notebook, chinese = Notebook(), text_of(Notebook(language=ZH))
    notebook.cells[0]["source"] += "\n\nmy note"
    notebook.save(file)
    updated(file, ZH)
    assert sources(file) == [chinese[0], notebook.cells[0]["source"], *chinese[1:]]


@pytest.mark.parametrize(("form", "suffix"), [("py:percent", ".py"), ("md", ".md")])
def test_a_paired_notebook_is_read_from_its_newer_half_and_written_to_both(file, form, suffix):
    notebook = older(Notebook().answer(AREA, WRONG), HEADING)
    notebook.json["metadata"]["jupytext"] = {"formats": f"ipynb,{form}"}
    os.utime(notebook.save(file), (0, 0))
    text = file.with_suffix(suffix)
    notebook.answer(AREA, notebook.right(AREA))
    jupytext.write(nbformat.from_dict(notebook.json), text, fmt=form)
    before = {file.read_bytes(), text.read_bytes()}
    updated(file)
    assert sources(file) == text_of(Notebook())
    assert notebook.right(AREA) in text.read_text("utf-8")
    assert "old wording" not in text.read_text("utf-8")
    assert text.stat().st_mtime >= file.stat().st_mtime  # or JupyterLab refuses to open it
    assert {backup.read_bytes() for backup in (file.parent / ".backups").iterdir()} == before
    assert updated(file) == UP_TO_DATE


def stray(file, notebook, suffix=".ipynb"):
    path = (file.parents[1] / "notebooks" / file.name).with_suffix(suffix)
    path.parent.mkdir(exist_ok=True)
    jupytext.write(nbformat.from_dict(copy.deepcopy(notebook.json)), path)
    return path


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The course's own `notebooks/` lies beside `work/`."""
    (tmp_path / "notebooks" / ZH).mkdir(parents=True)
    for language in "en", ZH:
        source = editions.edition_file(chapters()[ROC], language)
        shutil.copy(source, tmp_path / "notebooks" / editions.within(language))
    monkeypatch.setattr(build, "ROOT", tmp_path)
    for cached in handed_out.edition, handed_out.revisions:
        cached.cache_clear()
    yield lambda: monkeypatch.setattr(editions, "NOTEBOOKS", tmp_path / "notebooks")
    for cached in handed_out.edition, handed_out.revisions:
        cached.cache_clear()


@pytest.mark.parametrize("suffix", [".ipynb", ".py"])
def test_work_done_in_notebooks_is_picked_up_and_not_built_over(file, clone, suffix):
    mine = Notebook(solved=False).answer(AREA, WRONG)
    stray(file, mine.before(AREA, "mine = 1"), suffix)
    clone()
    with pytest.raises(CourseError, match="would overwrite"):
        build.refuse_to_overwrite([Path(f"{ROC}.py")])
    assert any("has your work from" in line for line in update.start(file.parent))
    assert sources(file) == text_of(mine)
    assert list(update.start(file.parent)) == []


def test_work_in_notebooks_is_carried_once(file):
    stray(file, Notebook(solved=False).answer(AREA, WRONG))
    mended = Notebook(solved=False)
    mended.save(file)
    updated(file)
    notebook = saved.read(file)
    [cell] = [cell for cell in notebook["cells"] if cell["source"] == WRONG]
    cell["source"] = mended.right(AREA)
    saved.write(file, notebook)
    shutil.rmtree(file.parent / ".backups")
    assert updated(file) == UP_TO_DATE
    assert sources(file) == text_of(mended.answer(AREA, mended.right(AREA)))


def test_work_that_was_carried_without_a_record_is_not_carried_again(file):
    os.utime(stray(file, Notebook(solved=False).answer(AREA, WRONG)), (1000, 1000))
    Notebook(solved=False).save(file.parent / ".backups" / f"{ROC}.20260101.0a1b2c3d.ipynb")
    wanted, got = revise(Notebook(), file)
    assert got == wanted


def test_work_in_both_places_is_merged_and_the_answer_in_work_has_the_last_word(file, unrehearsed):
    mine = Notebook().answer("rates_at", chapters()[ROC].starters["rates_at"])
    mine.save(file)
    other = Notebook(solved=False).before("roc_points", "note = 1").answer(AREA, WRONG)
    stray(file, other.answer("rates_at", mine.right("rates_at")))
    assert "You have work in" in "".join(update.start(file.parent))
    updated(file)
    assert sources(file) == text_of(Notebook().before("roc_points", "note = 1").before(AREA, WRONG))


@pytest.mark.parametrize("inside", ["", "docs/deeper", "work", "work/data"])
def test_the_real_work_folder_is_found_from_a_sub_folder(tmp_path, monkeypatch, inside):
    Notebook().save(tmp_path / "installed/work" / f"{ROC}.ipynb")
    (tmp_path / "clone/course_checks").mkdir(parents=True)
    for root in tmp_path / "installed", tmp_path / "clone":
        (root / inside).mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(root / inside)
        assert workspace.folder().resolve() == root / "work"


def test_chinese_links_name_the_cells_of_their_headings():
    guide = handed_out.edition(chapters()["10_field_guide"], ZH)
    text = "\n".join(cell["source"] for cell in guide["cells"])
    links = re.findall(r"\]\((\w+)\.ipynb#([^) ]+)", text)
    assert len(links) > 40 and not any(map(update.is_own, guide["cells"]))
    for name, fragment in links:
        cells = handed_out.edition(chapters()[name], ZH)["cells"]
        headings = [cell for cell in cells if re.search("^#", cell["source"], re.MULTILINE)]
        assert fragment.isascii()
        assert "=" not in fragment or fragment in [f"cell-id={cell['id']}" for cell in headings]


@pytest.mark.parametrize("strip", [False, True])
@pytest.mark.parametrize("language", ["en", ZH])
def test_work_saved_in_format_1_opens_whole(file, language, strip, unrehearsed):
    """The sample began in English, and release 1.0.0 moved it to Chinese."""
    with tarfile.open(Path(__file__).parent / "samples/format-1.tar.xz") as sample:
        for member in sample:
            saved.put(file.parents[1] / member.name, sample.extractfile(member).read())
    backups = {path: path.read_bytes() for path in (file.parent / ".backups").iterdir()}
    if language == "en":  # as a learner restores a backup
        for path, content in backups.items():
            (file.parent / f"{path.name.partition('.')[0]}.ipynb").write_bytes(content)
    mine = [c for c in workspace.copy_in(file).cells if update.is_own(c)]
    assert len(mine) == 10
    if strip:
        file.write_text(json.dumps(stripped(json.loads(file.read_bytes()))))
    updated(file)
    cells, fresh = saved.read(file)["cells"], Notebook(solved=False, language=language)
    kept = [cell for cell in cells if cell["source"] not in text_of(fresh)]
    assert [(c["source"], c.get("outputs")) for c in kept] == [
        (c["source"], c.get("outputs")) for c in mine
    ]
    assert len(cells) == len(fresh.cells) + 3
    welcome = (file.parent / "00_welcome.ipynb").read_text("utf-8")
    assert language == ZH or "accuracy_of: passed" in welcome  # 1.0.0's move cleared it
    assert all(path.read_bytes() == content for path, content in backups.items())


KILLED_MIDWAY = """
import os, sys
from pathlib import Path
from course_tools.learning import update

update.objection = lambda *arguments: ""
for left, work in enumerate(sorted(Path(sys.argv[1]).glob("*/work"))):
    if os.fork():
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
        continue
    def die_at_the_nth_touch(event, arguments):
        global left
        if event in ("open", "os.rename", "os.mkdir", "os.remove") and str(work) in str(arguments):
            left -= 1
            if left < 0:
                os._exit(9)
    sys.addaudithook(die_at_the_nth_touch)
    next(update.update(work))
    os._exit(0)
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_nothing_is_lost_wherever_an_update_is_killed(tmp_path):
    notebook = older(Notebook(solved=False).answer(AREA, WRONG).append("mine = 1"), HEADING)
    files = [notebook.save(tmp_path / f"{n:02}" / "work" / f"{ROC}.ipynb") for n in range(20)]
    endings = subprocess.check_output([sys.executable, "-c", KILLED_MIDWAY, tmp_path]).split()
    assert endings[5] == b"9" and endings[-1] == b"0"
    assert all({WRONG, "mine = 1"} <= set(sources(file)) for file in files)
