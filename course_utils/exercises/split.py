"""Chapter 1: Split."""

import math
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes

Pair = tuple[float, float]
UNSEEN = "Rows the model has never seen"
INSIDE = "Inside a split"
BASELINE = "A score needs a baseline"
# Chance is blamed or excused only where there are this many ways to choose the rows.
BEYOND_LUCK = 10**12


class ThreeNeighbours(ClassifierMixin, BaseEstimator):
    """The three nearest training rows vote, so its predictions give away which rows it saw."""

    # The rows of each fit and of a prediction by it. On the class, so that copies write to it too.
    uses: list[tuple[set[float], set[float]]] | None = None

    def fit(self, X: Any, y: Any) -> "ThreeNeighbours":
        if len(X) != len(y):
            raise ValueError(f"Found inconsistent numbers of samples: {[len(X), len(y)]}")
        if np.ndim(X) != 2 or np.ndim(y) != 1:
            raise ValueError("Expected a 2D array of features, then a 1D array of labels")
        self.rows_ = np.array(X, dtype=float)
        self.classes_, self.codes_ = np.unique(y, return_inverse=True)
        return self

    def predict(self, X: Any) -> Array:
        if not hasattr(self, "rows_"):
            raise NotFittedError("This model is not fitted yet.")
        if np.ndim(X) != 2:
            raise ValueError("Expected a 2D array of features")
        if self.uses is not None:
            self.uses.append((set(self.rows_[:, 0].tolist()), set(np.asarray(X)[:, 0].tolist())))
        distances = np.square(np.asarray(X)[:, np.newaxis] - self.rows_).sum(axis=2)
        nearest = np.argsort(distances, axis=1, kind="stable")[:, :3]
        return self.classes_[(self.codes_[nearest].mean(axis=1) > 0.5).astype(int)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        if len(X) != len(y):
            raise ValueError(f"Found inconsistent numbers of samples: {[len(X), len(y)]}")
        return float(np.mean(self.predict(X) == np.ravel(y)))


def mixed(rng: Rng, counts: list[int], labels: Any = (0, 1)) -> Array:
    """Each label as many times as its count, shuffled."""
    return rng.permutation(np.repeat(labels, counts))


def features_for(rng: Rng, y: Array) -> Array:
    """Two columns that say a little about the label."""
    return rng.normal(size=(len(y), 2)) + 0.5 * y[:, np.newaxis]


def any_seed(rng: Rng) -> int:
    return int(rng.randint(1, 1000))


# ---------------------------------------------------------------------------------------------
train_and_test_accuracy = Exercise(
    "train_and_test_accuracy",
    section=UNSEEN,
    returns=shapes.several(train_accuracy=shapes.number, test_accuracy=shapes.number),
    hints=[
        "When the test score is computed, which rows has the model just learned from?",
        "`fit` learns and `score` measures. You need one call to the first and two to the second.",
    ],
)


@train_and_test_accuracy.cases("Training rows and new rows")
def old_and_new_rows(rng: Rng) -> Cases:
    yield dict(
        model=ThreeNeighbours(),
        X_train=np.array([[0], [10], [21], [50], [62], [75]]),
        X_test=np.array([[3], [4], [6], [70]]),
        y_train=np.array([0, 0, 1, 1, 1, 1]),
        y_test=np.array([1, 1, 1, 1]),
    )
    for train_counts, test_counts in ([13, 8], [6, 5]), ([12, 19], [9, 8]), ([30, 23], [13, 16]):
        y_train, y_test = mixed(rng, train_counts), mixed(rng, test_counts)
        yield dict(
            model=ThreeNeighbours(),
            X_train=features_for(rng, y_train),
            X_test=features_for(rng, y_test),
            y_train=y_train,
            y_test=y_test,
        )


@train_and_test_accuracy.mistake(
    "The model is still fitted a second time, on the test rows. That replaces what it learned, "
    "and it is then marked on answers it has just been shown. Fit on the training rows only."
)
def refitted_on_test(model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> Pair:
    first = model.fit(X_train, y_train).score(X_train, y_train)
    return first, model.fit(X_test, y_test).score(X_test, y_test)


@train_and_test_accuracy.mistake(
    "The model you measure has learned from the test rows, and not from the training rows. Only "
    "`X_train` and `y_train` may go into `fit`."
)
def fitted_on_test(model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> Pair:
    model.fit(X_test, y_test)
    return model.score(X_train, y_train), model.score(X_test, y_test)


@train_and_test_accuracy.symptom(
    "The model learns from the training and test rows together, so the test rows are not new to "
    "it and their score is too hopeful. Fit on the training rows only."
)
def fitted_on_both(yours: Any, X_train: Array, X_test: Array, y_train: Any, y_test: Any) -> bool:
    leaky = ThreeNeighbours().fit(np.vstack([X_train, X_test]), np.append(y_train, y_test))
    return same(yours.test_accuracy, leaky.score(X_test, y_test))


@train_and_test_accuracy.symptom(
    "Both numbers are the accuracy on the training rows, which measures memory. The second has to "
    "come from `X_test` and `y_test`."
)
def training_score_twice(yours: Any, expected: Any) -> bool:
    return same(yours, [expected.train_accuracy] * 2)


@train_and_test_accuracy.symptom(
    "Both numbers are the accuracy on the test rows. The first has to come from the training "
    "rows: the gap between the two is what shows overfitting."
)
def new_rows_scored_twice(yours: Any, expected: Any) -> bool:
    return same(yours, [expected.test_accuracy] * 2)


@train_and_test_accuracy.symptom(
    "An accuracy is 1 because predictions are compared with themselves, or because 1 is assumed. "
    "Compare the predictions with the true labels. Not every model is perfect on its training rows."
)
def perfect_by_construction(yours: Any, expected: Any) -> bool:
    return all(same(mine, 1) or same(mine, right) for mine, right in zip(yours, expected))


@train_and_test_accuracy.symptom(
    "These are the shares of rows labelled wrongly. Accuracy is the share labelled correctly."
)
def error_rates(yours: Any, expected: Any) -> bool:
    return same(yours, 1 - np.array(expected))


@train_and_test_accuracy.symptom(
    "These are counts of correct rows. Divide each by the number of rows in its own part."
)
def correct_counts(yours: Any, expected: Any, y_train: Array, y_test: Array) -> bool:
    return same(yours, np.multiply(expected, [len(y_train), len(y_test)]))


@train_and_test_accuracy.symptom(
    "The test accuracy is right, but the first number is not that same model's accuracy on the "
    "training rows. Fit once, on the training rows, and score that one fit on both parts."
)
def training_accuracy_off(yours: Any, expected: Any) -> bool:
    return same(yours.test_accuracy, expected.test_accuracy)


@train_and_test_accuracy.symptom(
    "The training accuracy is right, but the second number is not that same model's accuracy on "
    "the test rows. Score it on all of `X_test` and `y_test`, with no further fit."
)
def new_rows_accuracy_off(yours: Any, expected: Any) -> bool:
    return same(yours.train_accuracy, expected.train_accuracy)


def never_fitted(error: str) -> bool:
    return error.startswith("NotFittedError")


def parts_mixed_up(error: str) -> bool:
    return "inconsistent numbers of samples" in error or "Expected a 2D array" in error


NEVER_FITTED = "The model is asked to predict before it has learned. Fit it on the training rows."
MIXED_UP = (
    "The model is given arrays that do not belong together. `fit` and `score` both take the "
    "features of some rows, then the true labels of those same rows."
)
train_and_test_accuracy.error(NEVER_FITTED)(never_fitted)
train_and_test_accuracy.error(MIXED_UP)(parts_mixed_up)

# ---------------------------------------------------------------------------------------------
share_caught = Exercise(
    "share_caught",
    section="Which class is 1?",
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    hints=[
        "Only the rows whose true label is `label` matter. Pick those out first.",
        "`y_pred[y_true == label]` holds the predictions for those rows. What share of them "
        "equal `label`?",
    ],
)


def predictions(rng: Rng, labels: list[Any], label: Any) -> dict[str, Any]:
    """Every pair of true and predicted label occurs, each a different number of times."""
    k = len(labels)
    pairs = mixed(rng, list(rng.permutation(k * k) * 2 + rng.randint(1, 6)), np.arange(k * k))
    names = np.array(labels)
    return dict(y_true=names[pairs // k], y_pred=names[pairs % k], label=label)


@share_caught.cases("Labels 0 and 1")
def zero_and_one(rng: Rng) -> Cases:
    y_true, y_pred = np.array([0, 0, 0, 0, 1, 1, 1]), np.array([0, 0, 0, 1, 1, 0, 0])
    for label in 0, 1:
        yield dict(y_true=y_true, y_pred=y_pred, label=label)
    for label in 0, 1, 1:
        yield predictions(rng, [0, 1], label)


@share_caught.cases("Other labels, and a class that is never predicted")
def other_labels(rng: Rng) -> Cases:
    yield dict(y_true=np.array(["ill", "well"]), y_pred=np.array(["well", "well"]), label="ill")
    yield predictions(rng, ["benign", "malignant"], "malignant")
    yield predictions(rng, [1, 2], 2)
    yield predictions(rng, [0, 1, 2], 1)
    yield predictions(rng, ["cat", "dog", "owl"], "owl")


def _hits(y_true: Array, y_pred: Array, label: Any) -> int:
    return int(np.sum((y_true == label) & (y_pred == label)))


@share_caught.mistake(
    "You always report on class 1, whatever `label` is. That is the trap in the lesson: class 1 "
    "need not be the one that you are looking for."
)
def always_class_one(y_true: Array, y_pred: Array, label: Any) -> float:
    return _hits(y_true, y_pred, 1) / np.sum(y_true == 1)


@share_caught.mistake(
    "You always report on class 0, whatever `label` is. That suits one data set. Let `label` say "
    "which class is wanted."
)
def always_class_zero(y_true: Array, y_pred: Array, label: Any) -> float:
    return _hits(y_true, y_pred, 0) / np.sum(y_true == 0)


@share_caught.mistake(
    "You report on the rows that are not of class `label`. Keep those where `y_true == label`."
)
def the_other_class(y_true: Array, y_pred: Array, label: Any) -> float:
    return np.mean(y_pred[y_true != label] != label)


@share_caught.mistake(
    "This is the accuracy over all rows. A model can have a high accuracy and miss a whole "
    "class, so keep only the rows whose true label is `label`."
)
def overall_accuracy(y_true: Array, y_pred: Array, label: Any) -> float:
    return np.mean(y_true == y_pred)


@share_caught.mistake(
    "You divide by the rows predicted as `label`, so the rows that the model missed never count "
    "against it. Divide by the rows whose true label is `label`."
)
def among_predicted(y_true: Array, y_pred: Array, label: Any) -> float:
    return np.mean(y_true[y_pred == label] == label)


@share_caught.mistake(
    "You count every prediction of `label`, right or wrong. A row is caught only when its true "
    "label and its prediction are both `label`."
)
def false_alarms_counted(y_true: Array, y_pred: Array, label: Any) -> float:
    return np.sum(y_pred == label) / np.sum(y_true == label)


@share_caught.mistake(
    "You count the correct rows of every class, then divide by the size of one. Count only those "
    "whose true label is `label`."
)
def every_class_counted(y_true: Array, y_pred: Array, label: Any) -> float:
    return np.sum(y_pred == y_true) / np.sum(y_true == label)


@share_caught.mistake(
    "You pick the right rows, then measure how many are predicted as 1. Compare their "
    "predictions with `label`, which need not be 1."
)
def predicted_as_one(y_true: Array, y_pred: Array, label: Any) -> float:
    return np.mean(y_pred[y_true == label] == 1)


@share_caught.symptom(
    "This is the share of all rows that have the label, in one of the two arrays. To see which "
    "rows were caught, you have to use both arrays together."
)
def share_with_label(yours: float, y_true: Array, y_pred: Array, label: Any) -> bool:
    return any(same(yours, np.mean(labels == label)) for labels in (y_true, y_pred))


@share_caught.symptom(
    "You count the rows caught, but divide by all the rows, so a rare class could never score "
    "well. Divide by the number whose true label is `label`."
)
def among_all_rows(yours: float, expected: float, y_true: Array, label: Any) -> bool:
    return same(yours, expected * np.mean(y_true == label))


@share_caught.symptom("This is the number caught. Divide it by the number of rows in that class.")
def number_caught(yours: float, expected: float, y_true: Array, label: Any) -> bool:
    return same(yours, expected * np.sum(y_true == label))


@share_caught.symptom("This is the share of the class that is missed. Return the share caught.")
def share_missed(yours: float, expected: float) -> bool:
    return same(yours, 1 - expected)


@share_caught.symptom(
    "You count the rows caught, but divide by the wrong number. It has to be exactly the rows "
    "whose true label is `label`: those caught and those missed, and nothing more."
)
def wrong_divisor(yours: float, expected: float, y_true: Array, y_pred: Array, label: Any) -> bool:
    size = np.sum(y_true == label)
    caught, either = expected * size, np.sum((y_true == label) | (y_pred == label))
    divisors = size - 1, size + 1, size - caught, len(y_true) - size, either
    return caught > 0 and any(same(yours * divisor, caught) for divisor in divisors)


@share_caught.symptom(
    "Your result is 0 or 1 where only some of the class is caught, so it is not a share of all "
    "its rows. Look for a `return` inside the loop, a count that starts again, or `//` for `/`."
)
def all_or_none_caught(yours: float, expected: float) -> bool:
    return yours in (0, 1) and 0 < expected < 1


def failed_lookup(error: str) -> bool:
    return error.startswith(("KeyError", "IndexError"))


@share_caught.error(
    "Here `label` is never predicted, so a table of the predictions has no entry for it. A model "
    "that misses a whole class has caught a share of 0."
)
def never_predicted(error: str, y_pred: Array, label: Any) -> bool:
    return failed_lookup(error) and label not in y_pred and repr(label) in error


@share_caught.error(
    "`and`, `or` and `if` need one True or False, and here they get a whole array. Join two "
    "comparisons with `&`, each in its own brackets: `(a == b) & (c == d)`."
)
def and_on_arrays(error: str) -> bool:
    return "truth value of an array" in error


# ---------------------------------------------------------------------------------------------
q_steadier_score = Question(
    "q_steadier_score",
    section="How many rows to put aside",
    explanations=dict(
        a="A score is an average over the test rows, and knows nothing of the rows left out. "
        "Work out how many rows each average is taken over.",
        b="It is an average over 10,000 rows against 180, so the luck of single rows cancels out "
        "far better. The share does not come into it.",
        c="Nine right out of ten and 9,000 out of 10,000 are both 0.90. Would you bet as much on "
        "one as on the other?",
        d="Keeping the rows out of training makes a score fair, but not exact. Another draw has "
        "other easy and hard rows in it.",
    ),
)

# ---------------------------------------------------------------------------------------------
NOT_REPEATABLE = (
    "Two calls with the same seed give different results, so nobody could repeat your split. Every "
    "random step has to start from `seed`, inside the function: pass it as `random_state`, or "
    "make `rng = np.random.default_rng(seed)` and shuffle with that `rng`."
)
ZERO_AS_NO_SEED = (
    "With seed 0, two calls give different results. Python treats 0 as false, so a test such as "
    "`if seed:` skips it. 0 is a seed like any other."
)
SEED_IGNORED = (
    "Another seed gives the very same test rows, so `seed` is not what decides the split. Pass it "
    "to the shuffle, and do not use a fixed number."
)
SWAPPED = (
    "The training part has the size that the test part should have. `test_size` is the share "
    "for testing, and the training part is returned first."
)


def in_given_order(value: Any) -> Array:
    shapes.positions(value)
    return np.array(value, dtype=int)


def evenly_spaced(chosen: Array, n: int) -> bool:
    """Whether rows out of `n` form a block or a regular pattern that chance cannot explain."""
    parts = np.sort(chosen), np.setdiff1d(np.arange(n), chosen)
    regular = any(len(set(np.diff(part).tolist())) == 1 for part in parts)
    return regular and math.comb(n, len(chosen)) > BEYOND_LUCK


two_parts = shapes.several(train_idx=in_given_order, test_idx=in_given_order)
split_indices = Exercise(
    "split_indices",
    section=INSIDE,
    returns=two_parts,
    by_hand=["sklearn.model_selection"],
    compare=False,
    hints=[
        "Think of a pack of cards numbered 0 to `n - 1`. Shuffle it once, then cut it once.",
        "Make a generator from `seed` inside the function. Its `permutation(n)` gives the "
        "positions in a random order.",
        "Work out the number of test rows with `math.ceil`. Slice the shuffled positions at that "
        "number: one side is for testing and the other for training.",
    ],
)


@split_indices.probe(again=two_parts, other=two_parts)
def three_index_splits(answer: Any, n: int, test_size: float, seed: int) -> Facts:
    return dict(
        result=answer(n, test_size, seed),
        other=answer(n, test_size, seed + 1),
        again=answer(n, test_size, seed),
    )


@split_indices.cases("A whole number of test rows")
def whole_rows(rng: Rng) -> Cases:
    # Eighths are exact in binary, so no right way to round can be upset by floating point.
    yield dict(n=8, test_size=0.25, seed=any_seed(rng))
    for eighths, test_size in (9, 0.25), (12, 0.625), (16, 0.125), (20, 0.25):
        yield dict(n=8 * int(eighths + rng.randint(3)), test_size=test_size, seed=any_seed(rng))
    yield dict(n=80, test_size=0.25, seed=0)


@split_indices.cases("A share that has to be rounded")
def part_rows(rng: Rng) -> Cases:
    for n, test_size in (5, 0.25), (10, 0.25), (7, 0.4), (3, 0.01), (9, 0.8), (101, 0.2):
        yield dict(n=n, test_size=test_size, seed=any_seed(rng))
    yield dict(n=10 * int(rng.randint(8, 15)) + 1, test_size=0.3, seed=any_seed(rng))


@split_indices.fault(
    "Some positions are not rows of the data. With `n` rows, positions run from 0 to `n - 1`."
)
def no_such_row(yours: Any, n: int) -> bool:
    return any(np.any((part < 0) | (part >= n)) for part in yours)


@split_indices.fault(
    "A position appears twice in one part. `integers`, `randint` and, by default, `choice` can "
    "all draw the same row again. Shuffle the positions, so that each is used once."
)
def drawn_twice(yours: Any) -> bool:
    return any(len(set(part.tolist())) < len(part) for part in yours)


@split_indices.fault(
    "Some rows are in both parts, so the model would be tested on rows it has learned. Shuffle "
    "once, and let one part begin exactly where the other ends."
)
def in_both_parts(yours: Any) -> bool:
    return bool(set(yours.train_idx.tolist()) & set(yours.test_idx.tolist()))


@split_indices.fault(
    "Some rows are in neither part. Start from all `n` positions, and give training every one "
    "that is not a test row. Rounding both sizes, or a `+ 1` in a slice, can lose a row."
)
def in_neither_part(yours: Any, n: int) -> bool:
    return len(yours.train_idx) + len(yours.test_idx) < n


@split_indices.fault(
    "The number of test rows changes with the seed, as if you tossed a coin for each row. Fix "
    "the number first. Chance decides only which rows they are."
)
def size_by_chance(yours: Any, other: Any) -> bool:
    return len(yours.test_idx) != len(other.test_idx)


@split_indices.fault(SWAPPED)
def parts_swapped(yours: Any, n: int, test_size: float) -> bool:
    wanted = math.ceil(n * test_size)
    return n > 20 and len(yours.train_idx) == wanted != len(yours.test_idx)


@split_indices.fault(
    "The test part has the wrong size. `test_size` is a share, such as 0.25 for a quarter, and it "
    "varies from call to call. You need `n * test_size` rows, rounded up."
)
def wrong_number_of_rows(yours: Any, n: int, test_size: float) -> bool:
    return abs(len(yours.test_idx) - math.ceil(n * test_size)) > 1


@split_indices.fault(
    "The test part is one row short, because its size was not rounded up. `int`, `//` and `round` "
    "can all go down, and can leave a small data set with no test rows. Use `math.ceil`."
)
def rounded_down(yours: Any, n: int, test_size: float) -> bool:
    return len(yours.test_idx) < n * test_size and n * test_size % 1 != 0


@split_indices.fault(
    "The test part is one row short, though there is nothing to round here. Check for a `- 1` or "
    "`+ 1` where you cut: the slice `[:k]` already has exactly `k` items."
)
def one_row_short(yours: Any, n: int, test_size: float) -> bool:
    return len(yours.test_idx) < n * test_size


@split_indices.fault(
    "The test part has one row too many. Rounding up is not the same as adding 1: `math.ceil` "
    "leaves a whole number as it is, and the slice `[:k]` has exactly `k` items."
)
def one_row_over(yours: Any, n: int, test_size: float) -> bool:
    return len(yours.test_idx) > math.ceil(n * test_size)


@split_indices.fault(
    "The test rows are a block or a regular pattern, so any order in the file carries over into "
    "the split. Shuffle all the positions before you cut. `permutation` returns a shuffled copy, "
    "which you have to keep."
)
def not_shuffled(yours: Any, n: int) -> bool:
    return evenly_spaced(yours.test_idx, n)


@split_indices.fault(NOT_REPEATABLE)
def not_repeatable(yours: Any, again: Any, seed: int) -> bool:
    return seed != 0 and not all(map(np.array_equal, yours, again))


@split_indices.fault(ZERO_AS_NO_SEED)
def zero_as_no_seed(yours: Any, again: Any) -> bool:
    return not all(map(np.array_equal, yours, again))


@split_indices.fault(SEED_IGNORED)
def seed_ignored(yours: Any, other: Any, n: int) -> bool:
    unmoved = set(yours.test_idx.tolist()) == set(other.test_idx.tolist())
    return unmoved and math.comb(n, len(yours.test_idx)) > BEYOND_LUCK


def float_for_count(error: str) -> bool:
    return error.startswith("TypeError") and any(
        text in error
        for text in (
            "slice indices must be integers",
            "float' object cannot be interpreted as an integer",
            "float64' object cannot be interpreted as an integer",
            "non-int of type",
            "expected a sequence of integers or a single integer",
        )
    )


def shuffle_returns_none(error: str) -> bool:
    return "NoneType" in error and "TypeError" in error


FLOAT_FOR_COUNT = (
    "A number of rows has to be an `int`. Multiplying by `test_size` gives a float, and so does "
    "`np.ceil`. `math.ceil` returns an `int`."
)
SHUFFLE_RETURNS_NONE = (
    "You use a value that is `None`. The usual cause is `shuffle`, which rearranges its argument "
    "in place and returns nothing. `permutation` returns a shuffled copy."
)
split_indices.error(FLOAT_FOR_COUNT)(float_for_count)
split_indices.error(SHUFFLE_RETURNS_NONE)(shuffle_returns_none)


@split_indices.error("A `range` cannot be rearranged. Make a list of it, or use `np.arange`.")
def range_shuffled(error: str) -> bool:
    return "'range' object does not support item assignment" in error


# ---------------------------------------------------------------------------------------------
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
    "test rows should have the same mix as `y`, so take the same share of each class."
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
    "same share of each class."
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
)
def equal_rows_merged(of_twins: Any, y: Array) -> bool:
    return any(len(parts.X_train) + len(parts.X_test) != len(y) for parts in of_twins)


stratified_split.error(FLOAT_FOR_COUNT)(float_for_count)
stratified_split.error(SHUFFLE_RETURNS_NONE)(shuffle_returns_none)


@stratified_split.error(
    "`train_test_split` takes every unnamed argument for one more array to split, and `stratify` "
    "wants the labels themselves rather than `True`. Name each option, as in `test_size=test_size`."
)
def option_misread(error: str) -> bool:
    signs = "'stratify' parameter", "array-like, got <class", "at least 1 dimension", "Singleton"
    return any(sign in error for sign in signs)


@stratified_split.error(
    "What you gave to `stratify` has values that occur only once, as the rows of `X` do. Give it "
    "the labels: it is their mix that you want to keep."
)
def stratified_on_features(error: str) -> bool:
    return "least populated class" in error


@stratified_split.error(
    "A stratified split has to shuffle, so it cannot be used with `shuffle=False`. The seed is "
    "what makes it repeatable."
)
def stratified_without_shuffle(error: str) -> bool:
    return "not implemented for shuffle=False" in error


def pandas_on_arrays(error: str) -> bool:
    names = "iloc", "loc", "index", "values", "value_counts", "mode", "sample", "groupby", "count"
    return any(f"'numpy.ndarray' object has no attribute '{name}'" in error for name in names)


PANDAS_ON_ARRAYS = (
    "The data arrives as NumPy arrays, which lack the methods of pandas and of lists. Index an "
    "array directly, as in `y[positions]`, or convert it first."
)
stratified_split.error(PANDAS_ON_ARRAYS)(pandas_on_arrays)

# ---------------------------------------------------------------------------------------------
q_factory_test_set = Question(
    "q_factory_test_set",
    section="The same kind of input",
    explanations=dict(
        a="Most of that test set would be catalogue photos, which the model will never meet at "
        "work. Many of the rest would have a mirrored twin in training.",
        b="That measures how well the model reads catalogues. Their lighting, angles and defects "
        "are not those of the production line.",
        c="These are the right kind of photo, but the model would have learned a near twin of "
        "each. The score would partly measure memory.",
        d="The test photos are like those of real use, and nothing made from them reaches "
        "training. The other photos, their copies and the catalogues can all be learned from.",
    ),
)

# ---------------------------------------------------------------------------------------------
majority_accuracy = Exercise(
    "majority_accuracy",
    section=BASELINE,
    returns=shapes.number,
    by_hand=["sklearn.dummy.DummyClassifier"],
    hints=[
        "There are two steps. Find the most common training label, then see how often that one "
        "guess is right on the test labels.",
        "`np.unique(y_train, return_counts=True)` gives the labels and how often each occurs. "
        "`argmax` gives the position of the largest count.",
    ],
)


def label_sets(rng: Rng, labels: list[Any], train: list[int], test: list[int]) -> dict[str, Array]:
    more = rng.randint(4)  # the same for every class, so that their ranking holds
    return dict(
        y_train=mixed(rng, [count + more for count in train], labels),
        y_test=mixed(rng, [count + more for count in test], labels),
    )


@majority_accuracy.cases("Labels 0 and 1")
def two_labels(rng: Rng) -> Cases:
    yield dict(y_train=np.array([1, 0, 0]), y_test=np.array([1, 1, 0, 1, 1]))
    yield dict(y_train=np.array([0, 1, 1, 1, 0]), y_test=np.array([1, 0, 1]))
    for train, test in ([19, 6], [8, 3]), ([4, 27], [9, 4]), ([10, 13], [15, 2]):
        yield label_sets(rng, [0, 1], train, test)


@majority_accuracy.cases("Any labels")
def any_labels(rng: Rng) -> Cases:
    yield dict(y_train=np.array([5, 5, 2]), y_test=np.array([2, 5, 5, 5]))
    yield label_sets(rng, [0, 1, 2], [5, 4, 7], [2, 6, 3])
    yield label_sets(rng, [-1, 1], [9, 4], [5, 2])
    yield label_sets(rng, ["benign", "malignant"], [12, 7], [4, 3])
    yield label_sets(rng, ["cat", "dog", "owl"], [5, 8, 6], [1, 4, 6])
    yield dict(y_train=np.array(["a", "b", "a"]), y_test=np.array(["b", "b"]))


def _commonest(y: Array) -> Any:
    labels, counts = np.unique(y, return_counts=True)
    return labels[counts.argmax()]


@majority_accuracy.mistake(
    "You choose the most common label of the test rows. That is a look at the answers, which no "
    "real model gets. Choose the label from `y_train`, even if it then does badly."
)
def majority_of_test(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == _commonest(y_test))


@majority_accuracy.mistake(
    "You count the training and test labels together, so the test rows help to choose the guess. "
    "That is leakage. Count `y_train` only."
)
def majority_of_both(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == _commonest(np.append(y_train, y_test)))


@majority_accuracy.mistake(
    "This is the baseline's accuracy on the training rows. To compare it with a model's test "
    "score, measure it on the same test rows."
)
def baseline_on_training(y_train: Array, y_test: Array) -> float:
    return np.mean(y_train == _commonest(y_train))


@majority_accuracy.mistake(
    "You always guess 0, or the lowest label. Which class is the most common differs between "
    "data sets, so count the training labels."
)
def guesses_lowest(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == min(y_train))


@majority_accuracy.mistake(
    "You always guess 1, or the highest label. `max` of the labels gives the largest one, not "
    "the most common. Count how often each occurs."
)
def guesses_highest(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == max(y_train))


@majority_accuracy.mistake(
    "You guess the label of the first training row. A dict or a `Counter` keeps labels in the "
    "order it met them, so pick the one with the largest count."
)
def guesses_first(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == y_train[0])


@majority_accuracy.mistake(
    "You take the position of the largest count for the label. They agree only when the labels "
    "are 0, 1, 2 and so on. Use that position to look up the label."
)
def position_for_label(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == np.unique(y_train, return_counts=True)[1].argmax())


@majority_accuracy.mistake("You return the most common label. Return its accuracy on `y_test`.")
def label_for_accuracy(y_train: Array, y_test: Array) -> Any:
    return _commonest(y_train)


ABSENT = (
    "Here the most common training label is not among the test labels, so the baseline scores 0. "
    "Counts made from `y_test` have no entry for it. Compare `y_test` with the label itself."
)


@majority_accuracy.symptom(ABSENT)
def absent_label_scored(expected: float) -> bool:
    return expected == 0


@majority_accuracy.symptom(
    "This is the share of test rows that the baseline gets wrong. Either your guess is not the "
    "most common training label, or you count the rows that differ from it."
)
def baseline_errors(yours: float, expected: float) -> bool:
    return same(yours, 1 - expected)


@majority_accuracy.symptom(
    "You count the right test rows, but do not divide by the number of test rows."
)
def baseline_hits(yours: float, expected: float, y_train: Array, y_test: Array) -> bool:
    divisors = 1, len(y_train), len(y_train) + len(y_test)
    return any(same(yours, expected * len(y_test) / divisor) for divisor in divisors)


@majority_accuracy.symptom(
    "Your way of finding the most common label works for 0 and 1, but not for these labels. A "
    "mean or a median need not be the most common value. Count each label that occurs."
)
def assumes_zero_and_one(y_train: Array, yours: float, y_test: Array) -> bool:
    other_labels = not set(y_train.tolist()) <= {0, 1}
    shares = [0, *(np.mean(y_test == label) for label in set(y_test.tolist()))]
    return other_labels and any(same(yours, share) for share in shares)


@majority_accuracy.symptom(
    "Your result is 0, though some test rows have the most common training label. Check that you "
    "compare them with that label and not with its count, and that you divide with `/`."
)
def nothing_matches(yours: float) -> bool:
    return yours == 0


@majority_accuracy.error(ABSENT)
def absent_label_looked_up(error: str, y_train: Array, y_test: Array) -> bool:
    return failed_lookup(error) and not set(y_train) <= set(y_test)


@majority_accuracy.error(
    "You compare two sequences of different lengths. The guess has to be one label. In pandas, "
    "`mode()` returns a Series, so take its first item."
)
def guess_is_a_sequence(error: str) -> bool:
    signs = "Lengths must match", "could not be broadcast", "identically-labeled"
    return any(sign in error for sign in signs)


@majority_accuracy.error(
    "Your code does arithmetic on the labels, but they can be strings or negative numbers. "
    "`np.unique` with `return_counts=True` counts labels of any kind."
)
def arithmetic_on_labels(error: str, y_train: Array) -> bool:
    if y_train.dtype.kind == "U":
        return any(sign in error for sign in ("dtype", "ufunc", "numpy.str_", "int()", "numeric"))
    return "negative elements" in error


majority_accuracy.error(PANDAS_ON_ARRAYS)(pandas_on_arrays)

# ---------------------------------------------------------------------------------------------
q_best_seed = Question(
    "q_best_seed",
    section="One split is one draw",
    explanations=dict(
        a="The best of 200 draws is the split with the easiest test rows, and future patients "
        "will not be chosen that way. Fix the seed beforehand, or report all the scores.",
        b="Anyone can repeat it, and they will repeat the same luck. Does being repeatable make "
        "it a good forecast for new patients?",
        c="With a 90/10 split, any two seeds share most of their training rows, so the models "
        "are much alike. What else does the seed choose?",
        d="Each call to `fit` starts afresh, so nothing carries over from one split to the next. "
        "Every one of the 200 scores is fair when taken alone.",
    ),
)

# ---------------------------------------------------------------------------------------------
gain_over_baseline = Exercise(
    "gain_over_baseline",
    section="One split is one draw",
    returns=shapes.numbers,
    hints=[
        "Loop with `for train_idx, test_idx in splits`. `X[train_idx]` and `y[train_idx]` are "
        "that split's training rows.",
        "Inside the loop, fit the model and score it on the test rows. Subtract what "
        "`majority_accuracy` gives for the same split, and append the result to a list.",
    ],
)


@gain_over_baseline.cases("Several splits")
def several_splits(rng: Rng) -> Cases:
    splits = [([0, 1, 2, 3, 4], [5, 6, 7]), ([1, 2, 4, 5, 7], [0, 3, 6])]
    yield dict(
        model=ThreeNeighbours(),
        X=np.array([[0], [10], [21], [50], [62], [75], [4], [89]]),
        y=np.array([0, 0, 0, 1, 1, 1, 1, 1]),
        splits=[(np.array(train), np.array(test)) for train, test in splits],
    )
    # The test rows' mix swings, so the majorities of training, test and all rows disagree.
    for counts, tested in ([16, 13], [(8, 2), (2, 7), (5, 4)]), ([21, 25], [(3, 10), (9, 4)]):
        y = mixed(rng, counts)
        parts = []
        for wanted in tested:
            test = np.concatenate(
                [rng.permutation(np.flatnonzero(y == c))[: wanted[c]] for c in (0, 1)]
            )
            parts.append((rng.permutation(np.setdiff1d(np.arange(len(y)), test)), test))
        yield dict(model=ThreeNeighbours(), X=features_for(rng, y), y=y, splits=parts)
    # The model is always wrong where the baseline is always right.
    yield dict(
        model=ThreeNeighbours(),
        X=np.array([[0], [1], [3], [20], [22], [25], [29], [2]]),
        y=np.array([1, 1, 1, 0, 0, 0, 0, 0]),
        splits=[(np.arange(7), np.array([7]))],
    )


@gain_over_baseline.probe()
def watch_the_model(answer: Any, model: Any, X: Array, y: Array, splits: Any) -> Facts:
    wanted = [(set(X[train, 0].tolist()), set(X[test, 0].tolist())) for train, test in splits]
    uses = type(model).uses = []
    try:
        result = answer(model, X, y, splits)
    finally:
        type(model).uses = None  # a record left on the class would travel with it
    return dict(result=result, right_rows=uses == wanted)


def _accuracies(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return np.array([model.fit(X[fit], y[fit]).score(X[on], y[on]) for fit, on in splits])


def _baselines(y: Array, splits: Any) -> Array:
    return np.array([np.mean(y[on] == _commonest(y[fit])) for fit, on in splits])


@gain_over_baseline.mistake(
    "The model is fitted on all of `X`, so it has already seen every split's test rows. Fit it "
    "inside the loop, on that split's training rows.",
    see=UNSEEN,
)
def model_sees_all(model: Any, X: Array, y: Array, splits: Any) -> Array:
    leaky = [(np.arange(len(y)), test) for _, test in splits]
    return _accuracies(model, X, y, leaky) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model is fitted on the test rows that it is then scored on. Fit it on the training rows.",
    see=UNSEEN,
)
def model_sees_test(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, [(test, test) for _, test in splits]) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model is fitted only on the first split's training rows, and some of those are test rows "
    "in later splits. Fit it again for each split."
)
def fitted_once(model: Any, X: Array, y: Array, splits: Any) -> Array:
    leaky = [(splits[0][0], test) for _, test in splits]
    return _accuracies(model, X, y, leaky) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model is scored on its training rows, which measures memory. Score it on the test rows.",
    see=UNSEEN,
)
def scored_on_training(model: Any, X: Array, y: Array, splits: Any) -> Array:
    own = [(train, train) for train, _ in splits]
    return _accuracies(model, X, y, own) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model and the baseline are both scored on the training rows. Measure both on the test "
    "rows.",
    see=UNSEEN,
)
def both_on_training(model: Any, X: Array, y: Array, splits: Any) -> Array:
    own = [(train, train) for train, _ in splits]
    return _accuracies(model, X, y, own) - _baselines(y, own)


@gain_over_baseline.mistake(
    "You learn from the test rows and measure on the training rows. In each pair, `train_idx` "
    "comes first."
)
def pair_reversed(model: Any, X: Array, y: Array, splits: Any) -> Array:
    backwards = [(test, train) for train, test in splits]
    return _accuracies(model, X, y, backwards) - _baselines(y, backwards)


@gain_over_baseline.mistake(
    "The baseline takes its label from the test rows, which is a look at the answers. It has to "
    "learn from the split's training rows, as the model does.",
    see=BASELINE,
)
def baseline_sees_test(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - _baselines(y, [(test, test) for _, test in splits])


@gain_over_baseline.mistake(
    "The baseline takes its label from all of `y`, test rows included. It has to learn from each "
    "split's training rows, as the model does.",
    see=BASELINE,
)
def baseline_sees_all(model: Any, X: Array, y: Array, splits: Any) -> Array:
    leaky = [(np.arange(len(y)), test) for _, test in splits]
    return _accuracies(model, X, y, splits) - _baselines(y, leaky)


@gain_over_baseline.mistake(
    "The baseline is measured on the training rows and the model on the test rows. A fair "
    "comparison measures both on the test rows.",
    see=BASELINE,
)
def baseline_scored_on_training(model: Any, X: Array, y: Array, splits: Any) -> Array:
    own = [(train, train) for train, _ in splits]
    return _accuracies(model, X, y, splits) - _baselines(y, own)


@gain_over_baseline.mistake(
    "The baseline learns from the test labels and is measured on the training labels. Swap them.",
    see=BASELINE,
)
def baseline_reversed(model: Any, X: Array, y: Array, splits: Any) -> Array:
    backwards = [(test, train) for train, test in splits]
    return _accuracies(model, X, y, splits) - _baselines(y, backwards)


@gain_over_baseline.mistake(
    "The baseline always guesses 0. It has to guess whichever label is the most common in that "
    "split's training rows.",
    see=BASELINE,
)
def baseline_always_zero(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - [np.mean(y[test] == 0) for _, test in splits]


@gain_over_baseline.mistake(
    "You subtract the majority's share of all the rows. The baseline has to learn from each "
    "split's training rows and be measured on its test rows, as the model is.",
    see=BASELINE,
)
def one_baseline_for_all(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - np.mean(y == _commonest(y))


@gain_over_baseline.mistake(
    "You subtract 0.5, the accuracy of tossing a coin. The majority baseline is usually harder to "
    "beat, and has to be worked out for each split.",
    see=BASELINE,
)
def coin_for_baseline(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - 0.5


@gain_over_baseline.mistake(
    "These are the model's accuracies. Either you subtract nothing, or your baseline always "
    "scores 0, as it does when it is given positions in place of labels."
)
def nothing_subtracted(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits)


@gain_over_baseline.symptom(
    "You hide the negative gains. A model that loses to the baseline is exactly what this "
    "function should reveal, so keep the sign."
)
def sign_dropped(yours: Array, expected: Array) -> bool:
    return same(yours, abs(expected)) or same(yours, expected.clip(0))


@gain_over_baseline.symptom(
    "The signs are reversed. Subtract the baseline's accuracy from the model's, so that a better "
    "model has a positive gain."
)
def loss_for_gain(yours: Array, expected: Array) -> bool:
    return same(yours, -expected)


@gain_over_baseline.symptom(
    "Only one split's gain is returned. Make the list before the loop, append inside it, and "
    "return after it ends."
)
def one_split_only(yours: Array, expected: Array) -> bool:
    return same(yours, expected[:1]) or same(yours, expected[-1:])


@gain_over_baseline.symptom(
    "The model is fitted and tested on the right rows, so look at the rest. From its accuracy on "
    "each split, subtract that of one fixed guess on the same test rows: the most common label "
    "of that split's training rows.",
    see=BASELINE,
)
def wrong_thing_subtracted(yours: Array, expected: Array, right_rows: bool) -> bool:
    slips = [100 * expected, *(expected.round(digits) for digits in range(1, 6))]
    has_own_message = any(same(yours, slip) for slip in slips)
    return right_rows and len(yours) == len(expected) and not has_own_message


@gain_over_baseline.error(
    "You divide by zero. A baseline can score 0, and the gain is a difference, not a ratio."
)
def gain_as_ratio(error: str) -> bool:
    return error.startswith("ZeroDivisionError")


gain_over_baseline.error(NEVER_FITTED, see=UNSEEN)(never_fitted)
gain_over_baseline.error(MIXED_UP, see=UNSEEN)(parts_mixed_up)
gain_over_baseline.error(PANDAS_ON_ARRAYS)(pandas_on_arrays)
