"""Fit once, then score on the training rows and on new ones."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.models import ThreeNeighbours
from course_checks.split.shared import (
    UNSEEN,
    explain_never_fitted,
    explain_parts_mixed_up,
    features_for,
    mixed,
)

Pair = tuple[float, float]

train_and_test_accuracy = Exercise(
    "train_and_test_accuracy",
    section=UNSEEN,
    returns=shapes.several(train_accuracy=shapes.number, test_accuracy=shapes.number),
    form="two numbers, the accuracy on the training rows and then on the test rows",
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


explain_never_fitted(train_and_test_accuracy)
explain_parts_mixed_up(train_and_test_accuracy)
