"""Chapter 3: Normalization and leakage."""

import sys
import traceback
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold

from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes

Pair = tuple[Array, Array]
Answer = Callable[..., Any]
LEARNS = "A scaler learns"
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


class NearestMean(ClassifierMixin, BaseEstimator):
    """Predicts the class whose mean is nearest. It needs scaling, and costs next to nothing."""

    def fit(self, X: Any, y: Any) -> "NearestMean":
        X, y = np.asarray(X, dtype=float), np.ravel(y)
        if X.ndim != 2 or len(X) != len(y):
            raise ValueError(f"fit needs one label a row, and got X {X.shape} and y {y.shape}")
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == label].mean(axis=0) for label in self.classes_])
        self.n_features_in_ = X.shape[1]
        return self

    def predict(self, X: Any) -> Array:
        if not hasattr(self, "means_"):
            raise NotFittedError("this model is not fitted yet")
        X = np.asarray(X, dtype=float)
        if X.ndim != 2:
            raise ValueError(f"predict needs a 2-D array of rows, and got the shape {X.shape}")
        return self.classes_[((X[:, np.newaxis] - self.means_) ** 2).sum(axis=2).argmin(axis=1)]

    def predict_proba(self, X: Any) -> Array:
        return (self.predict(X)[:, np.newaxis] == self.classes_).astype(float)

    def score(self, X: Any, y: Any) -> float:
        if len(X) != len(y):
            raise ValueError(f"score needs one label a row, and got {len(X)} and {len(y)}")
        return float(np.mean(self.predict(X) == np.ravel(y)))


# ---------------------------------------------------------------------------------------------
min_max_new_rows = Exercise(
    "min_max_new_rows",
    section=LEARNS,
    returns=shapes.table,
    by_hand=["sklearn.preprocessing"],
    hints=[
        "Which two numbers does the scaler learn about each column, and from which array?",
        "`X_train.min(axis=0)` gives each column's minimum. How far above it is a new value, as a "
        "share of the distance from the minimum to the maximum?",
    ],
)


@min_max_new_rows.cases("New rows inside and outside the training range")
def inside_and_outside(rng: Rng) -> Cases:
    yield dict(X_train=floats([20, 50], [30, 100], [60, 70]), X_new=floats([40, 60], [80, 45]))
    for n, new, columns in (6, 4, 3), (9, 1, 4), (4, 7, 1):
        X_train, X_new = measurements(rng, n, columns), measurements(rng, new, columns, shift=1)
        yield dict(X_train=X_train, X_new=X_new)
    yield dict(X_train=np.array([[2, 9], [10, 4], [3, 6]]), X_new=np.array([[5, 2], [11, 8]]))


def _to_range(X: Array, learn_from: Array, axis: int | None = 0) -> Array:
    return (X - learn_from.min(axis=axis)) / np.ptp(learn_from, axis=axis)


@min_max_new_rows.mistake(
    "You take the minimum and maximum from `X_new`, so the same value would be scaled differently "
    "in every batch. Learn both from `X_train`."
)
def range_of_new_rows(X_train: Array, X_new: Array) -> Array:
    return _to_range(X_new, X_new)


@min_max_new_rows.mistake(
    "You take the minimum and maximum from both arrays together, so new rows change the scale. "
    "Learn them from `X_train` alone, and let new values fall outside 0 to 1."
)
def range_of_both(X_train: Array, X_new: Array) -> Array:
    return _to_range(X_new, np.vstack([X_train, X_new]))


@min_max_new_rows.mistake(
    "You use one minimum and one maximum for the whole table, so the columns stay on different "
    "scales. Pass `axis=0` to get one of each for every column."
)
def range_of_whole_table(X_train: Array, X_new: Array) -> Array:
    return _to_range(X_new, X_train, axis=None)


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
    return _to_range(X_train, X_train)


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
    return same(yours, np.trunc(expected)) or same(yours, np.floor(expected))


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


@min_max_new_rows.error(
    "Two shapes do not fit. You need one minimum and one maximum for each column, which is "
    "`axis=0`. `axis=1` gives one for each row."
)
def range_of_each_row(error: str) -> bool:
    return "could not be broadcast" in error


@min_max_new_rows.error(
    "Python's own `min` and `max` try to compare whole rows. Use the array's methods, with "
    "`axis=0`."
)
def builtin_min(error: str, line: str) -> bool:
    return "truth value" in error and ("min(" in line or "max(" in line)


# ---------------------------------------------------------------------------------------------
q_scaler_with_typo = Question(
    "q_scaler_with_typo",
    section="Four scalers",
    explanations=dict(
        a="The deviation squares each distance. This one value takes it from about 0.1 to more "
        "than 5, so the real heights end up some 50 times closer together.",
        b="They do stay between 0 and 1, but the slip is now the maximum. All the real heights "
        "are squeezed below 0.01.",
        c="Reading every row is not the same as being moved by every row. Which summaries of a "
        "column stay put when its largest value grows?",
        d="The median and the middle half depend on the order of the values, so it makes no "
        "difference how far out the slip is. The slip itself stays, and still needs mending.",
    ),
)

