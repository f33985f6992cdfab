"""What several of this chapter's exercises use."""

from typing import Any

import numpy as np

from course_checks import Array, Rng

Pair = tuple[Array, Array]
FIT_ONCE = "Fit once, transform everything"
STANDARDISING = "Standardising"


def measurements(rng: Rng, n: int, columns: int = 3, shift: float = 0) -> Array:
    """Columns on very different scales. `shift` moves them by that many deviations."""
    centres, spreads = np.array([[20, -300, 3, 0], [4, 100, 0.3, 15]])[:, :columns]
    return (centres + spreads * (rng.normal(size=(n, columns)) + shift)).round(3)


def floats(*rows: list[float]) -> Array:
    return np.array(rows, dtype=float)


def close(a: Any, b: Any) -> bool:
    return np.shape(a) == np.shape(b) and bool(np.all(np.abs(a - b) <= 1e-5 * (1 + np.abs(b))))


def to_range(X: Array, learn_from: Array, axis: int | None = 0) -> Array:
    return (X - learn_from.min(axis=axis)) / np.ptp(learn_from, axis=axis)


def both_scaled(X_train: Array, X_test: Array, centre: Any, spread: Any) -> Pair:
    spread = np.where(spread == 0, 1, spread)
    return (X_train - centre) / spread, (X_test - centre) / spread
