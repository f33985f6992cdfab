"""Helpers that several test modules share."""

import linecache
from functools import partial
from itertools import count

from course_utils.catalog import chapter_with
from course_utils.checking.judge import judge
from course_utils.checking.key import PRACTICE_SEED
from course_utils.checking.observe import observers

_cells = count()


class KnownMistake(partial):
    """Has no source to read, since a known mistake may be the very starter to be mended."""


def define(name, source):
    """Run `source` as a cell of the exercise's chapter, and return what `name` then holds."""
    imports = [s.code for s in chapter_with(name).lesson if s.kind == "import"]
    namespace = {"__name__": "__main__"}
    exec("\n".join(imports), namespace)
    file = f"cell-{next(_cells)}"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def verdict_of(name, answer, seed=PRACTICE_SEED):
    chapter = chapter_with(name)
    task = chapter.tasks[name]
    observed = [observe(answer) for observe in observers(task, seed, chapter.starters[name])]
    if isinstance(answer, KnownMistake):  # these may lean on the library that learners may not
        for group in observed[1:]:
            for outcome in group:
                outcome.pop("library", None)
    return judge(task, chapter.key(name, seed), observed)
