"""What a function has to return.

A shape is a function that takes a plain result and gives it back ready to compare, or raises
`Misshapen` with a sentence for the learner.
"""

from collections import namedtuple
from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.checking.plain import OBJECT
from course_utils.language import say

Shape = Callable[[Any], Any]


class Misshapen(Exception):
    pass


def describe(value: Any) -> str:
    if isinstance(value, dict):
        if OBJECT in value:
            return say("an object of type `{type}`", type=value[OBJECT])
        return say("a dict")
    if isinstance(value, list):
        if value and all(isinstance(item, list) for item in value):
            return say("a sequence of {n} sequences", n=len(value))
        if value and all(isinstance(item, str) for item in value):
            return say("a sequence of {n} strings", n=len(value))
        return say("a sequence of length {n}", n=len(value))
    if isinstance(value, str):
        return say("the text {text}", text=repr(value[:40]))
    if type(value) in (int, float):
        return say("the single number `{number}`", number=format(value, ".4g"))
    return f"`{value}`"


def _require(holds: bool, wanted: str, value: Any) -> None:
    if not holds:
        raise Misshapen(say("expected {wanted}, got {got}.", wanted=wanted, got=describe(value)))


def _all(value: Any, *kinds: type) -> bool:
    return isinstance(value, list) and set(map(type, value)).issubset(kinds)


def anything(value: Any) -> Any:
    return value


def number(value: Any) -> float:
    _require(type(value) in (int, float), say("a single number"), value)
    return value


def text(value: Any) -> str:
    _require(isinstance(value, str), say("a string"), value)
    return value


def numbers(value: Any) -> np.ndarray:
    _require(_all(value, int, float), say("a flat sequence of numbers"), value)
    return np.array(value, dtype=float)


def labels(value: Any) -> np.ndarray:
    _require(_all(value, int, float, bool, str), say("a flat sequence of labels"), value)
    return np.array(value)


def positions(value: Any) -> np.ndarray:
    """Row positions, in any order."""
    return np.sort(ordered_positions(value))


def ordered_positions(value: Any) -> np.ndarray:
    if value and _all(value, bool):
        raise Misshapen(say("expected row positions, got a mask of True and False."))
    if value and _all(value, float):
        raise Misshapen(say("expected integer row positions, got floats, which cannot index rows."))
    if _all(value, list) and len(value) == 1:
        raise Misshapen(say("the positions are wrapped once more. After `np.where`, take `[0]`."))
    _require(_all(value, int), say("a flat sequence of row positions"), value)
    return np.array(value, dtype=int)


def table(value: Any) -> np.ndarray:
    rows = _all(value, list) and all(_all(row, int, float, bool) for row in value)
    _require(rows and len(set(map(len, value))) <= 1, say("a 2-D table of numbers"), value)
    return np.array(value, dtype=float)


def several(**parts: Shape) -> Shape:
    """A fixed number of named results, as in `return fpr, tpr`."""
    named = namedtuple("named", parts)  # type: ignore[misc]

    def conform(value: Any) -> tuple[Any, ...]:
        wanted = say("{n} results, `{names}`", n=len(parts), names=", ".join(parts))
        _require(isinstance(value, list) and len(value) == len(parts), wanted, value)
        return named(*(_part(name, parts[name], item) for name, item in zip(parts, value)))

    return conform


def each(shape: Shape) -> Shape:
    """Any number of results of one shape, such as a pair for each fold."""

    def conform(value: Any) -> list[Any]:
        _require(isinstance(value, list), say("a sequence"), value)
        return [_part(f"[{place}]", shape, item) for place, item in enumerate(value)]

    return conform


def _part(name: str, shape: Shape, value: Any) -> Any:
    try:
        return shape(value)
    except Misshapen as problem:
        raise Misshapen(say("in `{part}`, {problem}", part=name, problem=problem.args[0])) from None
