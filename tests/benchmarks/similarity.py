"""False alarms and misses of the review's "Similar work", on answers that were written apart.

Usage: python -m tests.benchmarks.similarity [FOLDER OF ANSWERS...]
"""

import ast
import random
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from course_tools.grading.similarity import Likeness
from course_utils.catalog import chapter_with

STORED = Path(__file__).parents[1] / "chapters" / "answers"
CLASS_SIZE = 12  # no answer is dealt twice, and most exercises have about this many


def answers_in(folder, kinds=("right", "wrong")):
    """By chapter and exercise, as they would stand in a notebook."""
    found = defaultdict(lambda: defaultdict(list))
    for file in sorted(Path(folder).glob("*.py")):
        lines = file.read_text("utf-8").splitlines()
        for node in ast.parse("\n".join(lines)).body:
            match getattr(node, "decorator_list", None):
                case [ast.Call(ast.Name(kind), [ast.Constant(name), *_]), *_] if kind in kinds:
                    code = "\n".join(lines[node.lineno - 1 : node.end_lineno])
                    if (chapter := chapter_with(name)) and chapter.marked:
                        found[chapter][name].append(code.replace(node.name, name, 1))
    return found


def disguised(code):
    """With every variable renamed, and a comment added."""
    names = {
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    }
    renamed = re.sub(r"(?<![.\w])\w+", lambda m: f"my_{m[0]}" if m[0] in names else m[0], code)
    return f"# all my own work\n{renamed}"


def measure(answers, rounds=10):
    """Classes of one chapter each, in which one more student copies the first."""
    counts, rng = Counter(), random.Random(0)
    for chapter in [*answers] * rounds:
        likeness, size = Likeness(), min(CLASS_SIZE, max(map(len, answers[chapter].values())))
        for name, pool in answers[chapter].items():
            dealt = dict(enumerate(rng.sample(pool, min(size, len(pool)))))
            likeness.add(chapter, name, dealt | {"copier": disguised(dealt[0])})
        pairs = [pair[:2] for pair in likeness.pairs()]
        counts.update(
            copiers=1,
            copiers_found=(0, "copier") in pairs,
            honest_pairs=size * (size - 1) // 2,
            false_pairs=sum("copier" not in pair for pair in pairs),
            students=size,
            falsely_published=len(likeness.published()),
        )
    return dict(counts)


if __name__ == "__main__":
    for folder in sys.argv[1:] or [STORED]:
        print(folder, "right:", measure(answers_in(folder, ["right"])))
        print(folder, "all:  ", measure(answers_in(folder)))
