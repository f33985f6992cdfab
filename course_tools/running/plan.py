"""Decide which code of a notebook to run, and where to look at each answer."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from textwrap import indent

from course_tools.notebook import Placed
from course_tools.recognition import lesson_of
from course_tools.running.needs import Needs
from course_tools.statements import ANY_NAME, is_starter
from course_utils.catalog import Chapter
from course_utils.checking.exercise import Question


@dataclass
class Attempt:
    """One look at an answer, after the statement at `place` has run."""

    name: str
    place: int
    needs: set[int]
    definition: int
    first: str = ""  # code to run first, which puts back a definition


@dataclass
class Plan:
    code: list[Placed]
    attempts: list[Attempt] = field(default_factory=list)
    needed: set[int] = field(default_factory=set)
    present: set[str] = field(default_factory=set)  # exercises that the notebook has a cell for
    own: set[int] = field(default_factory=set)  # what the student added or changed


def make_plan(notebook: list[Placed], chapter: Chapter) -> Plan:
    plan = Plan(_with_deleted_lesson(_without_spare_starters(notebook, chapter), chapter))
    statements = [statement for _, statement in plan.code]
    lesson, needs = set(lesson_of(chapter)), Needs(statements)
    starters = {
        place
        for name, starter in chapter.starters.items()
        for place in needs.binders[name]
        if is_starter(statements[place], starter)
    }
    plan.own = {
        place
        for place, statement in enumerate(statements)
        if statement not in lesson and place not in starters and not _only_asks(statement.code)
    }
    for name in chapter.tasks:
        _add_attempts(plan, needs, name, isinstance(chapter.tasks[name], Question))
    checked = {name for statement in statements for name in statement.checks}
    plan.present = {name for name in chapter.starters if needs.binders[name] or name in checked}
    plan.needed = {place for attempt in plan.attempts for place in attempt.needs}
    return plan


def _only_asks(code: str) -> bool:
    return code.startswith(("check(", "hint(", "solution(", "progress("))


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


def _add_attempts(plan: Plan, needs: Needs, name: str, is_question: bool) -> None:
    statements = needs.statements
    bindings = needs.binders[name] or needs.binders[ANY_NAME]
    if not bindings:
        return
    definitions = [place for place in bindings if statements[place].kind in ("def", "broken")]
    final = (bindings if is_question else definitions or bindings)[-1]
    checks = [p for p, statement in enumerate(statements) if name in statement.checks]
    checks = [place for place in checks if place >= bindings[0]]
    # A question gets one check only, or four checks could try four letters.
    places = checks[:1] if is_question else checks[:1] + checks[1:][-4:]
    if not places or final > places[-1]:
        places.append(final)

    looks: list[Attempt] = []
    for place in places:
        required, names = needs.of(name, place)
        if not looks or required != looks[-1].needs:
            definition = max(binding for binding in bindings if binding <= place)
            looks.append(Attempt(name, place, required, definition))

    looks += _second_chances(needs, looks[-1], names - {name, ANY_NAME})
    plan.attempts += [look for look in looks if look.needs & plan.own]


def _second_chances(needs: Needs, look: Attempt, names: set[str]) -> Iterator[Attempt]:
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
