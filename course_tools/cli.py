"""The `course` command. Each command imports what it needs, which keeps `--help` quick."""

import atexit
import gc
import os
import signal
import sys
from pathlib import Path
from typing import Any

import click

from course_utils.errors import CourseError
from course_utils.language import LANGUAGES


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
def main() -> None:
    """Honest Evaluation: a course on evaluating classifiers."""
    gc.set_threshold(50_000)  # importing scikit-learn otherwise spends much of its time collecting
    atexit.register(gc.freeze)  # and so does exiting


_LANGUAGE = click.Choice(LANGUAGES, case_sensitive=False)


@main.command(context_settings={"ignore_unknown_options": True})
@click.option("--language", type=_LANGUAGE, help="The edition to copy. English by default.")
@click.argument("jupyter_options", nargs=-1, type=click.UNPROCESSED)
def start(language: str | None, jupyter_options: tuple[str, ...]) -> None:
    """Copy missing chapters to work/, and open JupyterLab."""
    from course_tools.learning import update as updating
    from course_tools.learning import workspace

    work = workspace.folder()
    for line in updating.start(work, language or ""):
        _show(line)
    from jupyterlab.labapp import main as jupyter_lab

    welcome = "--LabApp.default_url=/lab/tree/00_welcome.ipynb"
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    jupyter_lab([f"--ServerApp.root_dir={work.resolve()}", welcome, *as_root, *jupyter_options])


@main.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print each exercise's status as JSON.")
def status(path: Path | None, as_json: bool) -> None:
    """Mark work/, another folder or one notebook: what passes, and what is next."""
    from course_tools.running import warm_parent

    warm_parent.start()
    from course_tools.learning import status as own_work
    from course_tools.learning import workspace

    for line in own_work.report(path or workspace.folder(), as_json).splitlines():
        _show(line)


@main.command()
@click.option("--language", type=_LANGUAGE, help="Move your work to this edition.")
def update(language: str | None) -> None:
    """Carry your work into revised chapters."""
    from course_tools.learning import update as updating
    from course_tools.learning import workspace

    for line in updating.update(workspace.folder(), language or ""):
        _show(line)


def _weights(context: click.Context, option: click.Option, pairs: tuple[str, ...]) -> Any:
    points: click.ParamType = click.FloatRange(0, 10_000)
    if not all("=" in pair and "nan" not in pair.partition("=")[2].lower() for pair in pairs):
        raise click.BadParameter("write it as EXERCISE=POINTS, such as accuracy_of=5.")
    split = (pair.partition("=") for pair in pairs)
    return {name: points.convert(value, option, context) for name, _, value in split}


def _encoding(context: click.Context, option: click.Option, name: str | None) -> str:
    try:
        "a".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter("give a name such as cp950 or cp1252.") from None
    return name or ""


_LAYOUT = click.option(
    "--layout",
    type=click.Choice(["folders", "files", "paths", "canvas"]),
    help="What a student is, where the command cannot tell.",
)
_ENCODING = click.option(
    "--encoding",
    callback=_encoding,
    help="Of file names and sheets that are not UTF-8, such as cp950.",
)


def _show(line: str) -> None:
    """Students' names and text cannot steer the terminal, or stop one that lacks their letters."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in line)
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(printable.encode(encoding, "backslashreplace").decode(encoding))


@main.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="marks",
    show_default=True,
    help="Folder for the marks and reports.",
)
@click.option("--chapter", multiple=True, help="Chapters in the assignment, such as 6 or 1,2,3.")
@click.option(
    "--weight",
    multiple=True,
    callback=_weights,
    metavar="EXERCISE=POINTS",
    help="Make an exercise worth this many points.",
)
@click.option("--drop", multiple=True, metavar="EXERCISE", help="Leave an exercise out.")
@click.option("--assignment", default="", help="The name of the platform's column for the marks.")
@click.option(
    "--out-of",
    type=click.FloatRange(0, min_open=True),
    help="Scale the marks to these points, unless the worksheet has a maximum.",
)
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The platform's grade sheet: the roster, which comes back filled in.",
)
@click.option(
    "--late",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Work that came later, filed under each student's name.",
)
@_LAYOUT
@_ENCODING
@click.option(
    "--jobs", type=click.IntRange(1), help="Notebooks to run at once. Default: all cores."
)
@click.option("--practice", is_flag=True, help="Use the cases that check() uses, not fresh ones.")
@click.option("--unconfined", is_flag=True, help="Run students' code with all your own access.")
def grade(weight: dict[str, float], drop: tuple[str, ...], **options: Any) -> None:
    """Mark a notebook, a folder of students, or a platform's zip."""
    from course_tools.running import warm_parent

    warm_parent.start()  # it loads its libraries while this process loads its own
    from course_tools.grading import batch

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for line in batch.grade(weights=weight | dict.fromkeys(drop, 0), announce=_show, **options):
        _show(line)


