"""How far a learner has got: `progress()`, and what `course status` shares with it."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from course_utils import feedback
from course_utils.catalog import Chapter, chapters, read_json
from course_utils.checking.judge import blame_earlier
from course_utils.checking.verdict import Verdict
from course_utils.language import say
from course_utils.learner import show_markdown, verdict_in

_SIGNS = {"passed": "+", "recorded": "r", "not_attempted": "."}


class Standing(NamedTuple):
    chapter: Chapter
    file: Path
    verdicts: list[Verdict]

    @property
    def signs(self) -> str:
        return "".join(_SIGNS.get(verdict.status, "x") for verdict in self.verdicts)

    @property
    def unfinished(self) -> list[Verdict]:
        return [v for v in self.verdicts if v.status not in ("passed", "recorded")]

    @property
    def score(self) -> str:
        if not self.chapter.marked:
            return say("no marks") if self.unfinished else say("done")
        points = format(sum(v.points for v in self.verdicts), "g")
        most = sum(v.task.points for v in self.verdicts)
        score = say("{points} of {most} points", points=points, most=most)
        if waiting := sum(v.task.points for v in self.verdicts if v.status == "recorded"):
            return say("{score}, with {n} still to be marked", score=score, n=waiting)
        return score


def legend() -> str:
    return say("(+ passed, x not yet, r recorded, . not attempted)")


def next_up(standings: list[Standing]) -> tuple[Standing, Verdict] | None:
    """A chapter that is under way comes first, and whatever carries no marks last."""
    begun = [s.chapter for s in standings if s.chapter.marked and s.signs.strip(".")]

    def delay(choice: tuple[Standing, Verdict]) -> tuple[bool, bool]:
        chapter, points = choice[0].chapter, choice[1].task.points
        return not points or (bool(begun) and not chapter.marked), chapter not in begun

    return min(((s, v) for s in standings for v in s.unfinished), key=delay, default=None)


def progress() -> None:
    """In a chapter, list how each of its exercises stands. Elsewhere, mark the saved chapters."""
    namespace = sys._getframe(1).f_globals
    file = Path(os.environ.get("JPY_SESSION_NAME", ""))  # where Jupyter opened the notebook
    chapter = max(
        chapters().values(),
        key=lambda c: (len(c.starters.keys() & namespace.keys()), file.name.startswith(c.name)),
    )
    is_here = file.name.startswith(chapter.name) or not namespace.keys().isdisjoint(
        chapter.starters
    )
    file = file if file.is_file() else Path(f"{chapter.name}.ipynb")
    live = [verdict_in(namespace, chapter, name) for name in chapter.tasks]
    blame_earlier(live)
    if is_here and chapter.marked:
        _show_chapter(Standing(chapter, file, live), namespace)
    else:
        _show_course(Standing(chapter, file, live))


def _show_chapter(live: Standing, namespace: dict[str, Any]) -> None:
    unrun = [name for name in live.chapter.starters if name not in namespace]
    saved, _ = _saved(live.file) if unrun and live.file.exists() else ([], [])
    standing = next((_merged(live, s) for s in saved if s.chapter is live.chapter), live)
    lines = []
    for verdict in standing.verdicts:
        name, line = verdict.task.name, feedback.headline(verdict)
        if name in unrun and not saved:
            line = say("{name}: its cell has not been run", name=name)
        elif verdict.through:
            line = say("{line}. Mend `{name}` first", line=line, name=verdict.through)
        lines.append(f"- {live.chapter.number(name)} {line}")
    note = say("Answers whose cells have not been run are counted as you saved them.")
    total = say("**{score}** in this chapter.", score=standing.score)
    show_markdown(total, "\n".join(lines), note if saved else "", _next_link([standing], live.file))


def _show_course(live: Standing) -> None:
    folder = live.file.parent  # on Colab it holds no notebook
    saved, remarks = _saved(folder) if any(folder.glob("*.ipynb")) else ([], [])
    standings = [_merged(live, s) if s.chapter is live.chapter else s for s in saved]
    if not standings:
        show_markdown(*remarks, say("Run `progress()` at the end of a chapter."))
        return
    rows = [say("| Chapter | Exercises | Points |"), "|:--|:--|:--|"] + [
        f"| [{say(s.chapter.title)}]({_url(s.file, live.file)}) | `{s.signs}` | {s.score} |"
        for s in standings
    ]
    opening = _next_link(standings, live.file) or say("Every exercise is done.")
    show_markdown(opening, *remarks, "\n".join(rows), legend())


def _saved(path: Path) -> tuple[list[Standing], list[str]]:
    """Saved notebooks are marked in another process, so that nothing here is disturbed."""
    command = [sys.executable, "-m", "course_tools", "status", "--json", str(path)]
    status = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if status.returncode:  # a stand-alone notebook has no such command
        return [], status.stderr.splitlines()[-1:] if find_spec("course_tools") else []
    report, standings = json.loads(status.stdout), []
    for name, marks in report["chapters"].items():
        tasks = chapters()[name].tasks
        verdicts = [Verdict(tasks[task], **facts) for task, facts in marks["exercises"].items()]
        standings.append(Standing(chapters()[name], Path(marks["file"]), verdicts))
    return standings, report["remarks"]


def _merged(live: Standing, saved: Standing) -> Standing:
    """After a restart an answer is undefined, or fails for want of the cells above it."""
    return saved._replace(
        verdicts=[
            then
            if now.status in ("not_attempted", "error") and then.status != "not_attempted"
            else now
            for now, then in zip(live.verdicts, saved.verdicts)
        ]
    )


def _next_link(standings: list[Standing], here: Path) -> str:
    if not (choice := next_up(standings)):
        return ""
    (chapter, file, _), name = choice[0], choice[1].task.name
    label = f"{chapter.number(name)} {name}"
    with suppress(OSError, ValueError, KeyError):  # Colab has no file
        fragment = ""
        for cell in read_json(file)["cells"]:
            text = "".join(cell["source"])
            if cell["cell_type"] == "markdown" and re.search("^#", text, re.MULTILINE):
                fragment = f"#cell-id={cell.get('id')}"
            elif f'check("{name}")' in text:
                break
        label = f"[{label}]({_url(file, here)}{fragment})"
    return say("Next: {exercise}", exercise=label)


def _url(file: Path, here: Path) -> str:
    return quote(Path(os.path.relpath(file, here.parent)).as_posix())
