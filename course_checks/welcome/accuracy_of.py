"""The share of predictions that are right."""

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes

accuracy_of = Exercise(
    "accuracy_of",
    section="Try, check, mend",
    returns=shapes.number,
    form="one number, the share of predictions that are right",
    hints=[
        "A share is a count divided by a total. What should be counted, and what is the total?",
        "`np.mean` of an array of True and False is the share that is True.",
    ],
)


@accuracy_of.cases("Two classes or more")
def predictions(rng: Rng) -> Cases:
    yield dict(y_true=np.array([1, 0, 0, 1]), y_pred=np.array([1, 0, 1, 1]))
    for n, classes in (7, 2), (13, 3), (31, 4):
        yield dict(y_true=rng.randint(classes, size=n), y_pred=rng.randint(classes, size=n))


@accuracy_of.symptom(
    "You count the right predictions, but 3 right is excellent out of 4 and dreadful out of 400. "
    "Accuracy is their share: divide by the number of predictions."
)
def count_for_share(yours: float, expected: float, y_true: Array) -> bool:
    return same(yours, expected * len(y_true))


@accuracy_of.symptom(
    "You measure the predictions that are wrong. Accuracy is about those that equal the truth."
)
def counts_errors(yours: float, expected: float, y_true: Array) -> bool:
    return same(yours, 1 - expected) or same(yours, (1 - expected) * len(y_true))


@accuracy_of.mistake(
    "You ask whether all the predictions are right. Accuracy gives credit for each one."
)
def all_or_nothing(y_true: Array, y_pred: Array) -> float:
    return float(np.all(y_true == y_pred))
