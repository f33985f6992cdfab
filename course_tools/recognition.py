"""Tell from a notebook's code which chapter it is."""

from functools import cache

from course_tools.statements import Statement, split_cell
from course_utils.catalog import Chapter, chapters


@cache
def lesson_of(chapter: Chapter) -> list[Statement]:
    return [statement for cell in chapter.lesson_cells for statement in split_cell(cell)]


def recognise(code: list[Statement]) -> list[Chapter]:
    """The chapter that a notebook's code belongs to, or chapters, if several were joined."""
    checked = {name for statement in code for name in statement.checks}
    bound = {name for statement in code for name in statement.binds}
    headers = {_header(statement.code) for statement in code if statement.kind == "def"}
    present = set(code)

    def share(chapter: Chapter) -> float:
        """How much of the chapter is here. One function with a common name is no evidence."""
        names = chapter.starters.keys()
        found = names & (checked | bound)
        exact = any(_header(starter) in headers for starter in chapter.starters.values())
        lesson = [statement for statement in lesson_of(chapter) if statement.kind != "import"]
        answers = len(found) / len(names) if exact or names & checked or len(found) > 1 else 0
        taught = sum(statement in present for statement in lesson) / max(len(lesson), 1)
        return max(answers, taught if taught > 0.5 else 0)

    shares = {chapter: share(chapter) for chapter in chapters().values()}
    best = max(shares.values())
    return [
        chapter
        for chapter, part in shares.items()
        if part == best > 0 or (part > 0.5 and checked & chapter.starters.keys())
    ]


def _header(function: str) -> str:
    return function.partition("\n")[0]
