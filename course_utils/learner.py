"""What a learner calls at an exercise: `check`, `hint` and `solution`."""

import difflib
import re
import sys
from collections import Counter
from itertools import takewhile
from types import FrameType
from typing import Any

from IPython.display import display

from course_utils import feedback
from course_utils.catalog import Chapter, chapters
from course_utils.checking.judge import blame_earlier, judge
from course_utils.checking.limits import within
from course_utils.checking.observe import observers
from course_utils.checking.verdict import Verdict
from course_utils.language import joined, say

_hints_seen: Counter[str] = Counter()


def check(exercise: Any = None) -> None:
    """Check your answer: `check("accuracy_of")`."""
    caller = sys._getframe(1)
    if not (meant := _meant(exercise, caller)):
        return
    chapter, name = meant
    namespace = caller.f_globals | ({name: exercise} if callable(exercise) else {})
    verdict = verdict_in(namespace, chapter, name)
    if verdict.status != "passed":
        earlier = takewhile(name.__ne__, chapter.starters)
        called = [verdict_in(namespace, chapter, n) for n in earlier if n in verdict.calls]
        blame_earlier([*called, verdict])
    text, html = feedback.as_text(verdict, True), feedback.as_html(verdict, True)
    display(_Shown(text, "text/html", html))


def hint(exercise: Any = None) -> None:
    """Show a hint: `hint("accuracy_of")`. Each call shows one more."""
    if meant := _meant(exercise, sys._getframe(1)):
        chapter, name = meant
        task = chapter.tasks[name]
        hints = [say(text) for text in task.hints]
        hints = hints or [say('See "{section}".', section=say(task.section))]
        _hints_seen[name] += 1
        show_markdown(
            *(
                say("**Hint {n} of {all}.** {hint}", n=place, all=len(hints), hint=text)
                for place, text in enumerate(hints[: _hints_seen[name]], start=1)
            )
        )


def solution(exercise: Any = None) -> None:
    """Show the explained solution: `solution("accuracy_of")`."""
    if meant := _meant(exercise, sys._getframe(1)):
        show_markdown(feedback.explained_solution(*meant))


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


def _meant(exercise: Any, caller: FrameType) -> tuple[Chapter, str] | None:
    """By its name, its number or its answer. Where it is none of these, say what to type."""
    homes = {name: chapter for chapter in chapters().values() for name in chapter.starters}
    numbers = {chapter.number(name): name for name, chapter in homes.items()}
    here = [name for name in homes if name in caller.f_globals]
    text = str(exercise if isinstance(exercise, str | float) else getattr(exercise, "__name__", ""))
    # Several answers can be "b", so only those count that the calling line names.
    held = [n for n in here if n in caller.f_code.co_names and caller.f_globals[n] is exercise]
    for name in text.strip(), *held, numbers.get(re.sub(r"^\D+", "", text), ""):
        if name in homes:
            return homes[name], name
    message = say("No exercise has that name.")
    if near := difflib.get_close_matches(text, here, 1) or difflib.get_close_matches(
        text, homes, 1
    ):
        advice = say('Did you mean `"{name}"`?', name=near[0])
    elif here:
        quoted = ", ".join(f'`"{name}"`' for name in here)
        advice = say("Give one of these, with its quotes: {names}.", names=quoted)
    else:
        advice = say("Give the name in quotes, as the cell below the exercise does.")
    show_markdown(joined(message, advice))
    return None


def show_markdown(*paragraphs: str) -> None:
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
