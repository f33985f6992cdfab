"""`course grade`: a class in, a folder of marks and pages out."""

import difflib
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tqdm import tqdm

from course_tools import output
from course_tools.grading import adjustments
from course_tools.grading.enrolment import enrol
from course_tools.grading.feedback_page import write_feedback
from course_tools.grading.feedback_zip import write_feedback_zip
from course_tools.grading.files import File
from course_tools.grading.gradebook import Gradebook, gradebook_of, worth_of
from course_tools.grading.overview import overview, replacements
from course_tools.grading.report import write_report
from course_tools.grading.review import likeness_of, write_review
from course_tools.grading.roster import Student, find_students
from course_tools.grading.spreadsheets import write_csv
from course_tools.grading.submission import Submission
from course_tools.grading.tables import RESULTS_HEADER, write_tables
from course_tools.grading.uploads import Upload
from course_tools.grading.work import Work
from course_tools.grading.worksheet import Worksheet
from course_tools.running import confine
from course_tools.running.runner import Runner
from course_utils.catalog import chapter_with, chapters
from course_utils.errors import CourseError

_KIND = "grade"
_FORMAT_1 = "results.csv gradebook.csv problems.csv canvas.csv moodle.csv report.html summary.md"


def grade(
    paths: Sequence[Path],
    out: Path,
    chapter: Sequence[str] = (),
    weights: Mapping[str, float] = {},
    assignment: str = "",
    out_of: float | None = None,
    worksheet: Path | None = None,
    late: Sequence[Path] = (),
    layout: str = "",
    encoding: str = "",
    unconfined: bool = False,
    practice: bool = False,
    jobs: int = 0,
    announce: Callable[[str], object] = lambda line: None,
) -> list[str]:
    """Announces what it found, and returns what to tell the instructor at the end."""
    wanted = _chosen_chapters(chapter)
    _refuse_bad_request(wanted, weights, unconfined, practice)
    sheet = Worksheet(worksheet, assignment, encoding) if worksheet else None
    upload = Upload(assignment, out_of, sheet)
    earlier, adjusted = _written_in_format_1(out), out / adjustments.FILE
    skip = {*output.written(out, _KIND), *earlier, adjusted, worksheet or adjusted}
    with ExitStack() as stack:
        roster = find_students(paths, stack, skip, layout, encoding, late)
        if not roster.students:
            raise CourseError(f"There is no notebook in {', '.join(map(str, paths))}.")
        announce(roster.describe())
        if sheet:
            roster.students, upload.people = enrol(roster.students, sheet)
            announce(_describe_sheet(roster.students))
        changes = adjustments.read_adjustments(
            adjusted, roster.students, partial(_maximum, weights), encoding
        )
        staged = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="course-")))
        with Runner(practice, None if unconfined else [*paths, *late, out, staged], jobs) as runner:
            works = _mark(roster.students, runner, wanted)
        book = gradebook_of(works, changes, wanted, weights)
        lines = [
            *_write_marks(book, roster.strays, staged, out),
            *write_feedback_zip(book.records, bool(sheet), staged),
            *upload.write(book, bool(wanted), staged),
            *output.deliver(staged, out, _KIND, earlier, editable=[adjustments.FILE]),
        ]
    return [*lines, *replacements(book, out)]


def _describe_sheet(students: list[Student]) -> str:
    groups = len({student.group for student in students} - {""})
    in_groups = f", with work from {groups} group{'s' * (groups > 1)}" if groups else ""
    return f"With the worksheet, the class has {len(students)}{in_groups}."


def _maximum(weights: Mapping[str, float], exercise: str) -> float:
    chapter = chapter_with(exercise)
    return worth_of(chapter, weights).get(exercise, 0) if chapter else 0


def _chosen_chapters(choices: Iterable[str]) -> list[str]:
    """`1`, `01` and `01_split` all name one chapter."""
    marked = [name for name, chapter in chapters().items() if chapter.marked]
    known = {alias: name for name in marked for alias in (name, name[:2], name[:2].lstrip("0"))}
    words = [word.strip() for choice in choices for word in choice.split(",")]
    if unknown := [word for word in words if word not in known]:
        raise CourseError(f"There is no chapter {unknown[0]}. Choose from: {', '.join(marked)}.")
    return sorted({known[word] for word in words})


def _refuse_bad_request(
    wanted: list[str], weights: Mapping[str, float], unconfined: bool, practice: bool
) -> None:
    names = [name for chapter in wanted or chapters() for name in chapters()[chapter].starters]
    if unknown := [name for name in weights if name not in names]:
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
    if not practice and not any(chapter.solutions for chapter in chapters().values()):
        raise CourseError("A hand-out has no solutions to make fresh cases from. Add --practice.")


def _written_in_format_1(out: Path) -> list[Path]:
    """Release 1.0.0 kept no record of its files, but its `results.csv` gives it away."""
    results, header = out / "results.csv", f"\ufeff{','.join(RESULTS_HEADER)}".encode()
    if output.is_output(out, _KIND) or not results.is_file():
        return []
    files = [*(out / name for name in _FORMAT_1.split()), *out.glob("feedback/*.html")]
    return files if results.read_bytes().startswith(header) else []


def _mark(students: list[Student], runner: Runner, wanted: Sequence[str]) -> dict[Student, Work]:
    """The members of a group have the same files, and those are marked once."""
    first: dict[object, Student] = {}
    marked_as = {}
    for student in students:
        files = tuple((file.path, file.attempt) for file in student.files)
        marked_as[student] = first.setdefault(files or student, student)
    done = _in_order_of_finishing(first.values(), runner, wanted)
    works = dict(iter(tqdm(done, total=len(first), unit="student", mininterval=1)))
    return {student: works[marked_as[student]] for student in students}


def _in_order_of_finishing(
    students: Iterable[Student], runner: Runner, wanted: Sequence[str]
) -> Iterator[tuple[Student, Work]]:
    """Only a few students are in hand at once, and a slow one holds up nobody else."""
    queue, in_hand = iter(students), dict[Student, Submission]()
    while True:
        while len(in_hand) < 3 * runner.jobs and (student := next(queue, None)):
            in_hand[student] = Submission(student, runner, wanted)
        if not in_hand:
            return
        running = {
            s: [p.future for p in in_hand[s].pending if not p.future.done()] for s in in_hand
        }
        if finished := next((student for student in in_hand if not running[student]), None):
            yield finished, in_hand.pop(finished).finish()
        else:
            wait([f for futures in running.values() for f in futures], return_when=FIRST_COMPLETED)


def _write_marks(book: Gradebook, strays: list[File], staged: Path, out: Path) -> Iterator[str]:
    likeness = likeness_of(book)
    write_tables(book, strays, staged)
    write_csv(staged / adjustments.FILE, adjustments.HEADER, [])
    write_feedback(book, staged / "feedback")
    write_report(book, likeness, staged)
    write_review(book, likeness, staged)
    return overview(book, len(strays), bool(likeness.pairs() or likeness.published()), out)
