"""The home page. Its feedback and its audit are what the course says when the site is built."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell, new_notebook

from course_tools.authoring.execute import Lesson
from course_tools.authoring.release import Release
from course_tools.authoring.site.pages import ALL_NOTEBOOKS, fenced, toctree, with_solutions
from course_utils import feedback
from course_utils.catalog import Chapter
from course_utils.language import say
from course_utils.learner import verdict_in

# The first whose chapter is published is shown. Neither earns a point, so nothing is given away.
WRONG_ANSWERS = {
    "roc_points": """\
def roc_points(y_true, scores):
    labels = y_true[np.argsort(scores)]
    fp = np.cumsum(labels == 0)
    tp = np.cumsum(labels == 1)
    return fp / fp[-1], tp / tp[-1]""",
    "accuracy_of": """\
def accuracy_of(y_true, y_pred):
    return np.sum(y_true == y_pred)""",
}
_NOISE = """\
import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from course_utils import audit, watch

rng = np.random.default_rng(0)
X, y = rng.normal(size=(200, 5000)), rng.permutation(200) % 2"""
_LEAKY_ANALYSIS = """\
watch()
best = SelectKBest(k=20).fit_transform(X, y)
model = LogisticRegression()
scores = cross_val_score(model, best, y)
audit()"""
_LISTED = re.compile(r"^\d+\. \[[^]]+\]\((\w+)\.ipynb\)[:：] ?(.+)$", re.MULTILINE)


def home_page(release: Release, language: str) -> str:
    first = next((c for c in release.chapters if c.marked), release.chapters[0])
    start, download = say("Start reading"), say("Download the notebooks")
    parts = [
        "---\nhide-toc: true\n---",
        "# " + say("Honest Evaluation"),
        _div("lead", say("Getting a classifier to report 95% is easy. Learn when to believe it.")),
        say(
            "A course on evaluating classifiers with scikit-learn, for anyone who knows basic "
            "Python and has fitted one model. Read it here, or run it in Jupyter or Colab: each "
            "notebook carries its own checker."
        ),
        _div(
            "actions",
            f'[{start}]({first.name}.ipynb) <a href="{ALL_NOTEBOOKS}" download>{download}</a>',
        ),
        *_feedback(release),
        *_audit(language),
        "## " + say("What each chapter teaches"),
        *_syllabus(release, language),
    ]
    if with_solutions(release):
        parts.append(toctree(["solutions/index"], ":hidden:", ":caption: " + say("Afterwards")))
    return "\n\n".join(parts)


def _div(kind: str, *parts: str) -> str:
    return "\n\n".join([f":::{{container}} {kind}", *parts, ":::"])


def _example(code: str, html: str) -> str:
    return _div("example", fenced(code), f"```{{raw}} html\n{html}\n```")


def _feedback(release: Release) -> Iterator[str]:
    homes = {name: chapter for chapter in release.chapters for name in chapter.starters}
    if name := next((name for name in WRONG_ANSWERS if name in homes), None):
        namespace: dict[str, Any] = {}
        exec(f"import numpy as np\n{WRONG_ANSWERS[name]}", namespace)
        verdict = verdict_in(namespace, homes[name], name)
        yield "## " + say("It tells you which mistake you made")
        yield say(
            "You write the code yourself, in any way you like. The checker runs it, works out the "
            "misunderstanding behind a wrong result, and shows a case small enough to follow."
        )
        code = f'{WRONG_ANSWERS[name]}\n\ncheck("{name}")'
        yield _example(code, feedback.as_html(verdict, interactive=True))


def _audit(language: str) -> Iterator[str]:
    notebook = new_notebook(cells=[new_code_cell(_NOISE), new_code_cell(_LEAKY_ANALYSIS)])
    with tempfile.TemporaryDirectory() as folder:
        Lesson(notebook, language=language).run(Path(folder))
    yield "## " + say("Then it audits your own analysis")
    yield say(
        "Your own project has no answer key. The audit watches it run, and says which score cannot "
        "be trusted, why, and on which line. Here `X` is random numbers and `y` is random labels, "
        "so there is nothing to learn."
    )
    yield _example(_LEAKY_ANALYSIS, notebook.cells[-1].outputs[-1].data["text/html"])


def _syllabus(release: Release, language: str) -> Iterator[str]:
    """Each chapter with its line from the welcome page, and the aims from its opening."""
    editions = {chapter: release.edition(chapter, language) for chapter in release.chapters}
    welcome = "\n".join(cell.source for cell in editions[release.chapters[0]].cells)
    lines = dict(_LISTED.findall(welcome))
    for caption, chapters in _parts(release.chapters).items():
        yield toctree([chapter.name for chapter in chapters], ":hidden:", f":caption: {caption}")
        yield _div("part", caption)
        for chapter in chapters:
            line = lines.get(chapter.name, "")
            if chapter.name.startswith("00_"):
                line = say("Five minutes on how the exercises work.")
            aims = re.findall(r"^- .*(?:\n +\S.*)*", editions[chapter].cells[0].source, re.M)
            name = f"[{say(chapter.title)}]({chapter.name}.ipynb)\n{line[:1].upper()}{line[1:]}"
            yield _div("chapter", name, "\n".join(aims))


def _parts(chapters: list[Chapter]) -> dict[str, list[Chapter]]:
    starts = {
        "00": say("The core"),
        "07": say("From a score to a decision"),
        "10": say("Your own work"),
        "13": say("More chapters"),
    }
    parts: dict[str, list[Chapter]] = {}
    for chapter in chapters:
        parts.setdefault(starts[max(s for s in starts if s < chapter.name)], []).append(chapter)
    return parts
