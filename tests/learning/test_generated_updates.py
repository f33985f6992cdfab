"""Generated lessons, edits and revisions go through `course update`. A real kernel is the judge."""

import copy
import json
import random
import re
from collections import Counter
from itertools import count

import pytest
from jupyter_client.manager import start_new_kernel

from course_tools.learning import handed_out, saved, update
from course_tools.learning.cells import cell_id, digest
from course_utils.catalog import chapters
from tests.learning.support import AREA
from tests.support import ROC

CHAPTER = chapters()[ROC]
EXERCISES = AREA, "q_auc_meaning", "auc_by_pairs"
IMPORTS = "import math\nimport numpy as np\nfrom course_utils import check, progress"
WORDS = "score fold split rate curve area label model row tie".split()
POINTS = f"""
from course_utils.catalog import chapters
from course_utils.learner import verdict_in
print([verdict_in(globals(), chapters()[{ROC!r}], name).points for name in {EXERCISES}])
"""


class Story:
    """One lesson, one learner's edits to it, and its next revision, all from a seed."""

    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), count()
        self.lesson = [self.prose(), ("code", IMPORTS), ("code", "v = 1\nw = math.pi")]
        for name in EXERCISES:
            for _ in range(2):
                self.lesson += [self.prose(), self.step(self.lesson)]
            self.lesson += [self.prose(), ("code", CHAPTER.starters[name])]
            self.lesson.append(("code", f'check("{name}")'))
        self.lesson.append(("code", "progress()"))

    def prose(self):
        return "markdown", f"{' '.join(self.random.sample(WORDS, 4))} p{next(self.numbers)}"

    def variable(self, texts):
        return self.random.choice(re.findall(r"^(v\w*) =", "\n".join(texts), re.M) or ["1"])

    def step(self, above):
        name, used = f"v{next(self.numbers)}", self.variable(text for _, text in above)
        return "code", f"{name} = {used} + 1\nprint({name})"

    def revised(self):
        cells = list(self.lesson)
        for _ in range(self.random.randint(1, 6)):
            at = self.random.randrange(3, len(cells))
            (kind, text), rest = cells[at], str(cells[:at] + cells[at + 1 :])
            name = text.partition(" ")[0] if re.match(r"v\w* =", text) else None
            match self.random.choice("reword reword add rename remove move import clash".split()):
                case "reword" if text not in CHAPTER.starters.values():
                    cells[at] = kind, f"{text}\n# revised"
                case "add":
                    cells[at:at] = [self.prose(), self.step(cells[:at])]
                case "rename" if name:
                    cells = [(k, re.sub(rf"\b{name}\b", f"{name}_new", t)) for k, t in cells]
                case "remove" if kind == "markdown" or (name and name not in rest):
                    del cells[at]
                case "move" if kind == "markdown":
                    cells.insert(self.random.randrange(3, len(cells)), cells.pop(at))
                case "import":
                    cells[1:3] = ("code", IMPORTS.partition("\n")[2]), ("code", "v = 1\nw = 3.14")
                case "clash" if at % 3 == 0:
                    cells.insert(at, ("code", f"HALF = 'a lesson of its own'  # {at}"))
        return cells if cells != self.lesson else [*cells, self.prose()]

    def own(self, source, kind="code"):
        """A cell of the learner's, which its metadata and output let us follow."""
        number = next(self.numbers)
        cell = {"id": f"{number:08}-learner", "cell_type": kind, "source": source}
        output = {"output_type": "stream", "name": "stdout", "text": [str(number)]}
        run = {"outputs": [output], "execution_count": 1} if kind == "code" else {}
        return cell | run | {"metadata": {"mine": number}}

    def edit(self, cells):
        at = self.random.randrange(3, len(cells) - 1)
        cell, after = cells[at], cells[at + 1]
        text, kind = cell["source"], cell["cell_type"]
        used = self.variable(other["source"] for other in cells[:at])

        def rewrite(source):
            cell.update(self.own(source, kind), id=cell["id"])

        edits = "scratch note call shadow change copy merge split move delete".split()
        match self.random.choice(edits):
            case "scratch":
                cells.insert(at, self.own(f"mine{at} = math.floor({used})"))
            case "note":
                cells.insert(at, self.own(f"my note {at}", "markdown"))
            case "call":
                cells.insert(at, self.own(self.random.choice(["progress()", f'check("{AREA}")'])))
            case "shadow":
                cells.insert(at, self.own(f"{used}_or = {self.random.choice(['v', 'w'])} = None"))
            case "change":
                rewrite(f"{text}\n# mine")
            case "copy":
                cells.insert(at + 1, self.own(text, kind))
            case "merge" if after["cell_type"] == kind:
                rewrite(f"{text}\n\n{cells.pop(at + 1)['source']}")
            case "split" if "\nprint" in text:
                first, _, second = text.rpartition("\n")
                rewrite(first)
                cells.insert(at + 1, self.own(second))
            case "move":
                cells.insert(self.random.randrange(3, len(cells)), cells.pop(at))
            case "delete":
                del cells[at]

    def work_in(self, cells):
        for name in self.random.sample(EXERCISES, self.random.randint(1, 3)):
            at = [cell["source"] for cell in cells].index(CHAPTER.starters[name])
            answer = self.own(CHAPTER.solutions[name]["code"])
            if name == AREA:
                answer["source"] = answer["source"].replace("/ 2", "* HALF")
                cells.insert(at, self.own("HALF = math.sqrt(0.25)"))
                at += 1
            in_place = self.random.random() < 0.7
            cells[at : at + 1] = (
                [answer | {"id": cells[at]["id"]}] if in_place else [cells[at], answer]
            )
        for _ in range(self.random.randint(0, 8)):
            self.edit(cells)
        for _, text in self.lesson:  # a copy whose original is gone is that cell, moved
            if cell_id(digest(text), text) not in [cell["id"] for cell in cells]:
                next((c for c in cells if c["source"] == text), {})["metadata"] = {}


