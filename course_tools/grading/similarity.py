"""Find work that shares unusual code or words with other work, or with our solutions.

Short answers coincide by nature, so only what is long and rare in the class is evidence.
"""

import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Generic, TypeVar

from course_utils.catalog import Chapter
from course_utils.checking.exercise import Exercise, Written

RUN = 16  # tokens of code in a row
ALIKE = 0.8  # of an answer's unusual runs, to count as the same answer
ENOUGH = 120  # unusual runs in the answers that two students share
ENOUGH_OF_OURS = 60  # the same, of our solutions, where even the names must be ours
WORD = 12  # a shared word of a comment or a written answer weighs this many runs

_TOKEN = re.compile(r"""(#.*)|"{3}([\s\S]*?)"{3}|'{3}([\s\S]*?)'{3}|(\.?\w+|\S)""")
_WORD = re.compile(r"[\u4e00-\u9fff]{1,2}|\w+")
_FIXED = {*keyword.kwlist, *dir(builtins), "np", "pd"}

Who = TypeVar("Who", bound=Hashable)
Run = tuple[str, ...]


def tokens(code: str) -> list[str]:
    """Without comments, docstrings and layout."""
    return [token.replace("'", '"') for *_, token in _TOKEN.findall(code) if token]


def _code_runs(code: str) -> set[Run]:
    """Renaming variables changes nothing."""
    blind = [
        "_"
        if t.isidentifier() and t not in _FIXED and t[1:].islower() | (len(t) == 1) | ("_" in t)
        else t
        for t in tokens(code)
    ]
    return _runs(blind, RUN)


def _word_runs(text: str) -> set[Run]:
    return _runs(_WORD.findall(text.casefold()), 5)


def _runs(parts: list[str], length: int) -> set[Run]:
    return set(zip(*(parts[start:] for start in range(length))))


def _comments(code: str) -> str:
    return "\n".join(text for *texts, _ in _TOKEN.findall(code) for text in texts if text)


@cache
def _lesson(chapter: Chapter) -> set[Run]:
    return _code_runs("\n".join([*chapter.lesson_cells, *chapter.starters.values()]))


@dataclass
class Likeness(Generic[Who]):
    """Give it the answers to each exercise, then ask for what stands out."""

    shared: dict[tuple[Who, Who], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    ours: dict[Who, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(
        self, chapter: Chapter, name: str, answers: Mapping[Who, str], prompt: str = ""
    ) -> None:
        """`answers` are code or a written question's text. `prompt` is what all were told."""
        solution = chapter.solutions.get(name, {}).get("code", "")
        given = _word_runs("\n".join([prompt, *chapter.lesson_cells, chapter.starters[name]]))
        if isinstance(chapter.tasks[name], Written):
            words, model = {who: _word_runs(t) for who, t in answers.items()}, _word_runs(solution)
            self._compare(
                name, {who: runs - given - model for who, runs in words.items()}, WORD / 2
            )
            for who, runs in words.items():
                if model and len(runs & model) >= len(model) / 2:
                    self.ours[who][name] = ENOUGH_OF_OURS
        elif isinstance(chapter.tasks[name], Exercise):
            reference = _code_runs(solution)
            usual, ours = reference | _lesson(chapter), tokens(solution)
            self._compare(name, {who: _code_runs(code) - usual for who, code in answers.items()}, 1)
            given |= _word_runs(solution)
            comments = {who: _word_runs(_comments(code)) - given for who, code in answers.items()}
            self._compare(name, comments, WORD)
            for who, code in answers.items():
                if tokens(code) == ours:
                    self.ours[who][name] = len(reference - _lesson(chapter))

    def _compare(self, name: str, runs: Mapping[Who, set[Run]], weight: float) -> None:
        holders = defaultdict[Run, list[Who]](list)
        for who, own in runs.items():
            for run in own:
                holders[run].append(who)
        most = min(max(4, len(runs) // 5), 25)
        unusual, both = Counter[Who](), Counter[tuple[Who, Who]]()
        for group, count in Counter(tuple(g) for g in holders.values() if len(g) <= most).items():
            for who in group:
                unusual[who] += count
            for pair in combinations(group, 2):
                both[pair] += count
        for pair, count in both.items():
            if count >= ALIKE * min(map(unusual.__getitem__, pair)) and 2 * count >= max(
                map(unusual.__getitem__, pair)
            ):
                self.shared[pair][name] += int(count * weight)

    def pairs(self) -> Iterator[tuple[Who, Who, list[str]]]:
        """The strongest first, with the exercises that are the evidence."""
        for pair, evidence in sorted(self.shared.items(), key=lambda item: -item[1].total()):
            if evidence.total() >= ENOUGH:
                yield *pair, list(evidence)

    def published(self) -> Iterator[tuple[Who, list[str]]]:
        for who, evidence in self.ours.items():
            if evidence.total() >= ENOUGH_OF_OURS:
                yield who, list(evidence)
