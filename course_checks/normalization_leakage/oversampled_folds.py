"""Repeat the rare class within each fold's training rows."""

from typing import Any

import numpy as np
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.normalization_leakage.shared import Pair

oversampled_folds = Exercise(
    "oversampled_folds",
    section="Oversampling first",
    returns=shapes.each(shapes.several(train_idx=shapes.positions, val_idx=shapes.positions)),
    form="one pair `(train_idx, val_idx)` of row positions for each fold",
    hints=[
        "The function repeats rows and then splits them. Which should come first?",
        "Loop over `cv.split(X, y)`. `np.repeat(train, counts)` repeats each position as often as "
        "`counts` says, and the counts come from the labels of those same rows.",
    ],
)


def to_oversample(y: Array, cv: Any, copies: int) -> dict[str, Any]:
    X = 10.0 * np.arange(1, len(y) + 1)[:, np.newaxis]
    folds = [(np.sort(train), np.sort(val)) for train, val in cv.split(X, y)]
    return dict(X=X, y=y, cv=cv, copies=copies, _folds=folds)


def few_positives(rng: Rng, n: int, positives: int) -> Array:
    return rng.permutation(np.arange(n) < positives).astype(int)


@oversampled_folds.cases("Plain and shuffled folds")
def folds_to_oversample(rng: Rng) -> Cases:
    yield to_oversample(np.array([0, 0, 1, 0, 1, 0]), KFold(2), 3)
    for n, copies in (17, 2), (21, 4):
        cv = KFold(3, shuffle=True, random_state=rng.randint(1000))
        yield to_oversample(few_positives(rng, n, 8), cv, copies)


@oversampled_folds.cases("Other splitters, other mixes of classes, and a single copy")
def more_folds_to_oversample(rng: Rng) -> Cases:
    yield to_oversample(np.array([1, 0, 0, 0]), KFold(2), 2)
    yield to_oversample(few_positives(rng, 12, 4), StratifiedKFold(2), 1)
    cv = ShuffleSplit(2, train_size=9, test_size=3, random_state=rng.randint(1000))
    yield to_oversample(few_positives(rng, 15, 7), cv, 3)
    for n in 10, 14:
        yield to_oversample(1 - few_positives(rng, n, 4), StratifiedKFold(2), 2)


@oversampled_folds.mistake(
    "You still repeat the rows before you split them, so copies of one row can land on both sides "
    "of a fold. Split the original rows first, and repeat only within the training part."
)
def repeats_before_splitting(X: Array, y: Array, cv: Any, copies: int) -> list[Pair]:
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, copies, 1))
    return [(rows[train], rows[val]) for train, val in cv.split(X[rows], y[rows])]


@oversampled_folds.mistake(
    "The extra entries are positions within `y[train]`, not positions in `X`. They point at other "
    "rows, validation rows among them. Use `train[y[train] == 1]` for the positive training rows."
)
def positions_within_the_fold(X: Array, y: Array, cv: Any, copies: int) -> list[Pair]:
    return [
        (np.r_[train, np.repeat(np.flatnonzero(y[train]), copies - 1)], val)
        for train, val in cv.split(X, y)
    ]


@oversampled_folds.mistake(
    "The copies of a row sit in a list of their own, inside `train_idx`. `append` adds a list as "
    "one item. Use `extend`, so that the positions stay flat."
)
def copies_nested(X: Array, y: Array, cv: Any, copies: int) -> list[Any]:
    return [([[i] * copies if y[i] else i for i in train], val) for train, val in cv.split(X, y)]


@oversampled_folds.symptom(
    "You do not return one pair for each fold of `cv`. Append inside the loop, and return after it."
)
def not_one_pair_a_fold(yours: Any, expected: Any) -> bool:
    return len(yours) != len(expected)


@oversampled_folds.symptom("Each pair is the wrong way round. The training positions come first.")
def pairs_reversed(yours: Any, expected: Any) -> bool:
    return same(yours, [pair[::-1] for pair in expected])


@oversampled_folds.symptom(
    "Some positions lie beyond the end of `X`, so they refer to an enlarged table that the caller "
    "does not have. Split the original rows, and repeat their positions."
)
def positions_in_a_larger_table(yours: Any, y: Array) -> bool:
    return any(np.any(part >= len(y)) for pair in yours for part in pair)


