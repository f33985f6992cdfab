"""`review.html`: first what needs a person, then every answer, with identical ones together."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from course_tools.grading.gradebook import Gradebook, Record, Row
from course_tools.grading.pages import write_page
from course_tools.grading.prompts import prompts, unmarked
from course_tools.grading.similarity import Likeness, tokens
from course_tools.grading.work import Answer, Work
from course_utils.catalog import Chapter, chapters
from course_utils.checking.exercise import Exercise, Written
from course_utils.feedback import model_answer

_MOST_CIRCLES = 50  # shown with their code
Circle = dict[Work, None]  # a set that keeps its order


class Alike(NamedTuple):
    """Students who gave the same answer and got the same verdict."""

    answer: Answer
    students: list[tuple[Record, Row | None]]
    concern: str  # why a person should look, if one should

    @property
    def unadjusted(self) -> list[Record]:
        name = self.answer.verdict.task.name
        return [record for record, _ in self.students if name not in record.adjustments]


def likeness_of(book: Gradebook) -> Likeness[Work]:
    likeness = Likeness[Work]()
    for chapter in map(chapters().__getitem__, book.worth):
        for name in book.exercises(chapter.name):
            answers = book.answers(chapter.name, name).items()
            is_written = isinstance(chapter.tasks[name], Written)
            texts = {work: a.verdict.given if is_written else a.code for work, a in answers}
            likeness.add(chapter, name, texts, prompts(chapter)[name].text)
    return likeness


def write_review(book: Gradebook, likeness: Likeness[Work], out: Path) -> None:
    covered = [chapters()[name] for name in book.worth]
    sections = {c: [_exercise(book, c, name) for name in book.exercises(c.name)] for c in covered}
    circles = _circles(likeness.pairs())
    ours = dict.fromkeys((work for work in book.works if work.published), list[str]())
    write_page(
        out / "review.html",
        "review.html",
        title="Review",
        works=book.works,
        sections=sections,
        exercises=[exercise for exercises in sections.values() for exercise in exercises],
        unread=[r for r in book.records if r.student.files and r.total is None and r.has_unread],
        circles=circles[:_MOST_CIRCLES],
        further_circles=circles[_MOST_CIRCLES:],
        published=ours | likeness.published(),
        answer_of=_answer_of,
    )


def _circles(pairs: list[tuple[Work, Work, list[str]]]) -> list[tuple[Circle, list[str]]]:
    """Pairs with a member and their evidence in common are shown as one."""
    circles: list[tuple[Circle, list[str]]] = []
    joined: dict[object, Circle] = {}
    for first, second, names in pairs:
        keys = (first, *names), (second, *names)
        if not (circle := joined.get(keys[0]) or joined.get(keys[1])):
            circles.append((circle := {}, names))
        circle |= dict.fromkeys([first, second])
        joined |= dict.fromkeys(keys, circle)
    return circles


def _answer_of(work: Work, name: str) -> Answer:
    return next(answers[name] for answers in work.answers.values() if name in answers)


def _exercise(book: Gradebook, chapter: Chapter, name: str) -> dict[str, Any]:
    groups = list(_grouped(book, chapter, name))
    has_model = isinstance(chapter.tasks[name], Written) and name in chapter.solutions
    return {
        "name": name,
        "prompt": prompts(chapter)[name],
        "most": book.worth[chapter.name].get(name, 0),
        "is_written": isinstance(chapter.tasks[name], Written),
        "model": has_model and model_answer(chapter, name),
        "look_for": has_model and list(_paragraphs(chapter.solutions[name]["explanation"])),
        "groups": groups,
        "concerns": sorted((g for g in groups if g.concern), key=lambda g: not g.unadjusted),
    }


def _paragraphs(markdown: str) -> Iterator[str]:
    return (unmarked(part) for part in markdown.replace("\n- ", "\n\n• ").split("\n\n") if part)


def _grouped(book: Gradebook, chapter: Chapter, name: str) -> Iterator[Alike]:
    """The commonest first, and those that passed last."""
    same = defaultdict[object, list[tuple[Work, Answer]]](list)
    is_code = isinstance(chapter.tasks[name], Exercise)
    for work, answer in book.answers(chapter.name, name).items():
        verdict = answer.verdict
        text = tokens(answer.code) if is_code or not verdict.given else verdict.given.split()
        key = *text, verdict.status, verdict.points, verdict.mistake, _concern(answer)
        same[key].append((work, answer))
    for group in sorted(same.values(), key=lambda g: (g[0][1].verdict.status == "passed", -len(g))):
        students = [
            (record, next((row for row in record.rows[chapter.name] if row.exercise == name), None))
            for work, _ in group
            for record in book.works[work]
        ]
        yield Alike(group[0][1], students, _concern(group[0][1]))


def _concern(answer: Answer) -> str:
    if answer.obstacle:
        return answer.obstacle
    if answer.misspelt:
        return f"The notebook has `{answer.misspelt}`, which may be this name misspelt."
    if answer.verdict.through:
        return f"It calls `{answer.verdict.through}`, which is wrong, so it may be right in itself."
    is_written = isinstance(answer.verdict.task, Written)
    return "written" if is_written and answer.verdict.status != "not_attempted" else ""
