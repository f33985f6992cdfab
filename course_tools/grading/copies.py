"""Which of a student's copies of one chapter counts."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from course_tools.grading.gradebook import Problem
from course_tools.running.scorecard import PendingScorecard, Scorecard
from course_utils.language import say


@dataclass(eq=False)
class Copy:
    path: PurePosixPath
    attempt: tuple[int, int]
    marking: PendingScorecard


def choose(copies: list[Copy]) -> tuple[Copy, Scorecard, list[Problem]]:
    """The latest worked copy. Where nothing says which is later, the student gets the better."""
    marks = {copy: copy.marking.result() for copy in copies}

    def rank(copy: Copy) -> tuple[bool, bool, tuple[int, int], int]:
        marked = marks[copy]
        # A scratch file with one function in it must not pass for a later attempt.
        is_whole = 2 * len(marked.present) > len(marked.verdicts)
        return marked.worked, is_whole, copy.attempt, marked.points

    chosen, *others = sorted(copies, key=rank, reverse=True)
    best, problems = marks[chosen], []
    for copy in others:
        # A chapter can be split over files: take what the chosen one has no cell for.
        gaps = marks[copy].present - best.present if marks[copy].worked else set()
        pairs = zip(best.verdicts, marks[copy].verdicts)
        best.verdicts = [other if other.task.name in gaps else ours for ours, other in pairs]
        best.present = best.present | gaps
        file = str(chosen.path)
        if gaps:
            reason = say("used only for the exercises that {file} lacks", file=file)
        elif not marks[copy].worked:
            reason = say("set aside: an untouched copy; {file} was marked", file=file)
        elif not rank(copy)[1]:
            reason = say("set aside: only part of the chapter; {file} was marked", file=file)
        elif copy.attempt < chosen.attempt:
            reason = say("set aside: an earlier attempt; {file} was marked", file=file)
        else:
            reason = say(
                "set aside: another copy, with no better mark; {file} was marked", file=file
            )
        problems.append(Problem(str(copy.path), reason, routine=not marks[copy].worked))
    return chosen, best, problems
