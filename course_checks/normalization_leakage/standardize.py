"""Standardise both parts with what the training rows say."""

from typing import Any

import numpy as np

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.normalization_leakage.shared import (
    FIT_ONCE,
    STANDARDISING,
    Pair,
    both_scaled,
    floats,
    measurements,
    to_range,
)

BOTH = shapes.several(X_train=shapes.table, X_test=shapes.table)

standardize = Exercise(
    "standardize",
    section=STANDARDISING,
    returns=BOTH,
    form="two 2-D arrays, the standardised training rows and then the test rows",
    by_hand=["sklearn.preprocessing"],
    hints=[
        "Learn one mean and one deviation for each column of `X_train`. Use them on both arrays.",
        "`mean` and `std` take `axis=0`. Before you divide, replace the deviation of each "
        "constant column by 1.",
    ],
)


@standardize.probe(after_tampering=BOTH)
def with_last_test_row_moved(answer: Answer, X_train: Array, X_test: Array) -> Facts:
    train_again, moved = X_train.copy(), X_test.copy()
    moved[-1] += 1000
    return dict(result=answer(X_train, X_test), after_tampering=answer(train_again, moved))


@standardize.cases("Ordinary columns")
def ordinary_columns(rng: Rng) -> Cases:
    X_train = floats([1, 30], [1, 10], [5, 10], [5, 30])
    yield dict(X_train=X_train, X_test=floats([4, 50], [7, 0], [9, 25]))
    for n, new, columns in (7, 4, 3), (12, 5, 4), (5, 8, 1), (6, 1, 3):
        X_train, X_test = measurements(rng, n, columns), measurements(rng, new, columns, shift=1)
        yield dict(X_train=X_train, X_test=X_test)


@standardize.cases("Constant columns")
def constant_columns(rng: Rng) -> Cases:
    yield dict(X_train=floats([1, 7], [5, 7]), X_test=floats([4, 9]))
    # Whole numbers in eight rows: the deviation is exactly 0, however it is worked out.
    X_train, X_test = measurements(rng, 8, 4), measurements(rng, 3, 4)
    X_train[:, 0], X_train[:, 3], X_test[:, 1] = rng.randint(2, 9), 0, -250
    yield dict(X_train=X_train, X_test=X_test)
    yield dict(X_train=floats([3, 7]), X_test=floats([4, 9]))  # one row: every column is constant


@standardize.cases("Arrays of integers")
def integer_arrays(rng: Rng) -> Cases:
    yield dict(X_train=np.array([[1, 10], [2, 40], [6, 20]]), X_test=np.array([[4, 50], [0, 25]]))
    X_train = rng.choice(90, size=(6, 3), replace=False)
    yield dict(X_train=X_train, X_test=measurements(rng, 2))


@standardize.mistake(
    "You divide by the sample deviation, with `n - 1`, which is the default in pandas. "
    "`StandardScaler` uses the population deviation: pass `ddof=0`, or divide by `n`."
)
def sample_deviation(X_train: Array, X_test: Array) -> Pair:
    return both_scaled(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0, ddof=1))


@standardize.mistake("You divide by the variance. The deviation is its square root.")
def variance_for_deviation(X_train: Array, X_test: Array) -> Pair:
    return both_scaled(X_train, X_test, X_train.mean(axis=0), X_train.var(axis=0))


@standardize.mistake(
    "You use one mean and one deviation for the whole table, so the columns stay on different "
    "scales. Pass `axis=0` to get one of each for every column."
)
def whole_table(X_train: Array, X_test: Array) -> Pair:
    return both_scaled(X_train, X_test, X_train.mean(), X_train.std())


@standardize.mistake(
    "You standardise each row across its columns, which mixes different measurements. Each "
    "column needs its own mean and deviation, from `X_train` with `axis=0`."
)
def each_row(X_train: Array, X_test: Array) -> list[Array]:
    return [((X.T - X.mean(axis=1)) / X.std(axis=1)).T for X in (X_train, X_test)]


@standardize.mistake(
    "Only the mean is divided by the deviation. Put brackets round the subtraction."
)
def no_brackets(X_train: Array, X_test: Array) -> Pair:
    return both_scaled(X_train, X_test, X_train.mean(axis=0) / X_train.std(axis=0), 1)


