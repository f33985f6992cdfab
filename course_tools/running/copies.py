"""Which of one person's copies of a chapter counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, NamedTuple

from course_tools.running.scorecard import Scorecard
from course_utils.language import say


@dataclass(eq=False)
class Copy:
    path: PurePath
    scorecard: Scorecard
    attempt: tuple[Any, ...] = ()  # a later attempt is greater


class SetAside(NamedTuple):
    file: str
    reason: str
    routine: bool  # an untouched copy


class Choice(NamedTuple):
    copy: Copy
    scorecard: Scorecard  # that copy's, with its gaps filled from the others
    files: dict[str, PurePath]  # where each exercise's verdict came from
    set_aside: list[SetAside]


def best_copy(copies: Sequence[Copy]) -> Choice:
    """The latest worked copy. Where nothing says which is later, the better; then the first."""

    def rank(copy: Copy) -> tuple[Any, ...]:
        return copy.scorecard.worked, _is_whole(copy), copy.attempt, copy.scorecard.points

    chosen, *others = sorted(copies, key=rank, reverse=True)
    best, set_aside = chosen.scorecard, []
    files = dict.fromkeys(best.chapter.starters, chosen.path)
    for copy in others:
        other, file = copy.scorecard, str(chosen.path)
        # A chapter can be split over files: take what the chosen one has no cell for.
        if gaps := other.present - best.present if other.worked else set():
            best = _filled(best, other, gaps)
            files |= dict.fromkeys(gaps, copy.path)
            reason = say("used only for the exercises that {file} lacks", file=file)
        elif not other.worked:
            reason = say("set aside: an untouched copy; {file} was marked", file=file)
        elif not _is_whole(copy):
            reason = say("set aside: only part of the chapter; {file} was marked", file=file)
        elif copy.attempt < chosen.attempt:
            reason = say("set aside: an earlier attempt; {file} was marked", file=file)
        else:
            reason = say(
                "set aside: another copy, with no better mark; {file} was marked", file=file
            )
            # With its packages installed, this copy might be the better one.
            lacking = {n: p for n, p in other.lacking.items() if not best.passed(n)}
            best = replace(best, lacking=lacking | best.lacking)
        set_aside.append(SetAside(str(copy.path), reason, routine=not other.worked))
    return Choice(chosen, best, files, set_aside)


def _is_whole(copy: Copy) -> bool:
    """A scratch file with one function in it must not pass for a later attempt."""
    return 2 * len(copy.scorecard.present) > len(copy.scorecard.verdicts)


def _filled(ours: Scorecard, other: Scorecard, gaps: set[str]) -> Scorecard:
    pairs = zip(ours.verdicts, other.verdicts)
    return replace(
        ours,
        verdicts=[theirs if theirs.task.name in gaps else own for own, theirs in pairs],
        present=ours.present | gaps,
        sources=ours.sources | {name: at for name, at in other.sources.items() if name in gaps},
        lacking=ours.lacking | {name: p for name, p in other.lacking.items() if name in gaps},
    )
