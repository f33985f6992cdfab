"""A split that keeps the mix of classes."""

import math
from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Facts, Rng, shapes
from course_checks.split.shared import (
    BEYOND_LUCK,
    INSIDE,
    NOT_REPEATABLE,
    SEED_IGNORED,
    SWAPPED,
    UNSEEN,
    ZERO_AS_NO_SEED,
    any_seed,
    evenly_spaced,
    explain_float_for_count,
    explain_pandas_on_arrays,
    explain_shuffle_returns_none,
    mixed,
)


def rows_or_labels(value: Any) -> Array:
    """Either is let through, so that a fault can say that the order is wrong."""
    nested = isinstance(value, list) and value and isinstance(value[0], list)
    return shapes.table(value) if nested else shapes.labels(value)


four_parts = shapes.several(
    X_train=rows_or_labels, X_test=rows_or_labels, y_train=rows_or_labels, y_test=rows_or_labels
)

stratified_split = Exercise(
    "stratified_split",
    section="The same mix of classes",
    returns=four_parts,
    form="four arrays, `X_train, X_test, y_train, y_test`",
    compare=False,
    hints=[
        "`X` and `y` have to be cut in the same places, so split them together.",
        "With `train_test_split`, one call takes both arrays and three keywords: for the share, "
        "for the labels whose mix to keep, and for the seed.",
        "Without it, `np.flatnonzero(y == label)` gives the positions of one class. Choose "
        "`test_size` of each class at random, join the positions, and index `X` and `y` with them.",
    ],
)


@stratified_split.probe(**dict.fromkeys(["again", "other", "of_twins"], shapes.each(four_parts)))
def repeated_splits(answer: Any, X: Array, y: Array, test_size: float, seed: int) -> Facts:
    repeats = range(len(y) <= 100)  # the larger cases are there only to test the mix
    return dict(
        result=answer(X, y, test_size, seed),
        other=[answer(X, y, test_size, seed + 1) for _ in repeats],
        again=[answer(X, y, test_size, seed) for _ in repeats],
        of_twins=[answer(X % 2, y, test_size, seed) for _ in repeats],
    )


def to_split(rng: Rng, y: Array, test_size: float) -> dict[str, Any]:
    """The first column of `X` is the row's position, so that each row can be traced."""
    X = np.column_stack([np.arange(len(y)), rng.randint(1000, 2000, len(y)) / 2])
    return dict(X=X, y=y, test_size=test_size, seed=any_seed(rng))


@stratified_split.cases("Two classes of unequal size")
def unequal_classes(rng: Rng) -> Cases:
    yield to_split(rng, np.array([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]), 0.25)
    yield to_split(rng, mixed(rng, [61, 37]), 0.3)
    yield to_split(rng, mixed(rng, [131, 30]), 0.2)
    # A plain shuffle gets one such mix right about one time in four, and all of them next to never.
    for test_size in 0.35, 0.4, 0.45, 0.6, 0.35, 0.4, 0.45, 0.4, 0.45:
        counts = rng.permutation([rng.randint(105, 120), rng.randint(65, 80)])
        yield to_split(rng, mixed(rng, list(counts)), test_size)


@stratified_split.cases("A rare class, sorted rows and seed 0")
def awkward_classes(rng: Rng) -> Cases:
    yield to_split(rng, np.repeat([1, 0], [5, 35]), 0.25)
    yield to_split(rng, np.repeat([0, 1], [11, 85]), 0.2) | dict(seed=0)


def origins(rows: Array) -> Array:
    return rows[:, 0].astype(int)


def dimensions(parts: Any) -> list[int]:
    return [part.ndim for part in parts]


@stratified_split.fault(
    "A part is empty. Check how you work out the number of test rows: `test_size` is a share, "
    "such as 0.25 for a quarter."
)
def empty_part(yours: Any) -> bool:
    return not all(map(len, yours))


@stratified_split.fault(
    "The four results are in the wrong order. Both parts of `X` come first, then both parts of "
    "`y`: `X_train, X_test, y_train, y_test`. `train_test_split(X, y)` uses that order too.",
    see=UNSEEN,
)
def results_out_of_order(yours: Any) -> bool:
    return sorted(dimensions(yours)) == [1, 1, 2, 2] and dimensions(yours) != [2, 2, 1, 1]


@stratified_split.fault(
    "The first two results have to be 2-D, with whole rows of `X`, and the last two flat, with "
    "labels. Return the rows rather than their positions, and note that `np.append` flattens."
)
def not_rows_and_labels(yours: Any) -> bool:
    return dimensions(yours) != [2, 2, 1, 1]


@stratified_split.fault(
    "A part of `X` and its labels have different lengths. Cut both in the same way, and return "
    "training before test for each."
)
def lengths_disagree(yours: Any) -> bool:
    return len(yours.X_train) != len(yours.y_train) or len(yours.X_test) != len(yours.y_test)


@stratified_split.fault(
    "Some of the rows you return are not rows of `X`. A split only deals the rows out: it keeps "
    "their columns and their values as they are."
)
def rows_altered(yours: Any, X: Array) -> bool:
    rows = np.vstack(yours[:2]) if yours.X_train.shape[1] == yours.X_test.shape[1] else X[:, :1]
    if rows.shape[1] != X.shape[1] or not np.all((rows[:, 0] >= 0) & (rows[:, 0] < len(X))):
        return True
    return not np.array_equal(rows, X[origins(rows)])


