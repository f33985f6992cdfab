"""The accuracy of always guessing the most common training label."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.split.shared import (
    BASELINE,
    commonest,
    explain_pandas_on_arrays,
    failed_lookup,
    mixed,
)

majority_accuracy = Exercise(
    "majority_accuracy",
    section=BASELINE,
    returns=shapes.number,
    form="one number, the baseline's accuracy on the test rows",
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


@majority_accuracy.mistake(
    "You choose the most common label of the test rows. That is a look at the answers, which no "
    "real model gets. Choose the label from `y_train`, even if it then does badly."
)
def majority_of_test(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == commonest(y_test))


@majority_accuracy.mistake(
    "You count the training and test labels together, so the test rows help to choose the guess. "
    "That is leakage. Count `y_train` only."
)
def majority_of_both(y_train: Array, y_test: Array) -> float:
    return np.mean(y_test == commonest(np.append(y_train, y_test)))


@majority_accuracy.mistake(
    "This is the baseline's accuracy on the training rows. To compare it with a model's test "
    "score, measure it on the same test rows."
)
def baseline_on_training(y_train: Array, y_test: Array) -> float:
    return np.mean(y_train == commonest(y_train))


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
    return commonest(y_train)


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


@majority_accuracy.symptom(
    "You count test rows, and divide by the number of training rows. Divide by `len(y_test)`.",
    fallback=True,
)
def over_training_rows(yours: float, y_train: Array, y_test: Array) -> bool:
    return any(same(yours * len(y_train), np.sum(y_test == label)) for label in set(y_train))


@majority_accuracy.error(ABSENT)
def absent_label_looked_up(error: str, y_train: Array, y_test: Array) -> bool:
    return failed_lookup(error) and not set(y_train) <= set(y_test)


majority_accuracy.error_with(
    "Lengths must match",
    "could not be broadcast",
    "identically-labeled",
    id="guess_is_a_sequence",
    message="You compare two sequences of different lengths. The guess has to be one label. In "
    "pandas, `mode()` returns a Series, so take its first item.",
)


@majority_accuracy.error(
    "Your code does arithmetic on the labels, but they can be strings or negative numbers. "
    "`np.unique` with `return_counts=True` counts labels of any kind."
)
def arithmetic_on_labels(error: str, y_train: Array) -> bool:
    if y_train.dtype.kind == "U":
        return any(sign in error for sign in ("dtype", "ufunc", "numpy.str_", "int()", "numeric"))
    return "negative elements" in error


explain_pandas_on_arrays(majority_accuracy)
