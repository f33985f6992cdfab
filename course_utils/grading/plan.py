"""Decide which code of a notebook to run, and where to look at each answer."""

from dataclasses import dataclass, field

from course_utils.catalog import Chapter
from course_utils.checking.exercise import Question
from course_utils.grading.needs import Needs
from course_utils.notebook import Placed
from course_utils.statements import ANY_NAME, is_starter


@dataclass
class Attempt:
    """One look at an answer, after the statement at `place` has run."""

    name: str
    place: int
    needs: set[int]
    definition: int
    define_again: bool = False  # first, since the name or its default values may have changed


@dataclass
class Plan:
    code: list[Placed]
    attempts: list[Attempt] = field(default_factory=list)
    needed: set[int] = field(default_factory=set)
    own: set[int] = field(default_factory=set)  # what the student added or changed


def make_plan(notebook: list[Placed], chapter: Chapter) -> Plan:
    plan = Plan(_with_deleted_lesson(_without_spare_starters(notebook, chapter), chapter))
    statements = [statement for _, statement in plan.code]
    lesson, needs = set(chapter.lesson), Needs(statements)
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
    supplied = [s for s in chapter.lesson if s.kind == "import" or s.binds - bound]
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
    # A question gets its last check only, or four checks could try four letters.
    places = checks[-1:] if is_question else checks[:1] + checks[1:][-4:]
    if not places or final > places[-1]:
        places.append(final)

    looks: list[Attempt] = []
    for place in places:
        required, names = needs.of(name, place)
        if not looks or required != looks[-1].needs:
            definition = max(binding for binding in bindings if binding <= place)
            looks.append(Attempt(name, place, required, definition))

    # A helper, or its mended copy, may stand below: cells get moved, and run out of order.
    last = looks[-1]
    for used in names - {name, ANY_NAME}:
        above = {statements[p] for p in needs.binders[used] if p <= places[-1]}
        below = {statements[p] for p in needs.binders[used] if p > places[-1]} - above
        if any(not above or statement.kind == "def" for statement in below):
            end = len(statements) - 1
            looks.append(Attempt(name, end, needs.of(name, end)[0], last.definition, True))
            break
    plan.attempts += [look for look in looks if look.needs & plan.own]
