"""How much of one class a model finds."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.split.shared import failed_lookup, mixed

share_caught = Exercise(
    "share_caught",
    section="Which class is 1?",
    returns=shapes.number,
    form="one number, the share of that class that is caught",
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
    "You also give credit for the rows that are rightly not called `label`, which makes this an "
    "accuracy. Keep only the rows whose true label is `label`."
)
def agreement_on_label(y_true: Array, y_pred: Array, label: Any) -> float:
    return np.mean((y_true == label) == (y_pred == label))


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


@share_caught.error(
    "Here `label` is never predicted, so a table of the predictions has no entry for it. A model "
    "that misses a whole class has caught a share of 0."
)
def never_predicted(error: str, y_pred: Array, label: Any) -> bool:
    return failed_lookup(error) and label not in y_pred and repr(label) in error


@share_caught.error(
    "Your code does arithmetic on the labels, but they can be strings. Compare the predictions "
    "with `label` first, and take the mean of those True and False values."
)
def arithmetic_on_labels(error: str, y_true: Array) -> bool:
    return y_true.dtype.kind == "U" and "TypeError" in error and "dtype" in error


share_caught.error_with(
    "truth value of an array",
    id="and_on_arrays",
    message="`and`, `or` and `if` need one True or False, and here they get a whole array. Join "
    "two comparisons with `&`, each in its own brackets: `(a == b) & (c == d)`.",
)