@oversampled_folds.symptom(
    "Your training positions count 0, 1, 2 and so on within the fold, so in `X` they point at "
    "other rows. Repeat the entries of `train` itself, which are positions in `X`."
)
def counts_within_the_fold(yours: Any, _folds: list[Pair]) -> bool:
    return all(set(got) == set(range(len(train))) for (got, _), (train, _) in zip(yours, _folds))


@oversampled_folds.symptom(
    "This is a leak: a row is on both sides of a fold, so the model is judged on a row that it "
    "has seen. Split first, and take every copy from that fold's training positions.",
    central=True,
)
def row_on_both_sides(yours: Any) -> bool:
    return any(set(train) & set(val) for train, val in yours)


@oversampled_folds.symptom(
    "Validation rows are repeated too. They stand for real use, where the rare class is still "
    "rare, so leave them as `cv` gives them."
)
def validation_rows_repeated(yours: Any) -> bool:
    return any(len(set(val)) < len(val) for _, val in yours)


@oversampled_folds.symptom(
    "These are not the folds that `cv` makes of the original rows. Loop over `cv.split(X, y)`, "
    "and pass each fold's validation positions on as they are."
)
def other_folds(yours: Any, expected: Any) -> bool:
    return not same([val for _, val in yours], [val for _, val in expected])


@oversampled_folds.symptom(
    "Your training part holds rows that `cv` did not put there. Build it from the fold's own "
    "training positions: with some splitters, a row is in neither part."
)
def extra_training_rows(yours: Any, _folds: list[Pair]) -> bool:
    return any(set(got) - set(train) for (got, _), (train, _) in zip(yours, _folds))


def appearances(yours: Any, y: Array, folds: list[Pair], label: int) -> set[int]:
    """How often the training rows of one class appear, over all the folds."""
    return {
        int(np.sum(got == row))
        for (got, _), (train, _) in zip(yours, folds)
        for row in train
        if y[row] == label
    }


@oversampled_folds.symptom(
    "The leak is gone, but so is the oversampling: every training row appears once. Repeat the "
    "positive ones within each fold."
)
def nothing_repeated(yours: Any, _folds: list[Pair]) -> bool:
    return same(yours, _folds)


@oversampled_folds.symptom(
    "Here you repeat the rows with label 0, which happen to be the fewer. The task repeats label 1 "
    "whatever its share, so that every fold treats the same class alike."
)
def rarer_class_repeated(yours: Any, y: Array, copies: int, _folds: list[Pair]) -> bool:
    return y.mean() > 0.5 and [appearances(yours, y, _folds, c) for c in (0, 1)] == [{copies}, {1}]


@oversampled_folds.symptom(
    "Training rows with label 0 are repeated or lost. Each of them should appear exactly once. "
    "Decide by `y[train]`, the labels of the fold's own training rows."
)
def negatives_not_once(yours: Any, y: Array, _folds: list[Pair]) -> bool:
    return appearances(yours, y, _folds, 0) != {1}


@oversampled_folds.symptom(
    "Each positive row appears once too often. `copies` counts the original, so add only "
    "`copies - 1` more."
)
def one_copy_too_many(yours: Any, y: Array, copies: int, _folds: list[Pair]) -> bool:
    return appearances(yours, y, _folds, 1) == {copies + 1}


@oversampled_folds.symptom(
    "Nothing leaks, but the positive training rows do not each appear exactly `copies` times. "
    "Repeat every one of them equally, rather than drawing at random or using a fixed number."
)
def wrong_number_of_copies(yours: Any, y: Array, copies: int, _folds: list[Pair]) -> bool:
    return appearances(yours, y, _folds, 1) != {copies}


@oversampled_folds.error("A stratified splitter needs the labels too: call `cv.split(X, y)`.")
def labels_not_passed(error: str) -> bool:
    return "argument: 'y'" in error and "split" in error


oversampled_folds.error_with(
    "could not be broadcast",
    "boolean index did not match",
    id="lengths_differ",
    message="You combine the fold's training positions with an array of another length. `y` has a "
    "label for every row, and `y[train]` has one for each training row.",
)
