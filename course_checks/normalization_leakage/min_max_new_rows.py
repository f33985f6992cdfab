"""Scale new rows by the range of the training rows."""

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.normalization_leakage.shared import close, floats, measurements, to_range

LEARNS = "A scaler learns"

min_max_new_rows = Exercise(
    "min_max_new_rows",
    section=LEARNS,
    returns=shapes.table,
    form="one 2-D array, the scaled `X_new` alone",
    by_hand=["sklearn.preprocessing"],
    hints=[
        "Which two numbers does the scaler learn about each column, and from which array?",
        "`X_train.min(axis=0)` gives each column's minimum. How far above it is a new value, as a "
        "share of the distance from the minimum to the maximum?",
    ],
)


@min_max_new_rows.cases("New rows inside and outside the training range", points=0.5)
def inside_and_outside(rng: Rng) -> Cases:
    yield dict(X_train=floats([20, 50], [30, 100], [60, 70]), X_new=floats([40, 60], [80, 45]))
    for n, new, columns in (6, 4, 3), (9, 1, 4), (4, 7, 1):
        X_train, X_new = measurements(rng, n, columns), measurements(rng, new, columns, shift=1)
        yield dict(X_train=X_train, X_new=X_new)


@min_max_new_rows.cases("Arrays of integers", points=0.5)
def integer_arrays(rng: Rng) -> Cases:
    yield dict(X_train=np.array([[2, 9], [10, 4], [3, 6]]), X_new=np.array([[5, 2], [11, 8]]))
    yield dict(X_train=rng.choice(90, (5, 3), replace=False), X_new=rng.randint(-50, 150, (4, 3)))


@min_max_new_rows.mistake(
    "You take the minimum and maximum from `X_new`, so the same value would be scaled differently "
    "in every batch. Learn both from `X_train`."
)
def range_of_new_rows(X_train: Array, X_new: Array) -> Array:
    return to_range(X_new, X_new)


@min_max_new_rows.mistake(
    "You take the minimum and maximum from both arrays together, so new rows change the scale. "
    "Learn them from `X_train` alone, and let new values fall outside 0 to 1."
)
def range_of_both(X_train: Array, X_new: Array) -> Array:
    return to_range(X_new, np.vstack([X_train, X_new]))


@min_max_new_rows.mistake(
    "You use one minimum and one maximum for the whole table, so the columns stay on different "
    "scales. Pass `axis=0` to get one of each for every column."
)
def range_of_whole_table(X_train: Array, X_new: Array) -> Array:
    return to_range(X_new, X_train, axis=None)


@min_max_new_rows.mistake(
    "You divide by the maximum. After the minimum is subtracted, the largest training value is "
    "the maximum minus the minimum, so divide by that."
)
def divides_by_maximum(X_train: Array, X_new: Array) -> Array:
    return (X_new - X_train.min(axis=0)) / X_train.max(axis=0)


@min_max_new_rows.mistake(
    "Division comes before subtraction, so both differences need brackets: the one above the "
    "line and the one below it."
)
def range_without_brackets(X_train: Array, X_new: Array) -> Array:
    return X_new - X_train.min(axis=0) / np.ptp(X_train, axis=0)


@min_max_new_rows.mistake(
    "You divide by the maximum and then subtract the minimum. Put brackets round the maximum "
    "minus the minimum."
)
def divisor_without_brackets(X_train: Array, X_new: Array) -> Array:
    return (X_new - X_train.min(axis=0)) / X_train.max(axis=0) - X_train.min(axis=0)


@min_max_new_rows.mistake("You return the scaled training rows. The task asks for `X_new`.")
def scales_training_rows(X_train: Array, X_new: Array) -> Array:
    return to_range(X_train, X_train)


@min_max_new_rows.symptom(
    "You force the results into 0 to 1. A new value beyond the training range should land "
    "outside it, or the model cannot tell an extreme row from one at the edge."
)
def clipped(yours: Array, expected: Array) -> bool:
    return same(yours, expected.clip(0, 1))


@min_max_new_rows.symptom(
    "The fractions are cut off. An array of integers cannot hold them, and `//` drops them. Let "
    "`/` build a new array of floats."
)
def fractions_cut_off(yours: Array, expected: Array) -> bool:
    return same(yours, yours.round()) and bool(np.all(np.abs(yours - expected) <= 1))


@min_max_new_rows.symptom(
    "The scale runs backwards. Subtract the minimum from the value, and the minimum from the "
    "maximum."
)
def runs_backwards(yours: Array, expected: Array) -> bool:
    return same(yours, -expected) or same(yours, 1 - expected)


@min_max_new_rows.symptom(
    "You divide by the right range, but do not subtract each column's training minimum first. "
    "That minimum is the value that has to become 0."
)
def wrong_zero(yours: Array, expected: Array) -> bool:
    gap = yours - expected
    return yours.shape == expected.shape and close(gap, gap[:1] + 0 * gap) and abs(gap).max() > 0.01


@min_max_new_rows.symptom(
    "You shift and divide every column by the same two numbers, so the columns stay on different "
    "scales. Each needs its own minimum and range, from `axis=0`.",
    fallback=True,
)
def one_scale_for_all(yours: Array, X_new: Array) -> bool:
    return same(np.corrcoef(yours.ravel(), X_new.ravel())[0, 1], 1)


min_max_new_rows.error_with(
    "could not be broadcast",
    id="range_of_each_row",
    message="Two shapes do not fit. You need one minimum and one maximum for each column, which is "
    "`axis=0`. `axis=1` gives one for each row.",
)


@min_max_new_rows.error(
    "Python's own `min` and `max` try to compare whole rows. Use the array's methods, with "
    "`axis=0`."
)
def builtin_min(error: str, line: str) -> bool:
    return "truth value" in error and ("min(" in line or "max(" in line)
