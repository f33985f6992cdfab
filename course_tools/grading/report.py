"""`report.html`: what the class found hard, and how it did."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from course_tools.grading.gradebook import Gradebook
from course_tools.grading.pages import write_page
from course_tools.grading.prompts import Prompt, prompts
from course_tools.grading.similarity import Likeness
from course_tools.grading.work import Work
from course_utils.catalog import chapters
from course_utils.checking.exercise import Exercise
from course_utils.checking.verdict import Verdict


class Misconception(NamedTuple):
    students: int
    verdict: Verdict  # one of theirs
    prompt: Prompt
    messages: list[tuple[str, int]]  # what they were told, the commonest first


def write_report(book: Gradebook, likeness: Likeness[Work], out: Path) -> None:
    marked = [record.total for record in book.records if record.total is not None]
    bands = Counter(min(int(10 * total / book.most + 1e-9), 9) for total in marked if book.most)
    found = sorted(_misconceptions(book, likeness), key=lambda found: -found.students)
    write_page(
        out / "report.html",
        "class.html",
        title="Class report",
        records=book.records,
        marked=marked,
        most=book.most,
        median=statistics.median(marked or [0]),
        bands=[bands[band] for band in range(10)],
        # A question has only three ways to go wrong, so questions would crowd out the rest.
        in_code=[one for one in found if isinstance(one.verdict.task, Exercise)],
        in_questions=[one for one in found if not isinstance(one.verdict.task, Exercise)],
        rates=[(chapters()[name].title, list(_rates(book, name))) for name in book.worth],
    )


def _misconceptions(book: Gradebook, likeness: Likeness[Work]) -> Iterator[Misconception]:
    """A group's work counts once, and so do copies."""
    copies = {(second, name) for _, second, names in likeness.pairs() for name in names}
    for chapter, worth in book.worth.items():
        for name in worth:
            kinds = defaultdict[str, list[Verdict]](list)
            for work, answer in book.answers(chapter, name).items():
                verdict = answer.verdict
                failed = verdict.status in ("wrong", "error", "timeout") and not answer.obstacle
                if failed and (work, name) not in copies:
                    kinds[verdict.mistake or _error_in(verdict)].append(verdict)
            for kind, verdicts in kinds.items():
                if verdicts[0].mistake or (kind and verdicts[1:]):
                    messages = Counter(map(_without_place, verdicts)).most_common()
                    prompt = prompts(chapters()[chapter])[name]
                    yield Misconception(len(verdicts), verdicts[0], prompt, messages)


def _error_in(verdict: Verdict) -> str:
    """For a failure that has no diagnosis, what it has in common with others like it."""
    raised = re.search(r"\w+(Error|Exception)\b", verdict.message)
    return raised[0] if raised else _without_place(verdict)


def _without_place(verdict: Verdict) -> str:
    return re.sub(r" ?The answer is in cell \d+\.", "", verdict.message[:2000])


def _rates(book: Gradebook, chapter: str) -> Iterator[tuple[str, int, int, int]]:
    """How many passed, tried, and left it alone. Full points from a person are a pass."""
    handed_in = [record.rows[chapter] for record in book.records if chapter in record.work.answers]
    for rows in zip(*handed_in):
        passed = sum(row.points == row.max_points for row in rows)
        left = sum(row.status == "not_attempted" and not row.points for row in rows)
        if marked := sum(row.points is not None for row in rows):
            left -= sum(row.status == "not_attempted" and row.points is None for row in rows)
            yield rows[0].exercise, passed, marked - passed - left, left
