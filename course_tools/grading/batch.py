"""`course grade`: a class in, a folder of marks and reports out."""

import difflib
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from course_tools.grading import pages, spreadsheets
from course_tools.grading.gradebook import Gradebook, Record
from course_tools.grading.moodle import Worksheet
from course_tools.grading.roster import Student, find_students
from course_tools.grading.submission import Submission
from course_tools.running import confine
from course_tools.running.runner import Runner
from course_utils.catalog import chapters
from course_utils.errors import CourseError

_OUTPUTS = """feedback report.html summary.md canvas.csv moodle.csv problems.csv gradebook.csv
    results.csv""".split()


def grade(
    paths: Sequence[Path],
    out: Path,
    chapter: Sequence[str] = (),
    weights: Mapping[str, float] = {},
    assignment: str = "Honest Evaluation",
    out_of: float | None = None,
    worksheet: Path | None = None,
    unconfined: bool = False,
    practice: bool = False,
    jobs: int = 0,
) -> list[str]:
    """Returns what to tell the instructor."""
    book = Gradebook(_chosen_chapters(chapter), weights)
    _refuse_bad_request(book, out, unconfined)
    if not practice and not any(chapter.solutions for chapter in chapters().values()):
        raise CourseError("A hand-out has no solutions to make fresh cases from. Add --practice.")
    sheet = Worksheet(worksheet) if worksheet else None
    with ExitStack() as stack:
        students = find_students(paths, out, stack)
        for nobody in (student for student in students if not student.name):
            book.stray = [("", str(f.path), "set aside: not a notebook") for _, f in nobody.files]
        if not (students := [student for student in students if student.name]):
            raise CourseError(f"There is no notebook in {', '.join(map(str, paths))}.")

        if sheet and not any(sheet.row_of(student.owner) for student in students):
            raise CourseError(f"Nobody in {worksheet} is among these Moodle submissions.")

        staging = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="course-")))
        (staging / "feedback").mkdir()
        private = None if unconfined else [*paths, out, staging]
        runner = stack.enter_context(Runner(practice, private, jobs))
        page = pages.page_names([student.name for student in students])
        done = _in_order_of_finishing(students, runner, book.wanted)
        for submission in tqdm(done, total=len(students), unit="student", mininterval=1):
            student, marks = submission.student, submission.finish()
            rows = {name: book.rows(marked) for name, marked in marks.items()}
            record = Record(
                student.name, student.owner, rows, submission.unreadable, submission.problems
            )
            record.page = page[student.name]
            pages.write_feedback(
                book, record, marks, staging / "feedback", submission.language or "en"
            )
            book.records.append(record)
        book.records.sort(key=lambda record: record.student)

        remarks = _write_uploads(book, staging, assignment, out_of, sheet)
        spreadsheets.write_tables(book, staging)
        pages.write_report(book, staging)
        pages.write_summary(book, staging)
        _move_into_place(staging, out)
    return [*_overview(book, out), *remarks]


def _chosen_chapters(choices: Iterable[str]) -> list[str]:
    """`6`, `06` and `06_roc_by_hand` all name one chapter."""
    marked = [name for name, chapter in chapters().items() if chapter.marked]
    known = {alias: name for name in marked for alias in (name, name[:2], name[:2].lstrip("0"))}
    words = [word.strip() for choice in choices for word in choice.split(",")]
    if unknown := [word for word in words if word not in known]:
        raise CourseError(f"There is no chapter {unknown[0]}. Choose from: {', '.join(marked)}.")
    return sorted({known[word] for word in words})


def _refuse_bad_request(book: Gradebook, out: Path, unconfined: bool) -> None:
    marked = [chapters()[name] for name in book.wanted] or chapters().values()
    names = [name for chapter in marked for name in chapter.starters]
    if unknown := [name for name in book.weights if name not in names]:
        close = difflib.get_close_matches(unknown[0], names) or names
        raise CourseError(
            f"The assignment has no exercise {unknown[0]}. Did you mean {', '.join(close)}?"
        )
    if not unconfined and (obstacle := confine.obstacle()):
        raise CourseError(
            f"Students' code cannot be confined on this system: {obstacle}. Either grade in CI "
            "with the workflow .github/workflows/grade-class.yml, or pass --unconfined to run "
            "their code with all your access to files and the network."
        )
    in_the_way = [name for name in _OUTPUTS if (out / name).exists()]
    if in_the_way and not (out / "results.csv").exists():
        raise CourseError(f"{out / in_the_way[0]} would be replaced. Choose another --out folder.")


