"""One notebook or script, run whole under watch."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from course_tools import notebook
from course_tools.auditing import inside
from course_tools.running.confine import Limits
from course_tools.running.runner import Runner, WholeRun
from course_tools.running.scratch import Folder
from course_utils.auditing.findings import Finding, Place, Report
from course_utils.auditing.report import as_text
from course_utils.errors import CourseError
from course_utils.language import TRANSLATIONS, read_catalogue, say, speaking

# IPython would drop a blank first line, and run a cell under these magics with no line numbers.
_HIDES_LINES = re.compile(r"\A(?=[ \t]*\n(?!\s*%%))|^(?=%%(time|capture)\b)", re.MULTILINE)


def limits(seconds: float) -> Limits:
    """A project needs more than an exercise."""
    return Limits(seconds, memory=4 * 2**30, file=512 * 2**20)


def start(
    runner: Runner, name: str, content: bytes, folder: Folder, language: str = ""
) -> tuple[Callable[[], Report], str]:
    """Returns a function that waits for the report, and the report's language."""
    parsed, is_script = notebook.parse(name, content), name.lower().endswith(".py")
    cells = {1: decode_source(content)} if is_script else notebook.code_cells(parsed)
    cells = {number: _HIDES_LINES.sub("#", code) for number, code in cells.items()}
    language = language or notebook.language_of(parsed)
    catalogue = TRANSLATIONS / language / "auditing.po"
    wording = read_catalogue(catalogue) if catalogue.exists() else {}
    before = partial(inside.before, script=name if is_script else "")
    after = partial(inside.after, cells=list(cells), wording=wording)
    future = runner.run_whole(cells, folder, before, after)
    return lambda: _report(future.result(), is_script, language), language


def _report(run: WholeRun, is_script: bool, language: str) -> Report:
    with speaking(language):
        try:
            parts = (run.result[part][:50] for part in ("mistakes", "looks", "gaps"))
            mistakes, looks, gaps = ([_finding(one, is_script) for one in part] for part in parts)
            report = Report(mistakes, looks, gaps, int(run.result["scores"]))
        except (TypeError, KeyError, ValueError, OverflowError):
            report = not_followed(say("The run ended before it could be audited."))
        failed = [failure.sentence for failure in run.failures if failure.cell]
        if is_script:  # which has no cells
            failed = [say("The script, at `{line}`, {what}", **said.values) for said in failed]  # type: ignore[attr-defined]
        report.gaps[:0] = [Finding("code_failed", _text(said), []) for said in failed[:10]]
    return report


def _finding(plain: dict[str, Any], is_script: bool) -> Finding:
    """The audited code shared a process with the audit, and may have written anything."""
    places = [
        Place(
            None if is_script or place["cell"] is None else int(place["cell"]),
            int(place["line"]),
            *(_text(place[name], 200) for name in ("code", "file")),
        )
        for place in plain["places"][:20]
    ]
    finding = Finding(_text(plain["kind"]), _text(plain["message"]), places, _text(plain["mend"]))
    if plain["scores"] and all(map(math.isfinite, plain["scores"][1:])):
        metric, was, mended = plain["scores"]
        finding = replace(finding, scores=(_text(metric), float(was), float(mended)))
    if plain["rows"] and 0 < plain["rows"][1] <= plain["rows"][0]:
        finding = replace(finding, rows=(int(plain["rows"][0]), int(plain["rows"][1])))
    return finding


def _text(value: object, most: int = 1000) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in str(value)[:most])


def not_followed(message: str) -> Report:
    return Report(gaps=[Finding("not_followed", message, [])])


def audit_own(file: Path, language: str, seconds: float, announce: Callable[[str], object]) -> int:
    """Returns the exit code."""
    if not file.is_file() or file.suffix.lower() not in notebook.SUFFIXES:
        raise CourseError(f"{file} is not a notebook or a script. For a class, add --out DIR.")
    with Runner(jobs=1, limits=limits(seconds), own=True) as runner:
        try:
            with file.open("rb") as stream:
                content = stream.read(notebook.LARGEST_FILE + 1)
            result, language = start(runner, file.name, content, file.parent, language)
        except notebook.Unreadable as error:
            raise CourseError(f"{file}: {error}.") from None
        with speaking(language):
            announce(
                say(
                    "Running {file} in a scratch copy of its folder, with your access to files "
                    "and the network.",
                    file=file.name,
                )
            )
            for line in ["", *as_text(report := result()).split("\n")]:
                announce(line)
    return report.exit_code
