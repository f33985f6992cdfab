"""The points of a precision-recall curve."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.thresholds.shared import Curve, points, rows, scored_rows

pr_points = Exercise(
    "pr_points",
    section="The precision-recall curve",
    returns=shapes.several(recall=shapes.numbers, precision=shapes.numbers),
    by_hand=["sklearn.metrics"],
    picture="precision_recall",
    form="`recall, precision`: two sequences, with one point for each distinct score",
    hints=[
        "The thresholds are those of `roc_points`, with no origin. Only one of the rates is new.",
        "For each distinct score, highest first, count the flagged rows and the positives among "
        "them. Both rates divide that second count by something.",
    ],
)


@pr_points.cases("Distinct scores")
def distinct_scores(rng: Rng) -> Cases:
    yield rows([1, 0, 0, 1, 0], [0.4, 0.7, 0.1, 0.9, 0.2])
    yield rows([1, 0, 1], [0.3, 0.8, 0.6])
    for n, positives in (9, 3), (16, 10):
        yield scored_rows(rng, n, positives)


@pr_points.cases("Tied scores, and scores on any scale")
def tied_scores(rng: Rng) -> Cases:
    yield rows([1, 0, 1], [0.5, 0.5, 0.9])
    yield rows([0, 1, 1, 0, 0], [1.0, 1.0, 1.0, 0.0, 0.0])
    yield rows([0, 1], [0.3, 0.3])
    case = scored_rows(rng, 20, 7, levels=5)
    yield case | dict(scores=40 * case["scores"] - 20)
    case = scored_rows(rng, 8, 3)
    yield case | dict(scores=case["scores"] / 1e9)


def _pr(y_true: Array, flags: Any) -> Curve:
    flags = np.array(flags)
    return flags @ y_true / y_true.sum(), flags @ y_true / flags.sum(axis=1)


def _flags(scores: Array) -> Array:
    return scores >= np.unique(scores)[::-1, np.newaxis]


@pr_points.mistake(
    "You flag the lowest scores first, and those are the rows least likely to be positive. Start "
    "from the highest: `np.argsort` and `np.unique` both sort upwards."
)
def lowest_first(y_true: Array, scores: Array) -> Curve:
    return _pr(y_true, _flags(-scores))


@pr_points.mistake(
    "You flag the rows in the order they arrive. The lesson's table was already sorted, but these "
    "rows are not. Sort by score, and move the labels with the scores."
)
def not_sorted(y_true: Array, scores: Array) -> Curve:
    return _pr(y_true, np.tri(len(scores)))


@pr_points.mistake(
    "You count the negatives as hits. Both rates have TP on top: the flagged rows whose label is 1."
)
def negatives_as_hits(y_true: Array, scores: Array) -> Curve:
    return _pr(1 - y_true, _flags(scores))


@pr_points.mistake(
    "This is the ROC curve. Here recall comes first, then precision: the share of the flagged "
    "rows that are positive."
)
def roc_instead(y_true: Array, scores: Array) -> Curve:
    return _pr(1 - y_true, _flags(scores))[0], _pr(y_true, _flags(scores))[0]


@pr_points.mistake(
    "Your second result is the false positive rate. Precision is the share of the flagged rows "
    "that are positive: TP / (TP + FP)."
)
def fpr_for_precision(y_true: Array, scores: Array) -> Curve:
    return _pr(y_true, _flags(scores))[0], _pr(1 - y_true, _flags(scores))[0]


@pr_points.mistake(
    "You sort the labels by themselves, which puts every positive on top. Order them by their "
    "scores, with `np.argsort`."
)
def labels_sorted_apart(y_true: Array, scores: Array) -> Curve:
    return _pr(np.sort(y_true)[::-1], np.tri(len(scores)))


@pr_points.mistake(
    "Your counts carry over from one threshold to the next, so rows are counted again and again. "
    "Start them from 0 at each threshold."
)
def counts_carry_over(y_true: Array, scores: Array) -> Curve:
    times_flagged = _flags(scores).cumsum(axis=0)
    recall, precision = _pr(y_true, times_flagged)
    return recall / np.arange(1, len(recall) + 1), precision


@pr_points.error(
    "One of your thresholds flags nobody, so its precision is 0 / 0. Use only the scores "
    "themselves as thresholds, and compare with `>=`, so that at least one row is flagged."
)
def nobody_flagged(error: str, line: str) -> bool:
    return error.startswith("ZeroDivisionError") and "recall" not in line


@pr_points.symptom(
    "`recall` and `precision` have different lengths. Each distinct score gives one value of each."
)
def unequal_lengths(yours: Any) -> bool:
    return len(yours.recall) != len(yours.precision)


@pr_points.symptom(
    "You add a point at recall 0 for flagging nobody. Precision is 0 / 0 there, so unlike the ROC "
    "curve, this one begins at the highest score."
)
def added_start(yours: Any, expected: Any) -> bool:
    curve = points(yours)
    return any(way[0][0] == 0 and way[1:] == points(expected) for way in (curve, curve[::-1]))


@pr_points.symptom(
    "Each threshold leaves its own score unflagged, so the first flags nobody and none flags "
    "everybody. Compare with `>=` rather than `>`."
)
def strictly_above(yours: Any, expected: Any) -> bool:
    return yours.recall[0] == 0 and points(yours)[1:] == points(expected)[:-1]


@pr_points.symptom(
    "The points are right but out of order. Take the distinct scores from highest to lowest, so "
    "that recall never falls."
)
def out_of_order(yours: Any, expected: Any) -> bool:
    return sorted(points(yours)) == sorted(points(expected))


@pr_points.symptom(
    "You try a fixed grid of thresholds, which repeats some points and steps over others. The "
    "curve changes only at a score, so use the distinct scores as thresholds."
)
def threshold_grid(yours: Any, expected: Any) -> bool:
    real = {point for point in points(yours) if point[0] > 0}
    sizes = 9, 10, 11, 20, 21, 50, 51, 99, 100, 101, 1000, 1001
    return len(yours.recall) in sizes and real <= set(points(expected)) and len(real) > 1


@pr_points.symptom(
    "Some points appear more than once. Tied rows share one threshold, so use each distinct score "
    "once."
)
def repeated_points(yours: Any, expected: Any) -> bool:
    return list(dict.fromkeys(points(yours))) == points(expected)


@pr_points.symptom(
    "You add a point for each row, so the curve depends on the order of tied rows. A threshold "
    "cannot separate equal scores: they are flagged together, and give one point."
)
def point_per_row(yours: Any, scores: Array) -> bool:
    return len(set(scores)) < len(scores) == len(yours.recall)


@pr_points.symptom(
    "Your points lie on the curve, but some are missing. Every distinct score gives one, however "
    "close it is to the next, and even if it adds no recall."
)
def missing_points(yours: Any, expected: Any) -> bool:
    return len(yours.recall) > 0 and set(points(yours)) < set(points(expected))


@pr_points.symptom(
    "You keep one point for each score, but take it before the whole tie has been counted. Keep "
    "the running sums at the last row of each run of equal scores."
)
def first_of_tie(yours: Any, y_true: Array, scores: Array) -> bool:
    firsts = np.array([np.sum(scores > score) + 1 for score in np.unique(scores)[::-1]])
    hits = yours.recall * y_true.sum()
    return len(firsts) < len(scores) and same(yours.precision * firsts, hits)


@pr_points.symptom(
    "Recall is right, but precision is not. It is TP divided by the number of rows flagged at that "
    "threshold, TP + FP, with every tied row counted.",
    fallback=True,
)
def wrong_precision(yours: Any, expected: Any) -> bool:
    return same(yours.recall, expected.recall)


@pr_points.symptom(
    "Precision is right, but recall is not. It is TP divided by the number of positives in "
    "`y_true`, so it ends at 1.",
    fallback=True,
)
def wrong_recall(yours: Any, expected: Any) -> bool:
    return same(yours.precision, expected.precision)


@pr_points.symptom(
    "You have one point too many at recall 0. Do you add a point for flagging nobody, or compare "
    "with `>`? The first threshold is the highest score, and it flags that row.",
    fallback=True,
)
def starts_at_nothing(yours: Any, expected: Any) -> bool:
    return np.sum(yours.recall == 0) == np.sum(expected.recall == 0) + 1


@pr_points.symptom(
    "Your `recall` falls somewhere, and a lower threshold can only find more positives. Go from "
    "the highest score to the lowest, and return `recall` first.",
    fallback=True,
)
def recall_falls(yours: Any) -> bool:
    return bool(np.any(np.diff(yours.recall) < 0))


@pr_points.symptom(
    "Your `recall` does not end at 1. The last threshold is the lowest score, which flags every "
    "positive, and recall divides by the number of positives.",
    fallback=True,
)
def recall_ends_elsewhere(yours: Any) -> bool:
    return not same(yours.recall[-1], 1)