@main.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The work is other people's: confine it, and write the findings to this folder.",
)
@click.option("--language", type=_LANGUAGE, help="Of the findings. Default: the notebook's.")
@click.option(
    "--seconds",
    type=click.IntRange(1),
    default=600,
    show_default=True,
    help="Time limit for a cell or a script.",
)
@_LAYOUT
@_ENCODING
@click.option("--jobs", type=click.IntRange(1), help="Files to run at once. Default: all cores.")
@click.option("--unconfined", is_flag=True, help="Run students' code with all your own access.")
def audit(
    paths: tuple[Path, ...], out: Path | None, language: str, seconds: int, **options: Any
) -> None:
    """Find the scores that cannot be trusted, in any analysis.

    Without --out, PATHS is one notebook or script of your own, and the exit code is 0 for no
    mistake, 1 for a mistake, and 2 if the audit could not tell.
    """
    from course_tools.running import warm_parent

    warm_parent.start()
    from course_tools.auditing import analysis, projects

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if out:
            projects.audit_class(paths, out, language, seconds, _show, **options)
        elif len(paths) > 1:
            raise CourseError("Give one file of your own, or add --out DIR for a class.")
        else:
            raise SystemExit(analysis.audit_own(paths[0], language, seconds, _show))
    except (CourseError, OSError) as error:
        click.ClickException(str(error)).show()
        raise SystemExit(2) from None  # 1 would say that it found a mistake


@main.command()
@click.argument("chapters", nargs=-1)
@click.option("--force", is_flag=True, help="Overwrite edits made directly in notebooks/.")
@click.option("--repository", metavar="URL", help="Set the course's public address first.")
@click.option("--rerun", is_flag=True, help="Run the lessons even if their code is unchanged.")
def build(chapters: tuple[str, ...], force: bool, repository: str | None, rerun: bool) -> None:
    """Regenerate the notebooks and keys from solutions/."""
    from course_tools.authoring import build as builder

    files = builder.sources(chapters)
    if not force:
        builder.refuse_to_overwrite(files)
    for line in builder.build(files, repository, rerun):
        click.echo(line)


@main.command()
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--handout", is_flag=True, help="Write a students' repository without the answers.")
@click.option("--chapter", multiple=True, help="Add these chapters alone, such as 1,2,3.")
@click.option("--solutions", is_flag=True, help="Put the solutions on the site too.")
def publish(out: Path, handout: bool, chapter: tuple[str, ...], solutions: bool) -> None:
    """Write the site and the stand-alone notebooks, or a hand-out."""
    from course_tools.authoring import publish as publisher

    for line in publisher.publish(out, handout, chapter, solutions):
        click.echo(line)


@main.group()
def new() -> None:
    """Start an exercise or a chapter of your own."""


@new.command("exercise")
@click.argument("chapter")
@click.argument("name")
def new_exercise(chapter: str, name: str) -> None:
    """Add the exercise NAME to CHAPTER, as in `course new exercise 5 miss_rate`."""
    from course_tools.authoring import scaffold

    click.echo("\n".join(scaffold.new_exercise(chapter, name)))


@new.command("chapter")
@click.argument("name")
@click.option(
    "--data",
    type=click.Path(True, dir_okay=False, path_type=Path),
    help="A CSV file to teach with.",
)
def new_chapter(name: str, data: Path | None) -> None:
    """Start the chapter NAME, such as `wards` or, with a number, `20_wards`."""
    from course_tools.authoring import scaffold

    click.echo("\n".join(scaffold.new_chapter(name, data)))