@standardize.mistake(
    "This is min-max scaling. Standardising subtracts the mean and divides by the deviation."
)
def min_max_instead(X_train: Array, X_test: Array) -> Pair:
    return to_range(X_train, X_train), to_range(X_test, X_train)


@standardize.mistake(
    "You replace every deviation below 1 by 1, so columns of small numbers are never stretched. "
    "Replace only the deviation of a constant column."
)
def deviation_at_least_one(X_train: Array, X_test: Array) -> Pair:
    return both_scaled(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0).clip(1))


@standardize.fault(
    "This is a leak: when a test row changes, your scaled training rows change too. So the test "
    "rows help to set the mean or the deviation. Learn both from `X_train` alone.",
    see=FIT_ONCE,
    central=True,
)
def learns_from_test_rows(yours: Any, after_tampering: Any, X_train: Array) -> bool:
    return len(yours.X_train) == len(X_train) and not same(yours.X_train, after_tampering.X_train)


@standardize.fault(
    "You scale the test rows by their own mean or deviation: when one of them changes, the "
    "others move. The same value then means different things in the two arrays. Use the numbers "
    "from `X_train` for both.",
    see=FIT_ONCE,
    central=True,
)
def test_rows_scale_themselves(yours: Any, after_tampering: Any, X_test: Array) -> bool:
    others_move = not same(yours.X_test[:-1], after_tampering.X_test[:-1])
    return len(yours.X_test) == len(X_test) and others_move


def constant(X_train: Array) -> Array:
    return np.ptp(X_train, axis=0) == 0


def only_constant_columns_differ(yours: Any, expected: Any, X_train: Array) -> bool:
    varying = ~constant(X_train)
    return not varying.all() and same(np.vstack(yours)[:, varying], np.vstack(expected)[:, varying])


@standardize.symptom(
    "The test rows come back unscaled, so a model would meet them in the wrong units. If you "
    "overwrite `X_train` first, its mean is then 0 and its deviation 1: store both beforehand."
)
def test_rows_left_raw(yours: Any, X_test: Array) -> bool:
    return same(yours.X_test, X_test)


@standardize.symptom(
    "Only the first column is standardised. If you loop over the columns, check that the loop "
    "visits them all and that `return` comes after it."
)
def first_column_only(yours: Any, expected: Any, X_train: Array) -> bool:
    first, rest = yours.X_train[:, 0], yours.X_train[:, 1:]
    untouched = not rest.any() or same(rest, X_train[:, 1:])
    return rest.size > 0 and untouched and same(first, expected.X_train[:, 0])


@standardize.symptom(
    "The fractions are cut off. A copy of an integer array, or `zeros_like` of one, can hold only "
    "integers, and `//` drops fractions too. Work in floats, for example with `astype(float)`."
)
def stored_as_integers(yours: Any, expected: Any) -> bool:
    cut = np.array_equal(yours.X_train, yours.X_train.round()) and yours.X_train.size > 0
    return (
        cut
        and bool(np.all(np.abs(yours.X_train - expected.X_train) < 1.5))
        and not same(yours.X_train, expected.X_train)
    )


@standardize.symptom(
    "You drop the constant columns. Keep every column in its place, and only centre those."
)
def constant_column_dropped(yours: Any, expected: Any, X_train: Array) -> bool:
    return any(constant(X_train)) and same(yours.X_train, expected.X_train[:, ~constant(X_train)])


@standardize.symptom(
    "A constant column has a deviation of 0, and dividing by it gives `nan` or `inf`, which most "
    "models refuse. Divide such a column by 1, so that it is only centred."
)
def divides_by_zero(yours: Any, expected: Any, X_train: Array) -> bool:
    finite = np.isfinite(np.vstack(yours)).all()
    return not finite and only_constant_columns_differ(yours, expected, X_train)


@standardize.symptom(
    "In a constant column you divide by 0 or by a tiny number, so a test value that differs from "
    "the constant becomes enormous. Divide that column by 1."
)
def constant_column_explodes(yours: Any, expected: Any, X_train: Array) -> bool:
    enormous = np.abs(yours.X_test[:, constant(X_train)]).max() > 1000
    return enormous and only_constant_columns_differ(yours, expected, X_train)


