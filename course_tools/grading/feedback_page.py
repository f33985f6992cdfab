"""A student's page: their total, and for each exercise what was marked and what it got."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from course_tools.grading.adjustments import Adjustment
from course_tools.grading.gradebook import Gradebook, Record, checkers_points
from course_tools.grading.pages import write_page
from course_tools.grading.prompts import prompts
from course_tools.grading.work import Answer
from course_utils import feedback
from course_utils.catalog import Chapter, chapters
from course_utils.checking.exercise import Written
from course_utils.language import again, joined, say, speaking

_MOST_PROBLEMS = 30


def write_feedback(book: Gradebook, folder: Path) -> None:
    """Each page is in its student's language or, with no notebook to tell by, in the class's."""
    usual = Counter(work.language for work in book.works if work.language).most_common(1)
    for record in book.records:
        language = record.work.language or (usual[0][0] if usual else "en")
        with speaking(language):
            write_page(
                folder / record.page,
                "student.html",
                language=language,
                title=say("Feedback for {student}", student=record.student.name),
                total=_total(book, record),
                overview=list(_overview(record)),
                comments=_comments(record.extra),
                files_heading=say("Files that were not marked"),
                problems=_problems(record),
                chapters=[
                    _chapter(book, record, chapters()[name], language) for name in book.worth
                ],
            )


def _number(points: float) -> str:
    return f"{round(points, 4):g}"


def _total(book: Gradebook, record: Record) -> str:
    if record.total is None and any(record.waiting()):
        return say("There is no total yet: some of the work has still to be marked by a person.")
    if record.total is None:
        return say("There is no total, because a notebook is missing or could not be read.")
    points, most = _number(record.total), _number(book.most)
    return say("In all: {points} of {most} points.", points=points, most=most)


def _overview(record: Record) -> Iterator[str]:
    if record.extra.points:
        signed = f"{record.extra.points:+g}"
        yield say("Your marker changed the total by {points}.", points=signed)
    if record.student.group:
        yield say("This is the work of your group, {group}.", group=record.student.group)


def _problems(record: Record) -> list[tuple[str, str]]:
    problems = [(problem.file, again(problem.reason)) for problem in record.work.worth_telling]
    if more := len(problems[_MOST_PROBLEMS:]):
        problems[_MOST_PROBLEMS:] = [("", say("and {n} more files", n=more))]
    return problems


def _comments(change: Adjustment) -> list[str]:
    return [say("From your marker: {comment}", comment=comment) for comment in change.comments]


def _chapter(book: Gradebook, record: Record, chapter: Chapter, language: str) -> dict[str, Any]:
    title, points = say(chapter.title), record.points(chapter.name)
    answers, worth = record.work.answers.get(chapter.name, {}), book.worth[chapter.name]
    heading, notes = title, [again(note) for note in record.work.notes.get(chapter.name, [])]
    if points is not None:
        score = {"points": _number(points), "most": _number(sum(worth.values()))}
        heading = say("{title}: {points} of {most} points", title=title, **score)
    if not answers:
        notes.append(say("{title}: no notebook to mark.", title=title))
    exercises = []
    for name in book.exercises(chapter.name):
        answer, change = answers.get(name), record.adjustments.get(name, Adjustment())
        if answer or name in record.adjustments:
            prompt = prompts(chapter, language)[name]
            exercises.append(
                {
                    "heading": prompt.heading or name,
                    "verdict": answer and _verdict(answer, worth.get(name, 0), change),
                    "remarks": list(_remarks(answer, worth.get(name, 0), change)),
                    "comments": _comments(change),
                    **(_marked(answer, prompt.options) if answer else {}),
                }
            )
    return {"heading": heading, "notes": notes, "exercises": exercises}


def _verdict(answer: Answer, most: float, change: Adjustment) -> str:
    verdict = answer.verdict
    if answer.obstacle or (isinstance(verdict.task, Written) and verdict.status == "recorded"):
        return ""
    if most and change.points is not None:
        verdict = replace(verdict, points=change.points / most * verdict.task.points)
    return Markup(feedback.as_html(verdict, worth=most))


def _remarks(answer: Answer | None, most: float, change: Adjustment) -> Iterator[str]:
    before = checkers_points(answer, most) if answer and most else None
    if most and change.points is not None:
        given = {"points": _number(change.points), "most": _number(most)}
        if before is None:
            yield say("Your marker gave {points} of {most} points.", **given)
        else:
            yield say(
                "Your marker gave {points} of {most} points, in place of the checker's {before}.",
                before=_number(before),
                **given,
            )
    elif answer and answer.obstacle:
        yield joined(say("Not marked yet."), again(answer.obstacle))
    elif (
        answer and isinstance(answer.verdict.task, Written) and answer.verdict.status == "recorded"
    ):
        yield say("Not marked yet.") if most else say("This answer carries no points.")
    if answer and answer.misspelt:
        yield say("Your notebook has `{other}`. Was it meant for this one?", other=answer.misspelt)


def _marked(answer: Answer, options: dict[str, str]) -> dict[str, str]:
    if not answer.code:
        return {}
    given, shown = answer.verdict.given, {"code": answer.code}
    if isinstance(answer.verdict.task, Written) and given:
        shown = {"words": given}
    elif given in options:
        shown = {
            "choice": say("You chose ({letter}): {option}", letter=given, option=options[given])
        }
    return shown | {"where": say("From {file}, cell {cell}", file=answer.file, cell=answer.cell)}
