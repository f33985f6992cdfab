"""Mark a learner's own notebooks on the practice cases, and say what is next."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from course_tools.learning import saved, update, workspace
from course_tools.notebook import Unreadable, code_of
from course_tools.recognition import recognise
from course_tools.running.copies import Copy, best_copy
from course_tools.running.runner import Runner
from course_utils import feedback
from course_utils.catalog import Chapter, chapters
from course_utils.language import say, speaking
from course_utils.standing import Standing, legend, next_up


def read(file: Path) -> tuple[saved.Notebook, list[Chapter]]:
    notebook = saved.read(file)
    return notebook, recognise([statement for _, statement in code_of(notebook)])


def mark(files: Iterable[Path]) -> tuple[list[Standing], list[str]]:
    """Each chapter by its best copy, and a sentence for each file that cannot be read."""
    started, unread = [], []
    with Runner() as runner:
        for file in files:
            try:
                notebook, found = read(file)
            except Unreadable as error:
                unread.append(say("{file} could not be read: {why}.", file=file, why=error.args[0]))
                continue
            started += [(file, runner.start(notebook, c, file.parent)) for c in found if c.starters]
        copies = [Copy(file, marking.result()) for file, marking in started]
    standings = []
    for chapter in chapters().values():
        if rivals := [copy for copy in copies if copy.scorecard.chapter is chapter]:
            best = best_copy(rivals)
            standings.append(Standing(chapter, Path(best.copy.path), best.scorecard.verdicts))
    return standings, unread


def report(path: Path, as_json: bool = False) -> str:
    """On a folder or one notebook, in the language of the notebooks."""
    copies = workspace.survey(path)[0]
    with speaking(workspace.language_of(copies)):
        standings, remarks = mark([path] if path.is_file() else workspace.notebooks(path))
        remarks += update.remarks(copies)
        if not as_json:
            return "\n".join([*_table(standings), legend(), "", _next(standings), *remarks])
    marks = {
        chapter.name: {
            "file": str(file),
            "exercises": {
                v.task.name: {"status": v.status, "points": v.points, "through": v.through}
                for v in verdicts
            },
        }
        for chapter, file, verdicts in standings
    }
    return json.dumps({"chapters": marks, "remarks": remarks})


def _table(standings: list[Standing]) -> Iterator[str]:
    rows = {name: say("no notebook") for name, chapter in chapters().items() if chapter.starters}
    longest = max(len(chapter.starters) for chapter in chapters().values())
    rows |= {s.chapter.name: f"{s.signs:<{longest}}  {s.score}" for s in standings}
    return (f"{name:<{max(map(len, rows))}}  {row}" for name, row in rows.items())


def _next(standings: list[Standing]) -> str:
    if choice := next_up(standings):
        standing, verdict = choice
        line = say("Next: {name} in {file}", name=verdict.task.name, file=standing.file)
        return line if verdict.status == "not_attempted" else f"{line}\n{feedback.as_text(verdict)}"
    if {c for c in chapters().values() if c.marked} - {s.chapter for s in standings}:
        return say("Next: `course start` copies the missing chapters.")
    return say("Every exercise is done.")
