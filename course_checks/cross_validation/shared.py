"""What several of this chapter's exercises use."""

from typing import Any

from course_checks import Array, shapes
from course_checks.models import Fit

Fits = list[dict[str, Any]]
Splits = list[tuple[list[int], list[int]]]
PAIRS = shapes.each(shapes.several(train_idx=shapes.positions, val_idx=shapes.positions))
SPLITTERS = "Choosing a splitter"


def traced(fits: list[Fit], X: Array, y: Array, setting: str) -> Fits:
    """Each fit, with the positions in `X` that it was trained on and asked about."""
    position = {value: row for row, value in enumerate(X[:, 0].tolist())}
    label = dict(zip(position, y.tolist()))

    def positions(*tables: Array) -> list[int]:
        values = {value for table in tables for value in table[:, 0].tolist()}
        return sorted(position.get(value, -1) for value in values)

    return [
        dict(
            setting=fit.attributes[setting],
            again="known_" in fit.attributes,
            trained=positions(fit.X),
            asked=positions(*fit.asked),
            mislabelled=any(label.get(row, seen) != seen for row, seen in zip(fit.X[:, 0], fit.y)),
        )
        for fit in fits
    ]


def listed(splits: Any) -> Splits:
    return [(sorted(map(int, train)), sorted(map(int, held))) for train, held in splits]


def sides(fits: Fits) -> Splits:
    return [(fit["trained"], fit["asked"]) for fit in fits if fit["asked"]]


def validated(pairs: Any) -> list[list[int]]:
    return [pair.val_idx.tolist() for pair in pairs]


def partition(parts: Any, n: int) -> bool:
    return sorted(row for part in parts for row in part) == list(range(n))
