"""A verdict as text, as HTML and as a picture."""

import base64
import html
import inspect
import re
import textwrap
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pandas as pd

from course_utils.catalog import Chapter
from course_utils.checking.exercise import Exercise, Question, Written
from course_utils.checking.plain import OBJECT, same
from course_utils.checking.verdict import Verdict
from course_utils.language import again, say

COLOURS = {"passed": "#009E73", "recorded": "#0072B2", "not_attempted": "#999999"}
_NOT_YET = "#D55E00"


def headline(verdict: Verdict, worth: float = 0) -> str:
    """`worth` is the exercise's maximum, where an instructor has reweighted it."""
    if verdict.status == "not_attempted":
        return say("{name}: not attempted", name=verdict.task.name)
    if verdict.status == "recorded":
        return say("{name}: recorded", name=verdict.task.name)
    if not verdict.task.points:
        return say("{name}: not yet", name=verdict.task.name)
    most = worth or verdict.task.points
    points, out_of = f"{verdict.points / verdict.task.points * most:.4g}", f"{most:g}"
    if most == 1:
        score = say("{points} of 1 point", points=points)
    else:
        score = say("{points} of {most} points", points=points, most=out_of)
    if verdict.status == "passed":
        return say("{name}: passed ({score})", name=verdict.task.name, score=score)
    return say("{name}: not yet ({score})", name=verdict.task.name, score=score)


def _sentences(verdict: Verdict) -> list[str]:
    groups = " ".join(
        say("{cases}: right.", cases=say(label))
        if ok
        else say("{cases}: not yet.", cases=say(label))
        for label, ok in verdict.groups
    )
    return [line for line in (groups, again(verdict.message)) if line]


def _pointer(verdict: Verdict, interactive: bool) -> str:
    if not verdict.section:
        return ""
    where = {"section": say(verdict.section), "name": verdict.task.name}
    if interactive and verdict.task.hints:
        return say('See "{section}", or run `hint("{name}")`.', **where)
    return say('See "{section}".', **where)


def _example(verdict: Verdict) -> str:
    labels = {"yours": say("yours"), "expected": say("expected"), "printed": say("printed")}
    pair = verdict.example.get("yours"), verdict.example.get("expected")
    digits = 8 if same(*pair, 1e-3) else 5  # enough to show how near misses differ
    rows = []
    for name, value in verdict.example.items():
        parts = value._asdict() if hasattr(value, "_asdict") else {"": value}
        shown = {part: brief(item, digits=digits) for part, item in parts.items()}
        label = labels.get(name, name)
        if all(np.isscalar(part) for part in parts.values()) and "" not in parts:
            rows.append((label, "  ".join(f"{part}={text}" for part, text in shown.items())))
        else:
            rows += [(f"{label} {part}".strip(), text) for part, text in shown.items()]
    width = max((_columns(label) for label, _ in rows), default=0)
    return "\n".join(f"{label}{' ' * (width - _columns(label))}  {text}" for label, text in rows)


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(letter) == "W") for letter in text)


def brief(value: Any, room: int = 76, digits: int = 5) -> str:
    """A value on one short line."""
    if isinstance(value, pd.DataFrame):
        columns, index = brief(value.columns.tolist(), room // 2), brief(value.index.tolist(), 24)
        return f"DataFrame(columns={columns}, index={index})"
    if isinstance(value, np.ndarray | np.generic | pd.Series):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.{digits}g}"
    if isinstance(value, dict):
        if OBJECT in value:
            return f"<{value[OBJECT]}>"
        pairs = ", ".join(f"{name!r}: {brief(item, room // 2)}" for name, item in value.items())
        return "{" + textwrap.shorten(pairs, 2 * room, placeholder=" ...") + "}"
    if inspect.isfunction(value):
        return value.__name__
    if not isinstance(value, list | tuple):
        return " ".join(repr(value).split())[: 2 * room]
    items: list[str] = []
    for item in value:
        items.append(brief(item, max(room // 2, 8), digits))
        if len(", ".join(items)) > room and 1 < len(items) < len(value):
            items[-1] = say("... {n} in all", n=len(value))
            break
    return ("({})" if isinstance(value, tuple) else "[{}]").format(", ".join(items))


def as_text(verdict: Verdict, interactive: bool = False) -> str:
    lines = [headline(verdict), *(textwrap.fill(line, 88) for line in _sentences(verdict))]
    lines += [textwrap.indent(_example(verdict), "  "), _pointer(verdict, interactive)]
    return "\n".join(line for line in lines if line)


def inline_html(text: str) -> str:
    """Escape everything, then let `backticks` mark code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def as_html(verdict: Verdict, interactive: bool = False, worth: float = 0) -> str:
    """`interactive` is for a running notebook: it adds the picture and offers a hint."""
    line = '<div style="margin:.35em 0;max-width:48em">{}</div>'.format
    parts = [line(f"<b>{html.escape(headline(verdict, worth))}</b>")]
    parts += [line(inline_html(sentence)) for sentence in _sentences(verdict)]
    if verdict.example:
        example = html.escape(_example(verdict))
        parts.append(f'<pre style="margin:.5em 1em;white-space:pre-wrap">{example}</pre>')
    if interactive and verdict.drawable:
        parts.append(_picture(verdict))
    if pointer := _pointer(verdict, interactive):
        parts.append(line(inline_html(pointer)))
    border = f"border-left:4px solid {COLOURS.get(verdict.status, _NOT_YET)}"
    # The classes keep MathJax from reading a learner's dollar signs as maths.
    classes = "verdict tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" style="{border};padding:.1em .8em">{"".join(parts)}</div>'


def _picture(verdict: Verdict) -> str:
    from course_utils import figures  # Matplotlib is slow to load, and grading never draws
    from course_utils.figures import feedback

    assert isinstance(verdict.task, Exercise)
    draw = getattr(feedback, verdict.task.picture)
    try:
        png = figures.as_png(draw(verdict.example["yours"], verdict.example["expected"]))
    except (ValueError, IndexError, OverflowError):  # too far off to draw; the text still shows it
        return ""
    alt = html.escape(say("Your result beside the expected one"))
    return f'<img alt="{alt}" src="data:image/png;base64,{base64.b64encode(png).decode()}">'


def model_answer(chapter: Chapter, name: str) -> str:
    """To a written question, in English, as one paragraph."""
    return " ".join(chapter.references[name].split())


def explained_solution(chapter: Chapter, name: str) -> str:
    """As Markdown."""
    if name not in chapter.solutions:
        return say("This copy of the course has no solutions. Try a hint.")
    task, solved = chapter.tasks[name], chapter.solutions[name]
    options = task.explanations.items() if isinstance(task, Question) else ()
    code, explanation = solved["code"], solved["explanation"]
    is_written = isinstance(task, Written)
    parts = [say(model_answer(chapter, name)) if is_written else f"```python\n{code}\n```"]
    parts.append(say(explanation))
    parts += [f"**({letter})** {say(why)}" for letter, why in options]
    return "\n\n".join(part for part in parts if part)