def _in_order_of_finishing(
    students: Sequence[Student], runner: Runner, wanted: Sequence[str]
) -> Iterator[Submission]:
    """Only a few students are in hand at once, and a slow one holds up nobody else."""
    queue, in_hand = iter(students), list[Submission]()
    while True:
        while len(in_hand) < 3 * runner.jobs and (student := next(queue, None)):
            in_hand.append(Submission(student, runner, wanted))
        if not in_hand:
            return
        running = {s: [m.future for m in s.markings if not m.future.done()] for s in in_hand}
        if finished := [submission for submission in in_hand if not running[submission]]:
            in_hand.remove(finished[0])
            yield finished[0]
        else:
            wait([f for futures in running.values() for f in futures], return_when=FIRST_COMPLETED)


def _write_uploads(
    book: Gradebook, out: Path, assignment: str, out_of: float | None, sheet: Worksheet | None
) -> list[str]:
    platforms = {record.owner.platform for record in book.records}
    if (sheet or out_of) and (doubtful := book.doubtful_chapters()):
        return [
            f"No file to upload was written. Most students did no work on {', '.join(doubtful)}, "
            "so it is unclear what the marks are out of. Name the chapters with --chapter."
        ]
    remarks = []
    if platforms & {"canvas", "moodle"} and (
        loose := [r.student for r in book.records if not r.owner.id]
    ):
        remarks.append(
            f"These have no platform id, so enter their marks yourself: {', '.join(loose)}."
        )
    if "canvas" in platforms:
        most = book.most(book.chapters)
        spreadsheets.write_canvas(book, out, assignment, out_of / most if out_of and most else 1)
        remarks.append(f"Upload canvas.csv to Canvas. Its marks are out of {out_of or most:g}.")
    if sheet:
        sheet.write(book, out / "moodle.csv")
        remarks.append("Upload moodle.csv to Moodle.")
    elif "moodle" in platforms:
        remarks.append(
            "For a file to upload to Moodle, add --worksheet with its grading worksheet."
        )
    return remarks


def _move_into_place(staging: Path, out: Path) -> None:
    """Each file appears whole, and none from an earlier run is left among them."""
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".incoming-", dir=out) as folder:
        new = Path(shutil.copytree(staging, Path(folder, "new")))
        for name in _OUTPUTS:
            if (out / name).exists():
                (out / name).replace(Path(folder, name))
        for name in _OUTPUTS:
            if (new / name).exists():
                (new / name).replace(out / name)


def _overview(book: Gradebook, out: Path) -> Iterator[str]:
    totals, most = book.totals(), book.most(book.chapters)
    who = f"{len(totals)} students" if len(totals) != 1 else book.records[0].student
    yield f"Marked {who} on {', '.join(book.chapters) or 'no chapter'}."
    if len(totals) == 1 and totals[0] is not None:
        yield f"{totals[0]:g} of {most:g} points."
    for record, total in zip(book.records, totals):
        if total is None:
            causes = "; ".join(
                f"{p.file}: {p.reason}".lstrip(": ") for p in record.worth_telling[:3]
            )
            yield f"No total for {record.student}. {causes}"
    for name in book.chapters if len(totals) > 1 else ():
        if absent := [
            r.student for r in book.records if name not in r.rows and r.points(name) == 0
        ]:
            more = f" and {len(absent) - 10} more" if len(absent) > 10 else ""
            yield f"No {name}, so 0 for it: {', '.join(absent[:10])}{more}."
    if problems := len(book.stray) + sum(len(record.problems) for record in book.records):
        yield f"Files unreadable or set aside: {problems}. See {out / 'problems.csv'}."
    yield f"The marks are in {out / 'gradebook.csv'}, and the report is {out / 'report.html'}."
