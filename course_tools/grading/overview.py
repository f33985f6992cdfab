"""What the command says when it has finished."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from course_tools.grading.adjustments import FILE, TOTAL
from course_tools.grading.gradebook import Gradebook
from course_tools.grading.wording import few
from course_tools.grading.work import Answer
from course_tools.running.scorecard import A_FILE

_NAMED = 10


def overview(book: Gradebook, strays: int, has_similar: bool, out: Path) -> Iterator[str]:
    records = book.records
    who = f"{len(records)} students" if len(records) != 1 else records[0].student.name
    yield f"Marked {who} on {', '.join(book.worth) or 'no chapter'}."
    if len(records) == 1 and records[0].total is not None:
        yield f"{records[0].total:g} of {book.most:g} points."
    yield from _blank_totals(book, out)
    for name in book.worth if len(records) > 1 else ():
        absent = [r for r in records if name not in r.work.answers and r.points(name) == 0]
        if absent:
            yield f"No {name}, so 0 for it: {few([r.student.name for r in absent], _NAMED)}."
    if late := [record.student.name for record in records if record.student.late]:
        yield f"Late, with no penalty: {few(late, _NAMED)}."
    yield from _adjustments(book)
    if problems := strays + sum(bool(p.file) for work in book.works for p in work.problems):
        yield f"Files unreadable or set aside: {problems}. See {out / 'problems.csv'}."
    yield f"The marks are in {out / 'gradebook.csv'}, and the report is {out / 'report.html'}."
    similar = ", and some work that is alike" if has_similar else ""
    yield f"Every answer is in {out / 'review.html'}, after what needs a person{similar}."


def _blank_totals(book: Gradebook, out: Path) -> Iterator[str]:
    causes = defaultdict[str, list[str]](list)
    for record in (record for record in book.records if record.total is None):
        found = {_remedy(answer, out) for answer in record.waiting()}
        if not record.student.files:
            found.add("Nothing was handed in.")
        elif record.has_unread:
            problems = record.work.worth_telling[:3]
            found.add("; ".join(f"{p.file}: {p.reason}".lstrip(": ") for p in problems))
        for cause in sorted(found):
            causes[cause].append(record.student.name)
    for cause, names in causes.items():
        yield f"No total for {few(names, _NAMED)}. {cause}"


def _remedy(answer: Answer, out: Path) -> str:
    if answer.lacking == A_FILE:
        return (
            "Their code reads a file that was not found. Add it as late work, or give the points "
            f"in {out / FILE}."
        )
    if answer.lacking:
        return (
            f"Their code needs `{answer.lacking}`, which is neither installed nor among their "
            "files. If it is a package that you trust, install it and grade again. If not, give "
            f"the points in {out / FILE}."
        )
    name, why = answer.verdict.task.name, "Our check failed on it. " * bool(answer.obstacle)
    return f"Read {name} in {out / 'review.html'}. {why}Give it points in {out / FILE}."


def _adjustments(book: Gradebook) -> Iterator[str]:
    counted = {TOTAL, *(name for worth in book.worth.values() for name in worth)}
    shown = {TOTAL, *(name for chapter in book.worth for name in book.exercises(chapter))}
    changes = [item for record in book.records for item in record.adjustments.items()]
    unused = {n for n, a in changes if n not in (shown if a.points is None else counted)}
    if used := sum(name not in unused for name, _ in changes):
        yield f"Adjustments applied: {used}."
    if unused:
        yield (
            f"{FILE} has rows for {', '.join(sorted(unused))}, which this run does not count. "
            "Check --chapter, --drop and --weight."
        )


def replacements(book: Gradebook, out: Path) -> Sequence[str]:
    lines = [
        f"  {first.student.group or first.student.name}: {problem.file} ({problem.reason})"
        for work, (first, *_) in book.works.items()
        for problem in work.replaced
    ]
    if lines[50:]:
        lines[50:] = [f"  and {len(lines) - 50} more, in {out / 'problems.csv'}"]
    return lines and ["Work that other work replaced:", *lines]