# ---------------------------------------------------------------------------------------------
BOTH = shapes.several(X_train=shapes.table, X_test=shapes.table)
standardize = Exercise(
    "standardize",
    section=STANDARDISING,
    returns=BOTH,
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


def _both(X_train: Array, X_test: Array, centre: Any, spread: Any) -> Pair:
    spread = np.where(spread == 0, 1, spread)
    return (X_train - centre) / spread, (X_test - centre) / spread


@standardize.mistake(
    "You divide by the sample deviation, with `n - 1`, which is the default in pandas. "
    "`StandardScaler` uses the population deviation: pass `ddof=0`, or divide by `n`."
)
def sample_deviation(X_train: Array, X_test: Array) -> Pair:
    return _both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0, ddof=1))


@standardize.mistake("You divide by the variance. The deviation is its square root.")
def variance_for_deviation(X_train: Array, X_test: Array) -> Pair:
    return _both(X_train, X_test, X_train.mean(axis=0), X_train.var(axis=0))


@standardize.mistake(
    "You use one mean and one deviation for the whole table, so the columns stay on different "
    "scales. Pass `axis=0` to get one of each for every column."
)
def whole_table(X_train: Array, X_test: Array) -> Pair:
    return _both(X_train, X_test, X_train.mean(), X_train.std())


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
    return _both(X_train, X_test, X_train.mean(axis=0) / X_train.std(axis=0), 1)


@standardize.mistake(
    "This is min-max scaling. Standardising subtracts the mean and divides by the deviation."
)
def min_max_instead(X_train: Array, X_test: Array) -> Pair:
    return _to_range(X_train, X_train), _to_range(X_test, X_train)


@standardize.mistake(
    "You replace every deviation below 1 by 1, so columns of small numbers are never stretched. "
    "Replace only the deviation of a constant column."
)
def deviation_at_least_one(X_train: Array, X_test: Array) -> Pair:
    return _both(X_train, X_test, X_train.mean(axis=0), X_train.std(axis=0).clip(1))


@standardize.fault(
    "This is a leak: when a test row changes, your scaled training rows change too. So the test "
    "rows help to set the mean or the deviation. Learn both from `X_train` alone.",
    see=FIT_ONCE,
)
def learns_from_test_rows(yours: Any, after_tampering: Any, X_train: Array) -> bool:
    return len(yours.X_train) == len(X_train) and not same(yours.X_train, after_tampering.X_train)