def edition(lesson):
    cells = [
        {"id": cell_id(digest(text), text), "cell_type": kind, "source": text, "metadata": {}}
        | ({"outputs": [], "execution_count": None} if kind == "code" else {})
        for kind, text in lesson
    ]
    stamp = {"revision": digest(str(lesson)), "language": "en"}
    return {
        "cells": cells,
        "metadata": {"honest_evaluation": stamp},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


@pytest.fixture
def hand_out(tmp_path, monkeypatch):
    """A function that makes a lesson the course's chapter 6, and its only one."""

    def forget():
        handed_out.edition.cache_clear()
        handed_out.revisions.cache_clear()

    def publish(lesson):
        (tmp_path / "edition.ipynb").write_text(json.dumps(edition(lesson)))
        forget()

    monkeypatch.setattr(handed_out, "edition_file", lambda *which: tmp_path / "edition.ipynb")
    monkeypatch.setattr(handed_out, "_RELEASED", {})
    for module in update, update.workspace:
        monkeypatch.setattr(module, "chapters", lambda: {ROC: CHAPTER})
    yield publish
    forget()


@pytest.fixture
def run_all(tmp_path):
    """A function that gives a notebook's points after Run All, or None if a cell raises."""
    manager, client = start_new_kernel(cwd=tmp_path, extra_arguments=["--log-level=ERROR"])

    def run(cells):
        code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
        for source in ["%reset -f", *code, POINTS]:
            shown = []
            reply = client.execute_interactive(source, output_hook=shown.append, timeout=600)
            if reply["content"]["status"] != "ok":
                return None
        return json.loads("".join(m["content"]["text"] for m in shown if m["msg_type"] == "stream"))

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def learners(cells):
    return [{**cell, "id": ""} for cell in cells if "mine" in cell["metadata"]]


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 100), marks=pytest.mark.slow)])
def test_an_update_leaves_a_working_notebook_working(tmp_path, hand_out, run_all, seeds):
    outcomes = Counter()
    for seed in seeds:
        story, file = Story(seed), tmp_path / str(seed) / f"{ROC}.ipynb"
        hand_out(story.lesson)
        list(update.start(file.parent))
        notebook = saved.read(file)
        story.work_in(old := notebook["cells"])
        if story.random.random() < 0.3:  # as format 1, which had no record of its cells
            del notebook["metadata"]["honest_evaluation"]["cells"]
        saved.write(file, copy.deepcopy(notebook))
        before = file.read_bytes()
        hand_out(lesson := story.revised())

        report = "\n".join(update.update(file.parent))
        if "left as it is" in report:
            refused, _ = update.revised(update.workspace.copy_in(file), "en")
            assert file.read_bytes() == before, seed
            assert (points := run_all(old)) is None or run_all(refused["cells"]) != points, seed
            outcomes["left alone"] += 1
            continue
        new = saved.read(file)["cells"]
        assert learners(new) == learners(old), seed
        assert len({cell["id"] for cell in new}) == len(new), seed
        texts = Counter(cell["source"] for cell in new if "mine" not in cell["metadata"])
        assert {text for _, text in set(lesson) - set(story.lesson)} <= set(texts), seed
        assert max(texts.values()) == 1, seed
        assert list(update.update(file.parent)) == ["Everything is up to date."], seed
        if (points := run_all(old)) is not None:
            assert run_all(new) == points, seed
            outcomes["still works"] += 1
    assert outcomes["still works"] >= len(seeds) / 2 and outcomes["left alone"] <= len(seeds) / 4
