"""Plain data: the only form in which a result is kept, sent or compared."""

import math
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from typing import Any

import numpy as np

MOST_ITEMS = 200_000
DEEPEST = 8
TOLERANCE = 1e-6
OBJECT = "<object>"


def plain(value: Any) -> Any:
    """`value` as numbers, text, lists and dicts. Of anything else only the type's name is kept."""
    try:
        return _plain(value, count(), 0)
    except OverflowError:
        return {OBJECT: f"huge or endless {type(value).__name__}"}


def _plain(value: Any, items: Iterator[int], depth: int) -> Any:
    if next(items) > MOST_ITEMS or depth > DEEPEST:
        raise OverflowError
    if value is None or type(value) in (bool, float):
        return value
    if isinstance(value, str):
        return str(value)[:1000]
    if isinstance(value, Integral) and abs(int(value)) < 2**63:
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, Mapping):
        return {str(name): _plain(item, items, depth + 1) for name, item in value.items()}
    if hasattr(value, "toarray") and not isinstance(value, type):
        value = value.toarray()
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        if array.size > MOST_ITEMS:
            raise OverflowError
        if array.dtype.kind in "biuf":
            return (array.astype(float) if array.dtype.kind == "f" else array).tolist()
        return _plain(array.tolist(), items, depth + 1)
    if isinstance(value, Iterable):
        return [_plain(item, items, depth + 1) for item in value]
    return {OBJECT: type(value).__name__}


def same(a: Any, b: Any, tolerance: float = TOLERANCE) -> bool:
    """Whether two results agree in shape and, within the tolerance, in value."""
    if type(a) is type(b) is np.ndarray and a.shape == b.shape and a.tobytes() == b.tobytes():
        return a.dtype == b.dtype or same(a.tolist(), b.tolist(), tolerance)
    if isinstance(a, np.ndarray | np.generic):
        a = a.tolist()
    if isinstance(b, np.ndarray | np.generic):
        b = b.tolist()
    if type(a) in (int, float, str) and a == b:
        return True
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(same(x, y, tolerance) for x, y in zip(a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[name], b[name], tolerance) for name in a)
    if isinstance(a, int | float) and isinstance(b, int | float):
        both_nan = math.isnan(a) and math.isnan(b)
        return both_nan or math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance)
    return a is None and b is None
