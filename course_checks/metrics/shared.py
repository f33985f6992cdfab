"""What several of this chapter's exercises use."""

from typing import Any, NamedTuple

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same

COUNTS = "Four counts"
RATES = "Sensitivity and specificity"
WHICH = "Which class is positive?"
SCORERS = "Several metrics at once"


def some_sizes(rng: Rng) -> Array:
    """Sizes for the cells TN, FP, FN and TP. They are distinct primes, so no two ratios agree."""
    return rng.permutation([2, *rng.choice([3, 5, 7, 11, 13], 3, replace=False)])


def outcomes(rng: Rng, sizes: Any, negative: Any = 0, positive: Any = 1) -> dict[str, Any]:
    """Shuffled rows that fill the four cells."""
    cell = rng.permutation(np.repeat(np.arange(4), sizes))
    labels = np.array([negative, positive])
    return dict(y_true=labels[cell // 2], y_pred=labels[cell % 2], pos_label=positive)


def by_default(case: dict[str, Any]) -> dict[str, Any]:
    return dict(y_true=case["y_true"], y_pred=case["y_pred"], _kind="default")


def add_label_cases(exercise: Exercise) -> None:
    """The groups that every function of `y_true`, `y_pred` and `pos_label` starts with."""

    @exercise.cases("Labels 0 and 1")
    def zeros_and_ones(rng: Rng) -> Cases:
        y_true, y_pred = np.array([[1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0, 0]])
        yield dict(y_true=y_true, y_pred=y_pred, pos_label=1, _kind="ordinary")
        # The same rows both ways, so that only a wrong default can fail the second call alone.
        for sizes in some_sizes(rng), some_sizes(rng), (7, 11, 3, 2), (3, 2, 7, 5):
            case = outcomes(rng, sizes)
            yield case | dict(_kind="ordinary")
            yield by_default(case)

    @exercise.cases("0 as the positive label")
    def zero_is_positive(rng: Rng) -> Cases:
        for sizes in (4, 2, 1, 3), some_sizes(rng), some_sizes(rng):
            yield outcomes(rng, sizes, 1, 0) | dict(_kind="zero")

    @exercise.cases("Other labels")
    def other_labels(rng: Rng) -> Cases:
        yield outcomes(rng, (1, 2, 1, 3), "ham", "spam") | dict(_kind="other")
        for labels in ("healthy", "cancer"), ("benign", "malignant"), (1, 2):
            yield outcomes(rng, some_sizes(rng), *labels) | dict(_kind="other")
        for negative in -1, 2:
            yield by_default(outcomes(rng, some_sizes(rng), negative)) | dict(_kind="other")


def with_empty_cells(rng: Rng, *patterns: tuple[int, int, int, int]) -> Cases:
    """Each pattern says which of TN, FP, FN and TP occur."""
    for pattern in patterns:
        yield outcomes(rng, 3 * np.array(pattern)) | dict(_kind="empty")
    for pattern in patterns:
        for labels in (1, 0), ("healthy", "cancer"):
            yield outcomes(rng, some_sizes(rng) * pattern, *labels) | dict(_kind="empty")


class Cells(NamedTuple):
    tn: int
    fp: int
    fn: int
    tp: int


def cells_of(y_true: Array, y_pred: Array, pos_label: Any = 1) -> Cells:
    return Cells(*np.bincount(2 * (y_true == pos_label) + (y_pred == pos_label), minlength=4))


def explain_label_slips(exercise: Exercise) -> None:
    """What can go wrong with the labels of those groups."""

    @exercise.error(
        "The caller may leave `pos_label` out, and then it has to be 1. Keep `pos_label=1` in your "
        "`def` line.",
    )
    def no_default(error: str, _kind: str) -> bool:
        return _kind == "default" and "missing 1 required positional" in error

    exercise.error_with(
        "truth value of a",
        id="array_as_condition",
        message="Python's `and`, `or`, `not` and `if` need one True or False, and here they get a "
        "whole array. Combine arrays with `&` and `~`, and bracket each comparison: `(a == b) & "
        "(c == d)`.",
        see=COUNTS,
    )

    @exercise.error(
        "Your code works on 0 and 1 but not on these labels, which are names and not amounts or "
        "positions. Start from `y_true == pos_label` and `y_pred == pos_label`. A negative is any "
        "row where that is False.",
        see=COUNTS,
    )
    def needs_zero_and_one(_kind: str) -> bool:
        return _kind == "other"

    @exercise.error(
        "Your code relies on a class, or a cell of the matrix, that does not occur in these rows. "
        "Do not look the labels up in the data. Compare with `pos_label`, and let a count be 0.",
        see=COUNTS,
    )
    def needs_both_classes(error: str, _kind: str) -> bool:
        absent = ("IndexError", "KeyError", "StopIteration", "ValueError", "UnboundLocalError")
        return _kind == "empty" and error.startswith(absent)

    @exercise.symptom(
        "You get it right when `pos_label=1` is passed, and not when it is left out. The default "
        "in your `def` line has to be 1.",
    )
    def wrong_default(_kind: str) -> bool:
        return _kind == "default"

    @exercise.symptom(
        "You get it right when 1 is positive, and not when 0 is. Somewhere a fixed 0 or 1 stands "
        "for a class. In both arrays, positive is `== pos_label` and negative is `!= pos_label`.",
        see=WHICH,
    )
    def half_uses_pos_label(_kind: str) -> bool:
        return _kind == "zero"

    @exercise.symptom(
        "You get it right for the labels 0 and 1, and not for others. The negative label need not "
        "be 0 or `1 - pos_label`, and may sort first or last. A negative is any row that is not "
        "`pos_label`.",
        see=COUNTS,
    )
    def assumes_zero_and_one(_kind: str) -> bool:
        return _kind == "other"


IGNORES_POS_LABEL = (
    "You treat 1 as positive even when `pos_label` is 0, so the result describes the wrong class. "
    "Compare both arrays with `pos_label`, and pass it on to any function that you call."
)


def explain_no_share(exercise: Exercise) -> None:
    @exercise.symptom(
        "Your result is 0 for every ordinary case. Check that you divide with `/`, "
        "since `//` and `int` round a share down, and that the count on top is not always 0."
    )
    def always_zero(yours: float, _kind: str) -> bool:
        return yours == 0 and _kind in ("ordinary", "default")

    @exercise.symptom(
        "Your result is always a whole number above 1, as a count would be. The task asks for a "
        "share: one count divided by another, with a sum in brackets."
    )
    def count_for_share(yours: float) -> bool:
        return is_whole(yours)

    @exercise.symptom(
        "Your fraction is upside down. The total goes below, and the part of it goes on top."
    )
    def upside_down(yours: float, expected: float) -> bool:
        return same(yours * expected, 1)


def is_whole(value: float) -> bool:
    return value > 1 and same(value, round(value), 1e-9)


def explain_metric_for_scorer(exercise: Exercise, see: str = "") -> None:
    @exercise.error(
        "A metric compares two arrays, but `scoring` needs something that can question "
        "a model. Use a scoring name, or wrap the metric in `make_scorer`.",
        see=see,
    )
    def metric_for_scorer(error: str) -> bool:
        own_metric = "takes 2 positional arguments but 3" in error and "predict" not in error
        return own_metric or "looks like it is a metric function" in error


def explain_no_decision_function(exercise: Exercise) -> None:
    exercise.error_with(
        "decision_function",
        raised="AttributeError",
        id="no_decision_function",
        message="Not every classifier has `decision_function`. The task promises "
        "`predict_proba`, so take the scores from that.",
    )


def explain_rows_and_labels_differ(exercise: Exercise) -> None:
    exercise.error_with(
        "inconsistent numbers of samples",
        id="rows_and_labels_differ",
        message="Two arrays that should describe the same rows have different lengths. Pair the "
        "training rows with their own labels, and the held-out rows with theirs.",
    )


def explain_helper_unfinished(exercise: Exercise, see: str = "") -> None:
    exercise.error_with(
        "cannot unpack non-iterable NoneType",
        id="helper_unfinished",
        message="A function that you call returns `None`. If it is `confusion_counts`, finish "
        "that exercise and run its cell first.",
        see=see,
    )
