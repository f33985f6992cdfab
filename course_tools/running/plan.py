"""Decide which code of a notebook to run, and where to look at each answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from textwrap import indent

from course_tools.notebook import Placed
from course_tools.recognition import lesson_of
from course_tools.running.needs import Needs
from course_tools.statements import ANY_NAME, is_starter
from course_utils.catalog import Chapter
from course_utils.checking.exercise import Question, Task, Written

_OURS = re.compile(r"(check|hint|solution|progress|set_language)\(|pass$|if \S+\('course_utils'\)")


@dataclass(eq=False)
class Look:
    """One look at an answer, after the statement at `place` has run."""

    name: str
    place: int
    needs: set[int]
    definition: int
    first: str = ""  # code to run first, which puts back a definition


class Plan:
    def __init__(self, notebook: list[Placed], chapter: Chapter) -> None:
        self.chapter = chapter
        self.code = _with_deleted_lesson(_without_spare_starters(notebook, chapter), chapter)
        statements, lesson = [statement for _, statement in self.code], set(lesson_of(chapter))
        # What the student added or changed.
        self.own = {
            place
            for place, s in enumerate(statements)
            if s not in lesson
            and not _OURS.match(s.code)
            and not any(is_starter(s, chapter.starters[n]) for n in s.binds & {*chapter.starters})
        }
        self.needs = Needs(statements, self.own)
        looks = [look for task in chapter.tasks.values() for look in _looks(self.needs, task)]
        self.looks = [look for look in looks if look.needs & self.own]
        checked = {name for statement in statements for name in statement.checks}
        self.present = {n for n in chapter.starters if self.needs.binders[n] or n in checked}


def _without_spare_starters(notebook: list[Placed], chapter: Chapter) -> list[Placed]:
    """An untouched starter never replaces an attempt, wherever it stands."""
    spare = set()
    for name, starter in chapter.starters.items():
        bindings = {statement for _, statement in notebook if name in statement.binds}
        untouched = {statement for statement in bindings if is_starter(statement, starter)}
        if untouched != bindings:
            spare |= untouched
    return [placed for placed in notebook if placed.statement not in spare]


def _with_deleted_lesson(notebook: list[Placed], chapter: Chapter) -> list[Placed]:
    """Put the imports first, and restore what a deleted lesson cell left in the kernel."""
    bound = {name for _, statement in notebook for name in statement.binds}
    supplied = [s for s in lesson_of(chapter) if s.kind == "import" or s.binds - bound]
    return [Placed(0, statement) for statement in supplied] + notebook


def _looks(needs: Needs, task: Task) -> list[Look]:
    statements, name, is_question = needs.statements, task.name, isinstance(task, Question)
    bindings = needs.binders[name] or needs.binders[ANY_NAME]
    if not bindings:
        return []
    definitions = [place for place in bindings if statements[place].kind in ("def", "broken")]
    final = (bindings if is_question else definitions or bindings)[-1]
    checks = [p for p, statement in enumerate(statements) if name in statement.checks]
    checks = [place for place in checks if place >= bindings[0]]
    # A question gets one check only, or four checks could try four letters.
    places = checks[:1] if is_question else checks[:1] + checks[1:][-4:]
    if not places or final > places[-1]:
        places.append(final)
    if isinstance(task, Written):  # nothing can choose between two texts, so the last one counts
        places = places[-1:]

    looks: list[Look] = []
    for place in places:
        required, names = needs.of(name, place)
        if not looks or required != looks[-1].needs:
            definition = max(binding for binding in bindings if binding <= place)
            looks.append(Look(name, place, required, definition))

    return [*looks, *_second_chances(needs, looks[-1], names - {name, ANY_NAME})]


def _second_chances(needs: Needs, look: Look, names: set[str]) -> Iterator[Look]:
    """For what worked in the student's kernel, where cells ran in another order."""
    statements, end = needs.statements, len(needs.statements) - 1
    overwritten, moved_below = [], False
    for used in sorted(names):
        above = [statements[place] for place in needs.binders[used] if place <= look.place]
        below = {statements[place] for place in needs.binders[used]}.difference(above)
        moved_below |= any(not above or statement.kind == "def" for statement in below)
        functions = [statement for statement in above if statement.kind in ("def", "import")]
        if functions and functions[-1] != above[-1]:  # as in `clone = clone(model)`
            overwritten.append(f"if not callable({used}):\n{indent(functions[-1].code, ' ')}")
    if overwritten:
        yield replace(look, first="\n".join(overwritten))
    if moved_below:  # a helper, or its mended copy
        code = statements[look.definition].code
        yield replace(look, place=end, needs=needs.of(look.name, end)[0], first=code)