@standardize.symptom(
    "You set a constant column to 0 in the test rows too. It is constant only in the training "
    "rows. Centre it, so that a test value keeps its distance from that constant."
)
def constant_column_zeroed(yours: Any, expected: Any, X_train: Array) -> bool:
    zeroed = not yours.X_test[:, constant(X_train)].any()
    return zeroed and only_constant_columns_differ(yours, expected, X_train)


@standardize.symptom(
    "A constant column is not centred. Skip only the division: its training mean still has to be "
    "subtracted, in both arrays."
)
def constant_column_not_centred(yours: Any, expected: Any, X_train: Array, X_test: Array) -> bool:
    flat = constant(X_train)
    raw = any(same(got[:, flat], given[:, flat]) for got, given in zip(yours, (X_train, X_test)))
    return raw and only_constant_columns_differ(yours, expected, X_train)


@standardize.symptom(
    "One constant column stops you from dividing any column. Decide for each column separately."
)
def one_constant_stops_all(yours: Any, X_train: Array) -> bool:
    return any(constant(X_train)) and same(yours.X_train.std(axis=0), X_train.std(axis=0))


@standardize.symptom(
    "In this case the columns are not divided by their deviations, so their spreads still differ."
)
def not_divided(yours: Any, X_train: Array) -> bool:
    return same(yours.X_train.std(axis=0), X_train.std(axis=0))


@standardize.symptom("The signs are reversed. Subtract the mean from the value.")
def signs_reversed(yours: Any, expected: Any) -> bool:
    return same(yours.X_train, -expected.X_train)


@standardize.symptom(
    "The spreads are right, but the training columns do not end up with mean 0. Subtract each "
    "column's own mean, from `axis=0`, before you divide."
)
def not_centred(yours: Any, expected: Any) -> bool:
    centre = yours.X_train.mean(axis=0)
    return same(yours.X_train - centre, expected.X_train) and np.abs(centre).max() > 0.01


def stretch(yours: Any, expected: Any) -> Array:
    """How much too wide each column is. Empty where that is not the whole difference."""
    factors = yours.X_train.std(axis=0)
    return factors if same(yours, [part * factors for part in expected]) else np.array([])


@standardize.symptom(
    "Your results are very slightly too small, as happens when a small number is added to every "
    "deviation. Leave the deviations as they are, and use 1 for a constant column."
)
def padded_deviation(yours: Any, expected: Any) -> bool:
    return 0.99 < stretch(yours, expected).min() < 1


@standardize.symptom(
    "The columns are centred, but divided by the wrong number. Each needs its own deviation: the "
    "square root of the mean squared distance from its mean, or `std(axis=0)`."
)
def wrong_spread(yours: Any, expected: Any) -> bool:
    return stretch(yours, expected).size > 0


@standardize.symptom(
    "The training rows are right and the test rows are not. Put `X_test` through exactly the "
    "same steps, with the mean and deviation of the original `X_train`."
)
def test_rows_treated_differently(yours: Any, expected: Any) -> bool:
    return same(yours.X_train, expected.X_train)


@standardize.symptom("Rows and columns are swapped. Return arrays in the shapes you were given.")
def transposed(yours: Any, expected: Any) -> bool:
    return same(yours.X_train, expected.X_train.T)


standardize.error_with(
    "Cannot cast ufunc",
    id="in_place_on_integers",
    message="`-=` and `/=` write into the existing array, and an array of integers cannot hold the "
    "result. Build a new array, or convert with `astype(float)` first.",
)

standardize.error_with(
    "could not be broadcast",
    id="wrong_axis",
    message="Two shapes do not fit. You need one mean and one deviation for each column, which is "
    "`axis=0`. `axis=1` gives one for each row.",
)

standardize.error_with(
    "truth value",
    id="if_on_an_array",
    message="`if` needs a single True or False, and you give it one for each column. Choose "
    "column by column, with `np.where` or a mask.",
)

standardize.error_with(
    raised="ZeroDivisionError",
    id="zero_division",
    message="You divide by 0, which is the deviation of a constant column. Divide such a column "
    "by 1.",
)

standardize.error_with(
    "float64' object does not support item assignment",
    id="one_deviation",
    message="You have a single number where you need one for each column. Pass `axis=0` to `mean` "
    "and `std`.",
)
