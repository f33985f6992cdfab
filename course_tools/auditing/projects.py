"""A class's projects in, a page each and a summary out. No marks are given."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from markupsafe import Markup
from tqdm import tqdm

from course_tools import output
from course_tools.auditing import analysis
from course_tools.grading.contents import asked_for, code_in
from course_tools.grading.files import File
from course_tools.grading.pages import page_names, write_page
from course_tools.grading.roster import Student, beside, find_students, first_name
from course_tools.grading.spreadsheets import write_csv
from course_tools.notebook import Unreadable
from course_tools.running import confine
from course_tools.running.runner import Runner
from course_utils.auditing.findings import Report
from course_utils.auditing.report import MISTAKES, as_html, title
from course_utils.errors import CourseError
from course_utils.language import again, say, speaking

_KIND = "audit"
_HEADER = "student", "file", "kind", "cell", "line", "message"
MOST_FILES = 10  # that are run for one student


@dataclass
class Project:
    student: str
    language: str = "en"
    waiting: dict[str, Callable[[], Report]] = field(default_factory=dict)  # by file
    reports: dict[str, Report] = field(default_factory=dict)

    @property
    def kinds(self) -> list[str]:
        found = {finding.kind for report in self.reports.values() for finding in report.mistakes}
        return [kind for kind in MISTAKES if kind in found]

    @property
    def has_gaps(self) -> bool:
        return any(report.gaps for report in self.reports.values())


def audit_class(
    paths: Sequence[Path],
    out: Path,
    language: str,
    seconds: float,
    announce: Callable[[str], object],
    jobs: int = 0,
    unconfined: bool = False,
    **sorting: Any,
) -> None:
    if not unconfined and (obstacle := confine.obstacle()):
        raise CourseError(
            f"Students' code cannot be confined on this system: {obstacle}. Either audit on Linux, "
            "or pass --unconfined to run their code with all your access to files and the network."
        )
    with ExitStack() as stack:
        roster = find_students(paths, stack, output.written(out, _KIND), **sorting)
        if not roster.students:
            raise CourseError(f"There is no notebook or script in {', '.join(map(str, paths))}.")
        announce(roster.describe())
        staged = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="course-")))
        private = None if unconfined else [*paths, out, staged]
        with Runner(private=private, jobs=jobs, limits=analysis.limits(seconds)) as runner:
            projects = [_start(student, runner, language, stack) for student in roster.students]
            for project in tqdm(projects, unit="student", mininterval=1):
                project.reports |= {file: result() for file, result in project.waiting.items()}
        _write(projects, [str(file.path) for file in roster.strays], staged)
        lines = output.deliver(staged, out, _KIND)
    flawed = sum(bool(project.kinds) for project in projects)
    unknown = sum(project.has_gaps and not project.kinds for project in projects)
    announce(
        f"With a mistake: {flawed}. With none found: {len(projects) - flawed - unknown}. "
        f"Could not tell: {unknown}. Open {out / 'report.html'}."
    )
    for line in lines:
        announce(line)


def _start(student: Student, runner: Runner, language: str, stack: ExitStack) -> Project:
    project = Project(student.name, language or "en")
    files, problems = student.unpacked(stack)
    for n, file in enumerate(_analyses(files)):
        try:
            if n >= MOST_FILES:
                raise Unreadable(say("only the first {n} files are run", n=MOST_FILES))
            folder = beside(file, files)
            name = file.name.name if file.suffix == ".py" else "notebook.ipynb"
            result, project.language = analysis.start(runner, name, file.read(), folder, language)
            project.waiting[str(file.path)] = result
        except Unreadable as error:
            problems[file] = error.args[0]
    with speaking(project.language):
        for file, reason in problems.items():
            message = say("This file was not run: {reason}.", reason=again(reason))
            project.reports[str(file.path)] = analysis.not_followed(message)
        if not project.waiting and not problems:
            project.reports[""] = analysis.not_followed(say("There is no notebook or script."))
    return project


def _analyses(files: list[File]) -> list[File]:
    """The last attempt of each notebook, and each script that no other file imports or pairs."""
    latest = {file.name.with_name(first_name(file)): file for file in files if file.is_code}
    notebooks = [file for file in latest.values() if file.suffix == ".ipynb"]
    scripts = {name: file for name, file in latest.items() if file.suffix == ".py"}
    helpers = {"__init__.py", *(f"{file.name.stem}.py" for file in notebooks)}
    for name, file in latest.items() if scripts else ():
        helpers |= asked_for(code_in(file)) - {name.name}
    return notebooks + [file for name, file in scripts.items() if name.name not in helpers]


def _rows(project: Project) -> Iterator[tuple[Any, ...]]:
    for file, report in project.reports.items():
        for finding in report.mistakes + report.looks + report.gaps:
            kind = "worth_a_look" if finding in report.looks else finding.kind
            cell, line = next(((p.cell, p.line) for p in finding.places), (None, None))
            yield project.student, file, kind, cell, line, finding.message


def _write(projects: list[Project], strays: list[str], out: Path) -> None:
    write_csv(out / "findings.csv", _HEADER, (row for one in projects for row in _rows(one)))
    pages = page_names([project.student for project in projects])
    for project in projects:
        with speaking(project.language):
            write_page(
                out / "students" / pages[project.student],
                "project.html",
                __package__,
                title=project.student,
                language=project.language,
                reports={file: Markup(as_html(one)) for file, one in project.reports.items()},
            )
    counts = Counter(kind for project in projects for kind in project.kinds)
    write_page(
        out / "report.html",
        "projects.html",
        __package__,
        title="Audit of the class",
        projects=projects,
        pages=pages,
        counts=counts.most_common(),
        name=title,
        strays=strays,
    )