@standardize.fault(
    "You scale the test rows by their own mean or deviation: when one of them changes, the "
    "others move. The same value then means different things in the two arrays. Use the numbers "
    "from `X_train` for both.",
    see=FIT_ONCE,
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


@standardize.error(
    "`-=` and `/=` write into the existing array, and an array of integers cannot hold the "
    "result. Build a new array, or convert with `astype(float)` first."
)
def in_place_on_integers(error: str) -> bool:
    return "Cannot cast ufunc" in error


@standardize.error(
    "Two shapes do not fit. You need one mean and one deviation for each column, which is "
    "`axis=0`. `axis=1` gives one for each row."
)
def wrong_axis(error: str) -> bool:
    return "could not be broadcast" in error


@standardize.error(
    "`if` needs a single True or False, and you give it one for each column. Choose column by "
    "column, with `np.where` or a mask."
)
def if_on_an_array(error: str) -> bool:
    return "truth value" in error


@standardize.error(
    "You divide by 0, which is the deviation of a constant column. Divide such a column by 1."
)
def zero_division(error: str) -> bool:
    return error.startswith("ZeroDivisionError")


@standardize.error(
    "You have a single number where you need one for each column. Pass `axis=0` to `mean` and "
    "`std`."
)
def one_deviation(error: str) -> bool:
    return "float64' object does not support item assignment" in error


# ---------------------------------------------------------------------------------------------
PREDICTIONS = shapes.each(shapes.labels)
predict_batches = Exercise(
    "predict_batches",
    section=FIT_ONCE,
    returns=PREDICTIONS,
    hints=[
        "The model expects the scale that it was trained on. Which rows defined that scale?",
        "Fit one scaler before the loop. Inside the loop, nothing should be fitted.",
    ],
)


@predict_batches.probe(with_outlier=PREDICTIONS)
def with_an_outlier_added(answer: Answer, model: Any, X_train: Array, batches: Any) -> Facts:
    longer = [np.vstack([batch, [1e6, 1e6]]) for batch in batches]
    train_again = X_train.copy()
    result = answer(model, X_train, batches)
    return dict(result=result, with_outlier=answer(model, train_again, longer))


@predict_batches.cases("Batches unlike the training rows")
def unusual_batches(rng: Rng) -> Cases:
    model = NearestMean().fit([[-1, -1], [1, 1]], [0, 1])
    batches = [floats([1, 10], [2, 15]), floats([6, 18], [2, 50], [7, 5])]
    yield dict(model=model, X_train=floats([1, 10], [5, 30]), batches=batches)
    for sizes in (16, 12, 1), (20,):
        batches = [measurements(rng, n, 2, shift) for n, shift in zip(sizes, (-0.5, 1, 2))]
        yield dict(model=model, X_train=measurements(rng, 10, 2), batches=batches)


@predict_batches.mistake(
    "Each batch is still scaled by its own mean and deviation, so a patient's result depends on "
    "who else is in it. Fit the scaler on `X_train`, and call only `transform` on a batch: "
    "`fit_transform` forgets what the scaler knew."
)
def batch_scales_itself(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(_both(b, b, b.mean(axis=0), b.std(axis=0))[0]) for b in batches]


@predict_batches.mistake(
    "The batches reach the model unscaled. It was trained on standardised rows, so raw values "
    "look wildly extreme to it. Predict from what `transform` returns."
)
def batches_left_raw(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(batch) for batch in batches]


@predict_batches.mistake(
    "You scale to the training range. The model was trained on standardised rows, and new rows "
    "need that very same scaling."
)
def other_scaler(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(_to_range(batch, X_train)) for batch in batches]


@predict_batches.mistake(
    "The batches are centred but not divided by the training deviations, so the column with the "
    "largest numbers decides every prediction."
)
def batches_only_centred(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(batch - X_train.mean(axis=0)) for batch in batches]


def _by_batch(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict((b - X_train.mean(axis=0)) / X_train.std(axis=0)) for b in batches]


@predict_batches.mistake(
    "The predictions are right, but run together, so nobody can tell where a batch ends. Keep one "
    "array for each batch: `append` does that, where `extend` and `+=` add single labels."
)
def batches_run_together(model: Any, X_train: Array, batches: Any) -> Array:
    return np.concatenate(_by_batch(model, X_train, batches))


@predict_batches.mistake(
    "You return the predictions of the last batch alone. Append each batch's array to a list, and "
    "return that list."
)
def last_batch_only(model: Any, X_train: Array, batches: Any) -> Array:
    return _by_batch(model, X_train, batches)[-1]


@predict_batches.fault(
    "Your scaler still learns from new rows: adding one extreme patient to each batch changes the "
    "predictions for the others. The model knows only the scale of `X_train`, so fit on that alone."
)
def scaler_learns_from_batches(yours: Any, with_outlier: Any) -> bool:
    return any(len(b) == len(a) + 1 and not same(a, b[:-1]) for a, b in zip(yours, with_outlier))


@predict_batches.symptom(
    "You do not return one array for each batch. Append inside the loop, and return after it."
)
def batches_missing(yours: Any, batches: Any) -> bool:
    return len(yours) != len(batches)


@predict_batches.symptom(
    "You predict the training rows. They are only there to fit the scaler: transform and predict "
    "each batch."
)
def predicts_training_rows(yours: Any, X_train: Array) -> bool:
    return all(len(labels) == len(X_train) for labels in yours)


@predict_batches.error(
    "A new scaler knows nothing. Fit it on `X_train`, and keep that same object for `transform`."
)
def scaler_never_fitted(error: str) -> bool:
    return error.startswith("NotFittedError") and "Scaler" in error


@predict_batches.error(
    "`model` is already fitted, and a clone of it is not. Predict with `model` itself."
)
def fitted_model_cloned(error: str) -> bool:
    return "this model is not fitted" in error


# ---------------------------------------------------------------------------------------------
scaled_cv_scores = Exercise(
    "scaled_cv_scores",
    section="A scaler in each fold",
    returns=shapes.numbers,
    hints=[
        "Start from your loop in chapter 2. What has to happen between picking a fold's rows and "
        "fitting the model?",
        "In each fold, learn the scaling from `X[train]` alone, and apply it to both `X[train]` "
        "and `X[val]`. Fit a clone of the model on the first and score it on the second.",
    ],
)


class WatchfulModel(NearestMean):
    """Notes the rows that it is shown. The notes belong to the class, so copies share them."""

    notes: ClassVar[list[dict[str, Any]]] = []

    def fit(self, X: Any, y: Any) -> "WatchfulModel":
        super().fit(X, y)
        callers = {f.f_globals.get("__name__") for f, _ in traceback.walk_stack(sys._getframe())}
        library = "sklearn.model_selection._validation" in callers
        self.note_ = len(self.notes)
        self.notes.append(dict(X=np.array(X, float), y=np.ravel(y), asked=[], library=library))
        return self

    def predict(self, X: Any) -> Array:
        labels = super().predict(X)
        self.notes[self.note_]["asked"] += np.asarray(X, dtype=float).tolist()
        return labels


class Fit(NamedTuple):
    """A model's training rows, as `(raw - centre) / spread`, and the rows it then predicted."""

    centre: Array
    spread: Array
    labels_match: bool
    asked: Array


def as_fit_on(note: dict[str, Any], raw: Array, labels: Array) -> Fit | None:
    """None unless the model saw these rows, in any order, with columns shifted and stretched."""
    seen = np.array(note["X"])
    if seen.shape != raw.shape:
        return None
    theirs, ours = np.argsort(seen[:, 0]), np.argsort(raw[:, 0])
    spread = np.ptp(raw, axis=0) / np.ptp(seen, axis=0)
    centre = raw.min(axis=0) - seen.min(axis=0) * spread
    if not close(seen[theirs], (raw[ours] - centre) / spread):
        return None
    labels_match = np.array_equal(np.array(note["y"])[theirs], labels[ours])
    return Fit(centre, spread, labels_match, np.array(note["asked"]))


def among(rows: Array, table: Array) -> bool:
    gaps = np.abs(rows[:, np.newaxis] - table) / (1 + np.abs(table))
    return bool((gaps.max(axis=2) < 1e-4).any(axis=1).all())


def is_deviation_of(spread: Array, rows: Array) -> bool:
    # The sample deviation leaks nothing, and this task does not rule it out.
    return any(close(spread, rows.std(axis=0, ddof=ddof)) for ddof in (0, 1))


def flaw_in_fold(fit: Fit, X: Array, train: Array, val: Array, folds: list[Pair]) -> str:
    """The id of the fault that one fold shows, or "" where it is sound."""
    centred = close(fit.centre, X[train].mean(axis=0))
    if not (centred and is_deviation_of(fit.spread, X[train])):
        if close(fit.centre, X.mean(axis=0)) or is_deviation_of(fit.spread, X):
            return "scaled_before_the_folds"
        if close(fit.centre, X[val].mean(axis=0)):
            return "scaler_fitted_on_validation_rows"
        if not centred and any(close(fit.centre, X[other].mean(axis=0)) for other, _ in folds):
            return "scaler_from_another_fold"
        if close(fit.centre, 0 * X[0]) and close(fit.spread, 1 + 0 * X[0]):
            return "training_rows_left_raw"
        return "not_standardised"
    if not fit.labels_match:
        return "labels_of_other_rows"
    asked = fit.asked * fit.spread + fit.centre
    if among(X[val], asked):
        return ""
    if among(X[val], fit.asked):
        return "validation_rows_left_raw"
    if among(asked, X):
        return "scores_other_rows"
    return "validation_rows_scaled_differently"


class Record:
    """What the probe saw. Every fault asks about it, so it is worked through only once."""

    def __init__(self, seen: Any) -> None:
        self.seen = seen
        self._flaws: set[str] | None = None

    def flaws(self, X: Array, y: Array, folds: list[Pair]) -> set[str]:
        if self._flaws is None:
            self._flaws = self._find(X, y, folds) - {""}
        return self._flaws

    def _find(self, X: Array, y: Array, folds: list[Pair]) -> set[str]:
        notes = self.seen["notes"]
        scored = [note for note in notes if note["asked"]]
        found = {"library_call" for note in notes if note["library"]}
        sound = 0
        for train, val in folds:
            fits = [as_fit_on(note, X[train], y[train]) for note in scored]
            flaws = {flaw_in_fold(fit, X, train, val, folds) for fit in fits if fit}
            sound += "" in flaws
            found |= set() if "" in flaws else flaws
        if sound == len(folds):
            return found

        sizes = {len(note["X"]) for note in scored}
        if not notes:
            return {"model_not_used"}
        if not scored:
            return {"never_predicts"}
        if sizes == {len(X)}:
            return {"model_fitted_on_all_rows"}
        if not self.seen["splits"]:
            return found | {"own_folds"}
        if sizes == {len(val) for _, val in folds}:
            return {"parts_swapped"}
        if len(scored) < len(folds):
            return found | {"folds_missing"}
        if self._training_moved():
            found.add("validation_rows_reach_training")
            if sound:  # as with `partial_fit`, which reaches all the rows only in later folds
                found.discard("scaled_before_the_folds")
        # A scaler fitted again on the validation rows sends their mean to 0.
        centred = all(np.abs(np.mean(note["asked"], axis=0)).max() < 1e-6 for note in scored)
        if centred and "validation_rows_scaled_differently" in found:
            found.add("validation_rows_scale_themselves")
        return found | {"not_the_training_rows"}

    def _training_moved(self) -> bool:
        """Whether no fit came through the tampering unchanged, as the last fold's should."""
        before = [np.sort(note["X"], axis=0) for note in self.seen["notes"]]
        after = [np.sort(rows, axis=0) for rows in self.seen["after_tampering"]]
        return not any(same(a, b) for a in before for b in after)


@scaled_cv_scores.probe(record=Record)
def watched(answer: Answer, model: Any, X: Array, y: Array, cv: Any) -> Facts:
    kind, split, splits = type(model), cv.split, []
    tampered, y_again = X.copy(), y.copy()
    _, last_val = list(split(X, y))[-1]
    tampered[last_val] = 1000 * X[last_val] * (-1) ** np.arange(len(last_val))[:, np.newaxis]

    def counted_split(*arguments: Any, **named: Any) -> Any:
        splits.append(1)
        return split(*arguments, **named)

    cv.split = counted_split
    kind.notes = []
    result = answer(model, X, y, cv)
    notes, kind.notes = kind.notes, []
    answer(kind(), tampered, y_again, cv)
    after, kind.notes = [note["X"] for note in kind.notes], []
    return dict(result=result, record=dict(notes=notes, after_tampering=after, splits=len(splits)))


def to_validate(X: Array, y: Array, cv: Any) -> dict[str, Any]:
    return dict(model=WatchfulModel(), X=X, y=y, cv=cv, _folds=list(cv.split(X, y)))


def noisy_classes(rng: Rng, n: int, cv: Any) -> dict[str, Any]:
    y = rng.permutation(np.arange(n) < 0.4 * n).astype(int)
    X = measurements(rng, n) + np.outer(y, [4, 0, 0.2])
    X[:, 0] += np.arange(n) / 1000 / n  # rows are recognised by this column, so it may not tie
    return to_validate(X, y, cv)


@scaled_cv_scores.cases("Plain and shuffled folds", points=2)
def plain_folds(rng: Rng) -> Cases:
    X = floats([20, 800], [1, 700], [14, 600], [3, 900], [17, 100], [5, 300])
    yield to_validate(X, np.array([0, 1, 0, 1, 0, 1]), KFold(3))
    yield noisy_classes(rng, 32, KFold(3, shuffle=True, random_state=rng.randint(1000)))


@scaled_cv_scores.cases("Other splitters")
def other_splitters(rng: Rng) -> Cases:
    yield noisy_classes(rng, 27, StratifiedKFold(4, shuffle=True, random_state=rng.randint(1000)))
    seed = rng.randint(1000)
    yield noisy_classes(rng, 30, ShuffleSplit(2, train_size=15, test_size=9, random_state=seed))


@scaled_cv_scores.mistake(
    "Each score is the accuracy on all of `X`, and the model was fitted on most of those rows. "
    "Transforming the whole table is fine, but score only the fold's validation rows."
)
def scores_every_row(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    scores = []
    for train, _ in cv.split(X, y):
        scaled = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        scores.append(model.fit(scaled[train], y[train]).score(scaled, y))
    return scores


def loop_fault(name: str, message: str, see: str = "") -> None:
    def shown(record: Record, X: Array, y: Array, _folds: list[Pair]) -> bool:
        return name in record.flaws(X, y, _folds)

    shown.__name__ = name
    scaled_cv_scores.fault(message, see)(shown)


loop_fault(
    "model_not_used",
    "The `model` that you are given is never fitted. Fit it, or a clone of it, in each fold, so "
    "that the function works for any classifier.",
)
loop_fault(
    "never_predicts",
    "The model is fitted but never asked about any rows. Score it on each fold's validation rows.",
)
loop_fault(
    "model_fitted_on_all_rows",
    "This is a leak: the model itself is fitted on all the rows, so it has seen the ones that it "
    "is scored on. Fit the scaler and the model inside the loop, on the fold's training rows.",
)
loop_fault(
    "scaled_before_the_folds",
    "This is a leak: the mean or the deviation comes from all of `X`, so every fold's validation "
    "rows help to scale its training rows. The scores may not show it. Learn the scaling inside "
    "the loop, from the fold's training rows alone.",
)
loop_fault(
    "own_folds",
    "You make folds of your own. The caller chose `cv` for a reason, so take the rows from "
    "`cv.split(X, y)`.",
)
loop_fault(
    "parts_swapped",
    "The model is fitted on the validation rows. `cv.split` yields the training positions first "
    "and the validation positions second.",
)
loop_fault(
    "scaler_fitted_on_validation_rows",
    "This is a leak: the training rows are scaled by numbers learned from the validation rows. "
    "Fit the scaler on the training rows, and do not fit it again within the fold.",
)
loop_fault(
    "scaler_from_another_fold",
    "This is a leak: one fold's scaler is used in another. It has learned from rows that are now "
    "validation rows. Fit a new scaler in every fold.",
)
loop_fault(
    "validation_rows_reach_training",
    "This is a leak: when a fold's validation rows are changed, the rows that its model is fitted "
    "on change too. Everything that the scaling learns must come from that fold's training rows.",
)
loop_fault(
    "training_rows_left_raw",
    "The model is fitted on unscaled rows. `transform` leaves its input alone and returns a new "
    "array, and that is the one to fit on.",
)
loop_fault(
    "not_standardised",
    "The training rows are rescaled, but not standardised. In each fold, every training column "
    "should end up with mean 0 and deviation 1.",
    see=STANDARDISING,
)
loop_fault(
    "labels_of_other_rows",
    "The training rows are paired with the labels of other rows. Index `X` and `y` with the same "
    "positions.",
)
loop_fault(
    "validation_rows_left_raw",
    "The model is fitted on standardised rows and scored on raw ones, which look wildly extreme "
    "to it. Transform the validation rows with the fold's scaler. That is not a leak.",
    see=FIT_ONCE,
)
loop_fault(
    "validation_rows_scale_themselves",
    "The scaling is learned again from the validation rows. They end up on a scale that the model "
    "was not trained on, and each prediction depends on the other held-out rows. Apply the "
    "training rows' numbers to them: `transform`, not `fit_transform`.",
    see=FIT_ONCE,
)
loop_fault(
    "validation_rows_scaled_differently",
    "The training rows are scaled correctly, but the validation rows by other numbers. Any number "
    "that comes from held-out rows is a leak. Use the mean and deviation of the fold's training "
    "rows for both parts.",
    see=FIT_ONCE,
)
loop_fault(
    "scores_other_rows",
    "The model is not scored on the fold's validation rows. A score on rows that it was fitted on "
    "says how well it remembers, not how well it predicts.",
)
loop_fault(
    "folds_missing",
    "Not every fold gets a model that is fitted and scored. Check that both steps are inside the "
    "loop, and that `return` comes after it.",
)
loop_fault(
    "not_the_training_rows",
    "The model is not fitted on each fold's training rows with their columns standardised. Use "
    "the training positions exactly as `cv.split(X, y)` gives them, and scale columns (`axis=0`), "
    "not rows as `Normalizer` does.",
)
loop_fault(
    "library_call",
    "Nothing leaks, but the library does the fitting and scoring for you. This task asks for your "
    "own loop, without `cross_val_score` or its relatives.",
)


@scaled_cv_scores.symptom(
    "Every fold is handled correctly, but you do not return one score for each. Start the list "
    "before the loop, append once inside it, and return the whole list."
)
def not_one_score_a_fold(yours: Array, expected: Array) -> bool:
    return len(yours) != len(expected)


@scaled_cv_scores.symptom("These are the shares of wrong predictions. Accuracy counts right ones.")
def error_rates(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@scaled_cv_scores.symptom(
    "You count the right predictions, but do not divide by the number of validation rows in "
    "that fold."
)
def not_a_share_of_the_fold(yours: Array, expected: Array, _folds: list[Pair]) -> bool:
    hits = expected * [len(val) for _, val in _folds]
    train, val = map(len, _folds[0])
    return any(same(yours, hits / rows) for rows in (1, train + val))


@scaled_cv_scores.symptom(
    "Every fold scores 1 although some predictions are wrong, as happens when predictions are "
    "compared with themselves. Compare them with the true labels, `y[val]`."
)
def always_perfect(yours: Array) -> bool:
    return bool(np.all(yours == 1))


@scaled_cv_scores.symptom(
    "The model sees the right rows in every fold, so the slip comes afterwards. For each fold in "
    "order, return plain accuracy: the share of its validation rows whose prediction equals "
    "their label."
)
def not_accuracy(yours: Array, expected: Array) -> bool:
    rounded = any(same(yours, expected.round(digits)) for digits in range(1, 6))
    return not rounded and not same(yours, 100 * expected)


@scaled_cv_scores.error(
    "`X` and `y` are NumPy arrays here, not pandas objects. Pick rows with `X[train]`."
)
def pandas_on_arrays(error: str) -> bool:
    return "'numpy.ndarray' object has no attribute" in error and any(
        f"'{name}'" in error for name in ("iloc", "loc", "values", "to_numpy", "columns")
    )


@scaled_cv_scores.error("A stratified splitter needs the labels too: call `cv.split(X, y)`.")
def split_without_labels(error: str) -> bool:
    return "argument: 'y'" in error and "split" in error


@scaled_cv_scores.error(
    "`cv` is a splitter, not a number or a list of folds. Loop over `cv.split(X, y)`."
)
def splitter_misused(error: str) -> bool:
    return "KFold" in error and any(text in error for text in ("iterable", "Integral", "integer"))


@scaled_cv_scores.error(
    "You make folds of your own, and more than these few rows allow. Take the rows from "
    "`cv.split(X, y)`."
)
def too_many_own_folds(error: str) -> bool:
    return "n_splits=" in error and "greater than" in error


@scaled_cv_scores.error(
    "A scaler or a model is used before it is fitted. `StandardScaler()` and `clone` each make a "
    "new, empty object: give it a name, fit it, and then use that same one."
)
def used_before_fitting(error: str) -> bool:
    return error.startswith("NotFittedError")


@scaled_cv_scores.error(
    "The rows and the labels come from different parts. Index `X` and `y` with the same positions."
)
def rows_and_labels_differ(error: str) -> bool:
    return "one label a row" in error or "inconsistent numbers of samples" in error


# ---------------------------------------------------------------------------------------------
oversampled_folds = Exercise(
    "oversampled_folds",
    section="Oversampling first",
    returns=shapes.each(shapes.several(train_idx=shapes.positions, val_idx=shapes.positions)),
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


@oversampled_folds.cases("Other splitters, and a single copy")
def more_folds_to_oversample(rng: Rng) -> Cases:
    yield to_oversample(np.array([1, 0, 0, 0]), KFold(2), 2)
    yield to_oversample(few_positives(rng, 12, 4), StratifiedKFold(2), 1)
    cv = ShuffleSplit(2, train_size=9, test_size=3, random_state=rng.randint(1000))
    yield to_oversample(few_positives(rng, 15, 7), cv, 3)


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
    "has seen. Split first, and take every copy from that fold's training positions."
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


@oversampled_folds.error(
    "You combine the fold's training positions with an array of another length. `y` has a label "
    "for every row, and `y[train]` has one for each training row."
)
def lengths_differ(error: str) -> bool:
    return "could not be broadcast" in error or "boolean index did not match" in error


# ---------------------------------------------------------------------------------------------
q_safe_before_split = Question(
    "q_safe_before_split",
    section="Target encoding first",
    explanations=dict(
        a="The logarithm of one income depends on no other row. Nothing is learned, so nothing "
        "can leak.",
        b="The median is learned from the rows, held-out ones included. The harm is usually "
        "small, as with scaling, but it belongs inside the fold.",
        c="That is feature selection, and it reads the held-out labels. It is the leak that "
        "found skill in pure noise.",
        d="A cap fixed in advance would be safe. A percentile is learned from the column, so the "
        "held-out rows help to decide what happens to the training rows.",
    ),
)

# ---------------------------------------------------------------------------------------------
tampering_effect = Exercise(
    "tampering_effect",
    section="Two tests for your own code",
    returns=shapes.number,
    hints=[
        "Make copies of `X` and `y`, and change only the rows `val_idx` of the copies.",
        "`1 - label` flips a label. Call `prepare` twice with the same `train_idx`, subtract one "
        "result from the other, and take `np.abs` before the maximum.",
    ],
)


class Preparation:
    """A `prepare` function that feedback can show by what it does."""

    def __init__(self, description: str, function: Answer) -> None:
        self.description, self.function = description, function

    def __call__(self, X: Array, y: Array, train_idx: Array) -> Array:
        return self.function(np.asarray(X), np.asarray(y), train_idx)

    def __repr__(self) -> str:
        return f"<returns {self.description}>"


@tampering_effect.probe()
def with_calls_noted(
    answer: Answer, prepare: Any, X: Array, y: Array, train_idx: Array, val_idx: Array
) -> Facts:
    calls, asked_for = [], []

    def noted(X: Array, y: Array, train_idx: Array) -> Array:
        calls.append([np.array(X), np.array(y)])
        asked_for.append(np.array(train_idx))
        return prepare(X, y, train_idx)

    return dict(result=answer(noted, X, y, train_idx, val_idx), calls=calls, asked_for=asked_for)


@tampering_effect.cases("Honest and leaky preparations", points=2)
def preparations(rng: Rng) -> Cases:
    leaky = Preparation("X[train_idx] - X.mean(axis=0)", lambda X, y, t: X[t] - X.mean(axis=0))
    X, y = floats([1], [2], [4], [9]), np.array([0, 1, 1, 0])
    yield dict(prepare=leaky, X=X, y=y, train_idx=np.arange(3), val_idx=np.array([3]))
    for prepare in (
        Preparation("X[train_idx] * y.mean()", lambda X, y, t: X[t] * y.mean()),
        Preparation("X[train_idx] * (1 - y.mean())", lambda X, y, t: X[t] * (1 - y.mean())),
        Preparation("X[train_idx] / X.max(axis=0)", lambda X, y, t: X[t] / X.max(axis=0)),
        # Here it is the small entries that move most.
        Preparation("X[train_idx].clip(X.mean())", lambda X, y, t: X[t].clip(X.mean())),
        Preparation("X[train_idx] - X[train_idx].min()", lambda X, y, t: X[t] - X[t].min()),
        Preparation("X[train_idx] * y[train_idx].mean()", lambda X, y, t: X[t] * y[t].mean()),
    ):
        # One row is in neither part, and a botched flip moves the mean label by another amount.
        order, y = rng.permutation(12), np.zeros(12, dtype=int)
        y[order[[0, 1, 6]]] = 1
        X = rng.uniform(1, 50, size=(12, 2)).round(1)
        X[order[0]] = 1, 50
        yield dict(prepare=prepare, X=X, y=y, train_idx=order[:6], val_idx=order[6:11])


def _changes(prepare: Any, X: Array, y: Array, train_idx: Array, val_idx: Array) -> Array:
    held_out = np.isin(np.arange(len(y)), val_idx)
    after = prepare(X + 100 * held_out[:, np.newaxis], y ^ held_out, train_idx)
    return after - prepare(X, y, train_idx)


SIGNED = (
    "You take the largest signed difference, so a change in the other direction is missed. Take "
    "`np.abs` of the differences first, and then the maximum."
)


@tampering_effect.mistake(SIGNED)
def largest_rise(*case: Any) -> float:
    return _changes(*case).max()


@tampering_effect.mistake(SIGNED)
def largest_fall(*case: Any) -> float:
    return (-_changes(*case)).max()


@tampering_effect.mistake(
    "You average the differences, which hides a leak in one column among many. Return the largest."
)
def mean_change(*case: Any) -> float:
    return np.abs(_changes(*case)).mean()


@tampering_effect.mistake("You add up the differences. Return the largest one.")
def total_change(*case: Any) -> float:
    return np.abs(_changes(*case)).sum()


@tampering_effect.symptom(
    "`prepare` never gets two different versions of the data, so no leak can show. Change real "
    "copies, made with `.copy()`, and pass the originals in one call and the copies in the other."
)
def nothing_to_compare(calls: Any) -> bool:
    return all(same(call, calls[0]) for call in calls)


@tampering_effect.symptom(
    "You hand `prepare` only some of the rows. It needs the whole table, or it has no held-out "
    "rows to leak from."
)
def part_of_the_table(calls: Any, X: Array) -> bool:
    return any(len(rows) != len(X) for rows, _ in calls)


@tampering_effect.symptom(
    "You ask `prepare` for other rows than `train_idx`. The test is whether the training rows "
    "move, so pass the same `train_idx` in both calls."
)
def other_rows_prepared(asked_for: Any, train_idx: Array) -> bool:
    return any(not same(rows, train_idx) for rows in asked_for)


@tampering_effect.symptom(
    "You change rows that are not in `val_idx`, so a difference no longer proves that the held-out "
    "rows leak. Tamper only with the rows `val_idx`, in `X` and in `y`."
)
def other_rows_tampered(calls: Any, X: Array, y: Array, val_idx: Array) -> bool:
    others = np.setdiff1d(np.arange(len(y)), val_idx)
    return any(
        not same(np.array(given)[others], original[others])
        for call in calls
        for given, original in zip(call, (X, y))
    )


@tampering_effect.symptom(
    "`prepare` never gets the held-out rows of `X` with 100 added to every value. Add it in a "
    "copy, as in `copy[val_idx] += 100`, and pass that copy."
)
def values_not_raised(calls: Any, X: Array, val_idx: Array) -> bool:
    return not any(same(np.array(rows)[val_idx], X[val_idx] + 100) for rows, _ in calls)


@tampering_effect.symptom(
    "`prepare` never gets the held-out labels flipped, so a leak through the labels, the most "
    "harmful kind, can be missed. `1 - label` swaps 0 and 1."
)
def labels_not_flipped(calls: Any, y: Array, val_idx: Array) -> bool:
    return not any(same(np.array(labels)[val_idx], 1 - y[val_idx]) for _, labels in calls)


@tampering_effect.symptom(
    "The tampering is right, so the slip is in the comparison. Subtract the two results entry by "
    "entry, take `np.abs`, and only then the maximum of the whole table."
)
def wrong_comparison(yours: float, expected: float, calls: Any, X: Array, y: Array) -> bool:
    rounded = any(same(yours, round(expected, digits)) for digits in range(1, 6))
    return not rounded and any(same(call, [X, y]) for call in calls)


@tampering_effect.error(
    "`prepare` takes three arguments: the whole of `X`, the whole of `y`, and `train_idx`."
)
def prepare_miscalled(error: str, line: str) -> bool:
    return "prepare(" in line and ("positional argument" in error or "out of bounds" in error)


@tampering_effect.error(
    "Python's own `max` tries to compare whole rows. Use `np.max`, which looks at every entry."
)
def builtin_max(error: str, line: str) -> bool:
    return "truth value" in error and "max(" in line


# ---------------------------------------------------------------------------------------------
q_shuffle_test_misses = Question(
    "q_shuffle_test_misses",
    section="Two tests for your own code",
    explanations=dict(
        a="The selection would find columns that happen to agree with the shuffled labels, and "
        "the score would stay high. The table in this section shows it.",
        b="A scaler never reads the labels, so it cannot help a model to predict shuffled ones. "
        "It takes tampering with the held-out rows to find this leak.",
        c="The copies are made after the shuffle, so they share a label. The forest would still "
        "recognise them, and the score would stay high.",
        d="The test catches leaks that carry held-out labels into training. Does every step that "
        "learns from the rows read their labels?",
    ),
)
