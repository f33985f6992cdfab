"""What a learner calls in a notebook: `check`, `hint`, `solution` and `progress`."""

import difflib
import subprocess
import sys
from collections import Counter
from typing import Any

from IPython.display import display

from course_utils import feedback
from course_utils.catalog import Chapter, chapter_with, chapters
from course_utils.checking.judge import judge
from course_utils.checking.limits import within
from course_utils.checking.observe import observers
from course_utils.checking.verdict import Verdict
from course_utils.language import say

_hints_seen: Counter[str] = Counter()


def check(exercise: Any) -> None:
    """Check your answer: `check("roc_points")`."""
    name = _name(exercise)
    if chapter := _chapter(name):
        namespace = sys._getframe(1).f_globals if isinstance(exercise, str) else {name: exercise}
        verdict = verdict_in(namespace, chapter, name)
        text, html = feedback.as_text(verdict, True), feedback.as_html(verdict, True)
        display(_Shown(text, "text/html", html))


def hint(exercise: Any) -> None:
    """Show a hint: `hint("roc_points")`. Each call shows one more."""
    name = _name(exercise)
    if chapter := _chapter(name):
        task = chapter.tasks[name]
        hints = [say(text) for text in task.hints]
        hints = hints or [say('See "{section}".', section=say(task.section))]
        _hints_seen[name] += 1
        _show_markdown(
            *(
                say("**Hint {n} of {all}.** {hint}", n=place, all=len(hints), hint=text)
                for place, text in enumerate(hints[: _hints_seen[name]], start=1)
            )
        )


def solution(exercise: Any) -> None:
    """Show the explained solution: `solution("roc_points")`."""
    name = _name(exercise)
    if chapter := _chapter(name):
        _show_markdown(feedback.explained_solution(chapter, name))


def progress() -> None:
    """In a chapter, list how each of its exercises stands. Elsewhere, mark the saved chapters."""
    namespace = sys._getframe(1).f_globals
    marked = [chapter for chapter in chapters().values() if chapter.marked]
    if not marked:  # a stand-alone welcome page
        _show_markdown(say("Run `progress()` at the end of a chapter."))
        return
    chapter = max(marked, key=lambda chapter: len(chapter.starters.keys() & namespace.keys()))
    if chapter.starters.keys().isdisjoint(namespace):
        command = [sys.executable, "-X", "utf8", "-m", "course_tools", "status", "."]
        status = subprocess.run(command, capture_output=True, encoding="utf-8")
        print(status.stdout + status.stderr, end="")
        return
    verdicts = [verdict_in(namespace, chapter, name) for name in chapter.tasks]
    points, most = sum(v.points for v in verdicts), sum(v.task.points for v in verdicts)
    total = say("**{points} of {most} points** in this chapter.", points=points, most=most)
    _show_markdown(total, "\n".join(f"- {feedback.headline(verdict)}" for verdict in verdicts))


def verdict_in(namespace: dict[str, Any], chapter: Chapter, name: str) -> Verdict:
    task, key = chapter.tasks[name], chapter.key(name)
    if name not in namespace:
        message = say("`{name}` is not defined yet. Run the cell that defines it.", name=name)
        return Verdict(task, "not_attempted", message)
    observed: list[Any] = []
    for observer in observers(task, key["seed"], chapter.starters[name]):
        hopeless = len(observed) > 1 and isinstance(observed[1], dict)
        observed.append(
            observed[1] if hopeless else within(task.seconds, observer, namespace[name])
        )
    return judge(task, key, observed)


def _name(exercise: Any) -> str:
    return exercise if isinstance(exercise, str) else getattr(exercise, "__name__", "")


def _chapter(name: str) -> Chapter | None:
    if chapter := chapter_with(name):
        return chapter
    names = [known for chapter in chapters().values() for known in chapter.starters]
    [nearest] = difflib.get_close_matches(name, names, n=1, cutoff=0)
    _show_markdown(
        say('No exercise has that name. Give the name in quotes, as in `"{name}"`.', name=nearest)
    )
    return None


def _show_markdown(*paragraphs: str) -> None:
    text = "\n\n".join(paragraph for paragraph in paragraphs if paragraph)
    display(_Shown(text, "text/markdown", text))


class _Shown:
    """Rich in a notebook, plain text anywhere else."""

    def __init__(self, text: str, kind: str, rich: str) -> None:
        self.text, self.bundle = text, {kind: rich}

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        return self.bundle
