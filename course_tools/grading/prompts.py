"""The words of each exercise and question, as the learner's notebook has them."""

import json
import re
from functools import cache
from typing import NamedTuple

from course_tools.editions import edition_file
from course_utils.catalog import Chapter

_OPTION = re.compile(r"(?ms)^- \*\*\((\w)\)\*\* *(.*?)(?=^- |^$|\Z)")


class Prompt(NamedTuple):
    heading: str = ""  # such as "Question 1.2"
    text: str = ""
    options: dict[str, str] = {}


@cache
def prompts(chapter: Chapter, language: str = "en") -> dict[str, Prompt]:
    """From the last heading above each starter."""
    names = {code: name for name, code in chapter.starters.items()}
    found, prose = dict.fromkeys(chapter.starters, Prompt()), ""
    for cell in json.loads(edition_file(chapter, language).read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            prose = re.split(r"(?m)^#+ ", f"{prose}\n\n{source}")[-1]
        elif source in names:
            heading, _, text = prose.partition("\n")
            options = {letter: unmarked(option) for letter, option in _OPTION.findall(text)}
            found[names[source]] = Prompt(
                unmarked(heading), unmarked(_OPTION.sub("", text)), options
            )
    return found


def unmarked(markdown: str) -> str:
    """On one line, without links and emphasis. Backticks stay."""
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)
    return " ".join(re.sub(r"(`[^`]*`)|\*+", r"\1", text).split())
