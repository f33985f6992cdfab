"""What several of this chapter's exercises use."""

import numpy as np

from course_checks import Array, Rng

ARRAY_AS_CONDITION = (
    "Python's `and`, `or`, `not` and `if` need one True or False, and here they get a whole array. "
    "Combine arrays with `&` and `~`, and bracket each comparison: `(a == b) & (c == d)`."
)


def ranked_rows(rng: Rng, n: int, positives: int, levels: int = 0) -> dict[str, Array]:
    """Shuffled labels, with scores that tend to favour the positives. `levels` makes them tie."""
    y_true = rng.permutation(np.arange(n) < positives).astype(int)
    rank = np.argsort(np.argsort(y_true + rng.normal(size=n)))
    values = np.sort(rng.choice(np.arange(1, 1000), size=levels or n, replace=False)) / 1000
    return dict(y_true=y_true, scores=values[rank * len(values) // n])


def rows(y_true: list[int], scores: list[float]) -> dict[str, Array]:
    return dict(y_true=np.array(y_true), scores=np.array(scores))


def cell_counts(y_true: Array, flagged: Array) -> Array:
    """tn, fp, fn, tp"""
    return np.bincount(2 * y_true + flagged, minlength=4)


def rates_of(y_true: Array, flagged: Array) -> tuple[float, float]:
    tn, fp, fn, tp = cell_counts(y_true, flagged)
    return fp / (fp + tn), tp / (tp + fn)
