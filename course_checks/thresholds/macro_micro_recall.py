"""Two ways to average recall over several classes."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.thresholds.shared import Curve

macro_micro_recall = Exercise(
    "macro_micro_recall",
    section="More than two classes",
    returns=shapes.several(macro=shapes.number, micro=shapes.number),
    by_hand=["sklearn.metrics"],
    form="`macro, micro`, two numbers",
    hints=[
        "For one class, look only at the rows that truly belong to it. What share is predicted "
        "rightly?",
        "Loop over `np.unique(y_true)`. Macro is the mean of those shares. Micro is the sum of "
        "their numerators over the sum of their denominators.",
    ],
)


def called(y_true: Any, y_pred: Any) -> dict[str, Array]:
    return dict(y_true=np.array(y_true), y_pred=np.array(y_pred))


def classified(rng: Rng, labels: list[Any], sizes: list[int]) -> dict[str, Array]:
    """Every class is predicted rightly at least once."""
    y_true = rng.permutation(np.repeat(labels, sizes))
    y_pred = np.where(rng.rand(len(y_true)) < 0.5, rng.choice(labels, len(y_true)), y_true)
    firsts = np.unique(y_true, return_index=True)[1]
    y_pred[firsts] = y_true[firsts]
    return called(y_true, y_pred)


@macro_micro_recall.cases("Classes 0, 1, 2 and so on")
def numbered_classes(rng: Rng) -> Cases:
    yield called([0, 0, 0, 0, 1, 1, 2], [0, 0, 1, 1, 1, 2, 2])
    yield called([1, 0, 0, 0, 0], [1, 0, 1, 0, 0])
    yield classified(rng, [0, 1, 2], [17, 7, 3])
    yield classified(rng, [0, 1, 2, 3], [5, 19, 11, 4])


@macro_micro_recall.cases("Any labels, and a class that is never found")
def any_labels(rng: Rng) -> Cases:
    yield called(["ok", "ok", "ok", "dent", "crack"], ["ok", "ok", "ok", "dent", "ok"])
    yield called([5, 5, 5, 2, 9], [5, 5, 9, 2, 5])
    yield classified(rng, ["owl", "cat", "dog"], [13, 6, 3])


def _tallies(y_true: Array, y_pred: Array) -> Array:
    """For each class: right, truly there, predicted."""
    masks = [(y_true == label, y_pred == label) for label in np.unique(y_true)]
    return np.transpose([(sum(real & said), sum(real), sum(said)) for real, said in masks])


@macro_micro_recall.mistake(
    "You divide each class's hits by the rows predicted as that class, which is precision. Recall "
    "divides by the rows that truly belong to it."
)
def macro_precision(y_true: Array, y_pred: Array) -> Curve:
    hits, _, said = _tallies(y_true, y_pred)
    return np.mean(hits / np.maximum(said, 1)), np.mean(y_true == y_pred)


@macro_micro_recall.mistake(
    "You leave out a class that is never predicted, so the model gains by ignoring it. Take the "
    "classes from `y_true`: this one counts, with a recall of 0."
)
def classes_from_predictions(y_true: Array, y_pred: Array) -> Curve:
    hits, real, said = _tallies(y_true, y_pred)
    return np.mean((hits / real)[said > 0]), np.mean(y_true == y_pred)


@macro_micro_recall.mistake(
    "You leave out a class that has no hits, which hides the model's worst failure. It counts, "
    "with a recall of 0."
)
def zero_recall_dropped(y_true: Array, y_pred: Array) -> Curve:
    hits, real, _ = _tallies(y_true, y_pred)
    return np.mean((hits / real)[hits > 0]), np.mean(y_true == y_pred)


@macro_micro_recall.mistake(
    "You average each class's accuracy against the rest, which gives credit for true negatives. "
    "A class's recall looks only at the rows that belong to it."
)
def accuracy_per_class(y_true: Array, y_pred: Array) -> Curve:
    hits, real, said = _tallies(y_true, y_pred)
    return 1 - np.mean(real + said - 2 * hits) / len(y_true), np.mean(y_true == y_pred)


@macro_micro_recall.mistake(
    "Both of your numbers are the macro average. For micro, add up the hits of all the classes "
    "first, and divide once by the number of rows."
)
def macro_twice(y_true: Array, y_pred: Array) -> Curve:
    hits, real, _ = _tallies(y_true, y_pred)
    return np.mean(hits / real), np.mean(hits / real)


@macro_micro_recall.mistake(
    "You divide each class's hits by the rows predicted as that class, which is precision, and "
    "you give its plain mean twice. Recall divides by the class's true rows, and micro pools the "
    "counts."
)
def precision_twice(y_true: Array, y_pred: Array) -> Curve:
    hits, _, said = _tallies(y_true, y_pred)
    return (np.mean(hits / np.maximum(said, 1)),) * 2


@macro_micro_recall.symptom(
    "Both of your numbers are the micro average. Weighting classes by size, or pooling their "
    "counts, lets the big ones decide. Macro is the plain mean of the separate recalls.",
    central=True,
)
def micro_twice(yours: Any, expected: Any) -> bool:
    return same(yours, (expected.micro, expected.micro))


@macro_micro_recall.symptom(
    "You add up the recalls of the classes. Divide that sum by the number of classes."
)
def recalls_summed(yours: Any, expected: Any, y_true: Array) -> bool:
    return same(yours.macro, expected.macro * len(set(y_true)))


@macro_micro_recall.symptom(
    "You assume that the classes are 0, 1, 2 and so on, or that there is a fixed number of them. "
    "A class with no rows has a recall of 0 / 0. Take the labels from `np.unique(y_true)`."
)
def assumed_classes(yours: Any) -> bool:
    return bool(np.isnan(yours.macro))


@macro_micro_recall.symptom(
    "You go wrong only where a class is never predicted. Do you use a table such as "
    "`pd.crosstab`? It has no column for that class, so its diagonal no longer holds the hits. "
    "Take the classes from `y_true`, and give this one a recall of 0."
)
def class_without_column(y_true: Array, y_pred: Array) -> bool:
    return set(y_pred) < set(y_true)


@macro_micro_recall.symptom(
    "Macro is right, but micro is not. Add up TP over the classes, and divide by the sum of "
    "TP + FN. Each row is counted once, and true negatives play no part.",
    fallback=True,
)
def wrong_micro(yours: Any, expected: Any) -> bool:
    return same(yours.macro, expected.macro)


@macro_micro_recall.symptom(
    "Micro is right, but macro is not. For every class in `y_true`, divide its hits by its own "
    "number of true rows. Then take the plain mean over all those classes.",
    fallback=True,
)
def wrong_macro(yours: Any, expected: Any) -> bool:
    return same(yours.micro, expected.micro)


@macro_micro_recall.symptom(
    "Your macro average is the accuracy, which is what weighting classes by size gives. Take the "
    "plain mean of the separate recalls. Your micro average is not yet right either.",
    fallback=True,
)
def macro_is_accuracy(yours: Any, expected: Any) -> bool:
    return same(yours.macro, expected.micro)


@macro_micro_recall.symptom(
    "Your macro average is that of precision, which divides by the rows predicted as a class. "
    "Recall divides by the rows that truly belong to it. Your micro average is not yet right "
    "either.",
    fallback=True,
)
def macro_is_precision(yours: Any, y_true: Array, y_pred: Array) -> bool:
    return same(
        yours.macro, np.mean([np.mean(y_true[y_pred == said] == said) for said in set(y_pred)])
    )


@macro_micro_recall.symptom(
    "A result is above 1, and a recall is a share. Divide the sum of the recalls by the number "
    "of classes, and the pooled hits by the number of rows.",
    fallback=True,
)
def above_one(yours: Any) -> bool:
    return max(yours) > 1


@macro_micro_recall.error(
    "Your code treats the labels as numbers or positions, and they can be strings. Loop over "
    "`np.unique(y_true)`, and compare with `==`."
)
def labels_as_numbers(error: str, y_true: Array) -> bool:
    return y_true.dtype.kind == "U" and error.startswith(("TypeError", "IndexError", "UFunc"))


macro_micro_recall.error_with(
    raised="ZeroDivisionError",
    id="empty_class",
    message="You divide by the size of a class that has no rows. Take the classes from `y_true`, "
    "and count each one's rows there too, not in `y_pred`.",
)

macro_micro_recall.error_with(
    "could not be broadcast",
    id="table_not_square",
    message="Two arrays of counts have different lengths. A class that is never predicted has no "
    "column in a table of the labels that occur, so count for each class of `y_true` in turn.",
)
