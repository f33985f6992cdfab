"""Mark a learner's own notebooks where they lie: practice cases, no confinement."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from course_tools.notebook import Unreadable, code_of, parse
from course_tools.recognition import recognise
from course_tools.running.copies import Copy, best_copy
from course_tools.running.runner import Runner
from course_tools.running.scorecard import Scorecard
from course_utils import feedback
from course_utils.catalog import Chapter, chapters


def read(file: Path) -> tuple[dict[str, Any], list[Chapter]]:
    notebook = parse(file.name, file.read_bytes())
    return notebook, recognise([statement for _, statement in code_of(notebook)])


def mark(file: Path, notebook: dict[str, Any], chapter: Chapter) -> Scorecard:
    with Runner() as runner:
        return runner.start(notebook, chapter, file.parent).result()


def status(files: Iterable[Path]) -> Iterator[str]:
    """A line for each chapter, going by its best copy, and then what to do next."""
    best: dict[str, tuple[Path, Scorecard]] = {}
    with Runner() as runner:
        started = []
        for file in files:
            try:
                notebook, found = read(file)
            except Unreadable as error:
                yield f"{file} could not be read: {error}."
                continue
            started += [(file, runner.start(notebook, c, file.parent)) for c in found if c.marked]
        results = [Copy(file, marking.result()) for file, marking in started]
    for chapter in {copy.scorecard.chapter for copy in results}:
        choice = best_copy([copy for copy in results if copy.scorecard.chapter is chapter])
        best[chapter.name] = Path(choice.copy.path), choice.scorecard

    signs = {"passed": "+", "not_attempted": "."}
    marked_chapters = [chapter for chapter in chapters().values() if chapter.marked]
    width = max(len(chapter.name) for chapter in marked_chapters)
    for chapter in marked_chapters:
        if chapter.name not in best:
            yield f"{chapter.name:<{width}}  no notebook"
            continue
        verdicts = best[chapter.name][1].verdicts
        row = "".join(signs.get(verdict.status, "x") for verdict in verdicts)
        points, most = sum(v.points for v in verdicts), sum(v.task.points for v in verdicts)
        yield f"{chapter.name:<{width}}  {row:<12}{points:>3} of {most} points"
    yield "(+ passed, x not yet, . not attempted)\n"

    to_do = [(file, v) for _, (file, marked) in sorted(best.items()) for v in marked.verdicts]
    to_do = [(file, verdict) for file, verdict in to_do if verdict.status != "passed"]
    if to_do:
        file, verdict = to_do[0]
        yield f"Next: {verdict.task.name} in {file}"
        if verdict.status != "not_attempted":
            yield feedback.as_text(verdict)
    elif len(best) == len(marked_chapters):
        yield "Every exercise passes."
    else:
        yield "Next: `course start` copies the missing chapters."
