"""What several of this chapter's exercises use."""

from typing import Any

import numpy as np

from course_checks import Array, Rng

Curve = tuple[Any, Any]


def scored_rows(rng: Rng, n: int, positives: int, levels: int = 0) -> dict[str, Array]:
    """Shuffled labels and scores, with a positive on top. `levels` makes the scores tie."""
    y_true = rng.permutation(np.arange(n) < positives).astype(int)
    merit = y_true + rng.normal(size=n)
    merit[np.argmax(y_true)] = np.inf
    values = np.sort(rng.choice(np.arange(1, 1000), size=levels or n, replace=False)) / 1000
    return dict(y_true=y_true, scores=values[np.argsort(np.argsort(merit)) * len(values) // n])


def rows(y_true: list[int], scores: list[float]) -> dict[str, Array]:
    return dict(y_true=np.array(y_true), scores=np.array(scores))


def points(curve: Any) -> list[tuple[float, float]]:
    return list(zip(*np.round(curve, 9).tolist()))
