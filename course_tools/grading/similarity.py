"""Find work that shares unusual code or words with other work, or with our solutions.

Short answers coincide by nature, so only what is long, and rare in the class, is evidence. It is
counted in runs: stretches of an answer, one starting at each token.
"""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import Generic, TypeVar

from course_utils.catalog import Chapter
from course_utils.checking.exercise import Exercise, Written

_CODE_RUN, _WORD_RUN = 16, 5  # tokens
_WORDS_WEIGH = 8  # people coincide far less in words than in code
_ALIKE = 0.8  # of the shorter answer's rare runs, and half of the longer one's
_ENOUGH = 80  # runs, in one chapter

_TOKEN = re.compile(r"""(#.*)|"{3}([\s\S]*?)"{3}|'{3}([\s\S]*?)'{3}|(\.?\w+|\S)""")
_WORD = re.compile(r"[\u4e00-\u9fff]{1,2}|\w+")

Who = TypeVar("Who", bound=Hashable)
Run = tuple[str, ...]


@lru_cache(maxsize=4096)
def _split(code: str) -> tuple[Run, str]:
    parts = _TOKEN.findall(code)
    comments = "\n".join(text for *texts, _ in parts for text in texts if text)
    return tuple(token.replace("'", '"') for *_, token in parts if token), comments


def tokens(code: str) -> Run:
    """Without comments, docstrings and layout."""
    return _split(code)[0]


def _code_runs(code: str) -> set[Run]:
    """Renaming a variable changes nothing."""
    blind = [
        "_" if token.isidentifier() and after != "(" and not keyword.iskeyword(token) else token
        for token, after in pairwise([*tokens(code), ""])
    ]
    return _runs(blind, _CODE_RUN)


def _word_runs(text: str) -> set[Run]:
    return _runs(_WORD.findall(text.casefold()), _WORD_RUN)


def _runs(parts: list[str], length: int) -> set[Run]:
    return set(zip(*(parts[start:] for start in range(length))))


@cache
def _handed_out(chapter: Chapter) -> tuple[set[Run], set[Run]]:
    code = "\n".join([*chapter.lesson_cells, *chapter.starters.values()])
    return _code_runs(code), _word_runs(code)


class Likeness(Generic[Who]):
    """Give it the answers to each exercise, then ask what stands out."""

    def __init__(self) -> None:
        # The evidence in each chapter, by exercise: against a pair, or against one and our key.
        self.shared = defaultdict[tuple[tuple[Who, ...], Chapter], Counter[str]](Counter)
        self.order: dict[Who, None] = {}  # so that ties fall the same way at every regrade

    def add(self, chapter: Chapter, name: str, answers: Mapping[Who, str], task: str = "") -> None:
        """`answers` are code or a written question's text. `task` is what everyone was asked."""
        self.order |= dict.fromkeys(answers)
        solution = chapter.solutions.get(name, {}).get("code", "")
        lesson, told = _handed_out(chapter)
        told, ours = told | _word_runs(task), _word_runs(solution)
        if isinstance(chapter.tasks[name], Written):
            words = {who: _word_runs(text) - told for who, text in answers.items()}
            for who, runs in words.items():
                if 2 * len(runs & ours) > len(ours):
                    self.shared[(who,), chapter][name] = _ENOUGH
        elif isinstance(chapter.tasks[name], Exercise):
            words = {who: _word_runs(_split(code)[1]) - told for who, code in answers.items()}
            reference = _code_runs(solution)
            usual = reference | lesson
            self._compare(chapter, name, {w: _code_runs(c) - usual for w, c in answers.items()}, 1)
            for who, code in answers.items():
                if tokens(code) == tokens(solution):
                    self.shared[(who,), chapter][name] = len(reference - lesson)
        else:
            return
        self._compare(chapter, name, {who: own - ours for who, own in words.items()}, _WORDS_WEIGH)

    def _compare(self, chapter: Chapter, name: str, runs: dict[Who, set[Run]], weight: int) -> None:
        holders = defaultdict[Run, list[Who]](list)
        for who, own in runs.items():
            for run in own:
                holders[run].append(who)
        few = min(max(4, len(runs) // 5), 25)
        rare, both = Counter[Who](), Counter[tuple[Who, Who]]()
        for group, count in Counter(tuple(g) for g in holders.values() if len(g) <= few).items():
            for who in group:
                rare[who] += count
            for pair in combinations(group, 2):
                both[pair] += count
        for pair, count in both.items():
            shorter, longer = sorted(rare[who] for who in pair)
            if count >= _ALIKE * shorter and 2 * count >= longer:
                self.shared[pair, chapter][name] += count * weight

    def _found(self, people: int) -> Iterator[tuple[tuple[Who, ...], list[str]]]:
        """The strongest first, each with the exercises that are the evidence."""
        found = defaultdict[tuple[Who, ...], Counter[str]](Counter)
        for (who, _), evidence in self.shared.items():
            if len(who) == people and evidence.total() >= _ENOUGH:
                found[who].update(evidence)
        order = {who: place for place, who in enumerate(self.order)}
        for who in sorted(found, key=lambda w: (-found[w].total(), [order[one] for one in w])):
            yield who, list(found[who])

    def pairs(self) -> list[tuple[Who, Who, list[str]]]:
        return [(first, second, names) for (first, second), names in self._found(2)]

    def published(self) -> dict[Who, list[str]]:
        return {who: names for (who,), names in self._found(1)}
