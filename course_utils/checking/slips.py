"""Slips that an answer to any exercise can have, alone or on top of a known mistake."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np

from course_utils.checking.plain import same
from course_utils.language import say

Change = Callable[[Any], Any]


@dataclass
class Slip:
    id: str
    message: str
    undo: Change = lambda result: result
    digits: int = 0  # rounding cannot be undone, so it is done to the other side


NUDGE = Slip("", "", lambda result: _each_number(lambda x: 1.01 * x + 1e-4, result))


def possible_slips(results: list[Any]) -> Iterator[Slip]:
    """Those that these results, all of one shape, could have come from."""
    names = getattr(results[0], "_fields", ())
    kinds = dict(zip(names, map(_kind, results[0] if names else ())))
    for order in list(permutations(names))[1:]:
        if [kinds[name] for name in order] != list(kinds.values()):
            continue
        message = say(
            "Your results come as `{yours}`. Return `{expected}`.",
            yours=", ".join(order),
            expected=", ".join(names),
        )
        yield Slip("wrong_order", message, partial(_reordered, order))
    if not same(results, _each_number(lambda x: np.minimum(x, 1), results)):
        message = say("Your results are 100 times too large. Return shares, not percent.")
        yield Slip("percent", message, partial(_each_number, lambda x: x / 100))
    for digits in range(1, 6):
        if same(results, rounded(results, digits), 1e-12):
            message = say(
                "Your results are rounded. Return them in full, and round only when you print."
            )
            yield Slip("rounded", message, digits=digits)
            break
    message = say("Your results run backwards, from the last to the first.")
    yield Slip("reversed", message, _reversed)
    message = say("The signs of your results are reversed. Subtract the other way round.")
    yield Slip("negated", message, partial(_each_number, lambda x: -x))
    message = say(
        "Each of your results is 1 minus what it should be, so you measure the opposite of what "
        "the task asks for."
    )
    yield Slip("one_minus", message, partial(_each_number, lambda x: 1 - x))


def rounded(result: Any, digits: int) -> Any:
    with np.errstate(over="ignore"):
        return _each_number(partial(np.round, decimals=digits), result)


def _kind(part: Any) -> object:
    """Only parts of one kind can change places without the result losing its form."""
    return float if isinstance(part, int | float) else (type(part), getattr(part, "ndim", 0))


def _reordered(order: tuple[str, ...], result: Any) -> Any:
    return type(result)(**dict(zip(order, result)))


def _reversed(result: Any) -> Any:
    if isinstance(result, tuple):
        return _rebuilt(result, map(_reversed, result))
    return result[::-1] if isinstance(result, list | np.ndarray) else result


def _each_number(change: Change, result: Any) -> Any:
    """Whole numbers are counts or positions, which these slips leave alone."""
    if isinstance(result, list | tuple):
        return _rebuilt(result, (_each_number(change, item) for item in result))
    is_floats = isinstance(result, np.ndarray) and result.dtype.kind == "f"
    return change(result) if is_floats or isinstance(result, float) else result


def _rebuilt(result: Any, items: Iterator[Any]) -> Any:
    return getattr(result, "_make", list)(items)