@stratified_split.fault(
    "Some rows are used more than once, and a row on both sides is tested after being learned. "
    "Draw without repeats, and give training only what is left. If you split each class, turn "
    "positions within the class back into positions in `X`."
)
def rows_reused(yours: Any) -> bool:
    return np.bincount(origins(np.vstack(yours[:2]))).max() > 1


@stratified_split.fault(
    "Some rows are in neither part. Stratifying throws nothing away: every row of both classes "
    "that is not a test row is a training row."
)
def rows_lost(yours: Any, y: Array) -> bool:
    return len(yours.y_train) + len(yours.y_test) < len(y)


@stratified_split.fault(
    "Some rows have lost their labels, so a model would learn from wrong answers. That happens "
    "when `X` and `y` are shuffled or split separately. Use one call, or one set of positions, "
    "for both."
)
def labels_detached(yours: Any, y: Array) -> bool:
    return not np.array_equal(y[origins(np.vstack(yours[:2]))], np.concatenate(yours[2:]))


def about(part: Array, rows: float) -> bool:
    return abs(len(part) - rows) <= 2 + 1e-9


@stratified_split.fault(SWAPPED)
def sizes_swapped(yours: Any, y: Array, test_size: float) -> bool:
    rows = len(y) * test_size
    return len(y) > 20 and about(yours.y_train, rows) and not about(yours.y_test, rows)


@stratified_split.fault(
    "Your test part is half one class and half the other. Stratified does not mean balanced: the "
    "test rows should have the same mix as `y`, so take the same share of each class.",
    central=True,
)
def half_and_half(yours: Any, y: Array) -> bool:
    lopsided = len(y) > 100 and y.mean() < 0.2
    return lopsided and len(yours.y_test) > 28 and abs(2 * yours.y_test.mean() - 1) < 0.04


@stratified_split.fault(
    "The test part has the wrong size. It should hold `test_size` of all the rows, so use that "
    "argument, not a default or a fixed share, and apply it to both classes."
)
def wrong_share(yours: Any, y: Array, test_size: float) -> bool:
    return not about(yours.y_test, len(y) * test_size)


@stratified_split.fault(
    "The test rows do not have the same mix of classes as `y`. A plain shuffle gets it right only "
    "on average, and can leave a rare class untested. Pass the labels to `stratify`, or take the "
    "same share of each class.",
    central=True,
)
def not_stratified(yours: Any, y: Array) -> bool:
    return abs(yours.y_test.sum() - y.mean() * len(yours.y_test)) > 1 + 1e-9


@stratified_split.fault(
    "The mix is right, but a class's test rows are a block or a regular pattern of its rows. Any "
    "order in the file carries over into the split. Shuffle each class before you cut it.",
    see=INSIDE,
)
def class_not_shuffled(yours: Any, y: Array) -> bool:
    tested = np.bincount(origins(yours.X_test), minlength=len(y))
    classes = tested[y == 0], tested[y == 1]
    return any(evenly_spaced(np.flatnonzero(flags), len(flags)) for flags in classes)


@stratified_split.fault(NOT_REPEATABLE, see=INSIDE)
def split_not_repeatable(yours: Any, again: Any, seed: int) -> bool:
    return seed != 0 and any(not all(map(np.array_equal, yours, parts)) for parts in again)


@stratified_split.fault(ZERO_AS_NO_SEED, see=INSIDE)
def split_unseeded_at_zero(yours: Any, again: Any) -> bool:
    return any(not all(map(np.array_equal, yours, parts)) for parts in again)


@stratified_split.fault(SEED_IGNORED, see=INSIDE)
def split_ignores_seed(yours: Any, other: Any, y: Array) -> bool:
    tested = set(origins(yours.X_test).tolist())
    unmoved = any(set(origins(parts.X_test).tolist()) == tested for parts in other)
    ways = math.prod(math.comb(np.sum(y == c), np.sum(yours.y_test == c)) for c in (0, 1))
    return unmoved and ways > BEYOND_LUCK


@stratified_split.fault(
    "When rows of `X` happen to be equal, you lose or repeat some of them. Two patients can have "
    "the same measurements, so tell rows apart by position, not by value.",
    see=INSIDE,
    slip=True,
)
def equal_rows_merged(of_twins: Any, y: Array) -> bool:
    return any(len(parts.X_train) + len(parts.X_test) != len(y) for parts in of_twins)


explain_float_for_count(stratified_split)
explain_shuffle_returns_none(stratified_split)

stratified_split.error_with(
    "'stratify' parameter",
    "array-like, got <class",
    "at least 1 dimension",
    "Singleton",
    id="option_misread",
    message="`train_test_split` takes every unnamed argument for one more array to split, and "
    "`stratify` wants the labels themselves rather than `True`. Name each option, as in "
    "`test_size=test_size`.",
)

stratified_split.error_with(
    "least populated class",
    id="stratified_on_features",
    message="What you gave to `stratify` has values that occur only once, as the rows of `X` do. "
    "Give it the labels: it is their mix that you want to keep.",
)

stratified_split.error_with(
    "not implemented for shuffle=False",
    id="stratified_without_shuffle",
    message="A stratified split has to shuffle, so it cannot be used with `shuffle=False`. The "
    "seed is what makes it repeatable.",
)

explain_pandas_on_arrays(stratified_split)
