"""The points of a ROC curve."""

from typing import Any

import numpy as np
from sklearn.metrics import roc_curve

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.roc_by_hand.shared import ARRAY_AS_CONDITION, ranked_rows, rates_of, rows

Curve = tuple[Array, Array]
TIES = "When scores tie"
LOWEST_FIRST = (
    "You go through the scores lowest first, so you flag the least likely rows first. Start with "
    "the highest: `np.argsort` and `np.unique` both sort upwards."
)

roc_points = Exercise(
    "roc_points",
    section="Every threshold at once",
    returns=shapes.several(fpr=shapes.numbers, tpr=shapes.numbers),
    by_hand=["sklearn.metrics"],
    picture="roc",
    form="two sequences of equal length, `fpr, tpr`",
    hints=[
        "Which thresholds give different points? List them for the example in the task.",
        "`np.unique(scores)` gives each distinct score once, lowest first. You need them the "
        "other way round.",
        "Start two lists with a 0 in each. For each distinct score, highest first, append the "
        "two rates at that threshold. You wrote that part in `rates_at`.",
    ],
)


@roc_points.cases("Distinct scores")
def distinct_scores(rng: Rng) -> Cases:
    yield rows([0, 1, 0], [0.6, 0.9, 0.2])
    yield rows([1, 0, 1, 0, 1], [0.3, 0.8, 0.7, 0.1, 0.5])
    for n, positives in (8, 3), (15, 9), (30, 7):
        yield ranked_rows(rng, n, positives)


@roc_points.cases("Tied scores", points=1.5)
def tied_scores(rng: Rng) -> Cases:
    yield rows([1, 0], [0.5, 0.5])
    yield rows([0, 1, 1, 0, 0], [0.8, 0.8, 0.8, 0.1, 0.1])
    for n, positives, levels in (9, 4, 3), (24, 15, 5), (40, 11, 9):
        yield ranked_rows(rng, n, positives, levels)


@roc_points.cases("Scores on any scale", points=0.5)
def any_scale(rng: Rng) -> Cases:
    yield rows([0, 1, 0], [0.5, 1.0, 0.0])
    yield rows([0, 1, 1, 0], [-2.0, 3.0, -0.5, 1.5])
    case = ranked_rows(rng, 12, 5)
    yield case | dict(scores=40 * case["scores"] - 20)
    yield case | dict(scores=case["scores"] / 1e9)


@roc_points.mistake(LOWEST_FIRST)
def lowest_first(y_true: Array, scores: Array) -> Curve:
    return roc_curve(y_true, -scores, drop_intermediate=False)[:2]


@roc_points.mistake(LOWEST_FIRST)
def lowest_first_without_origin(y_true: Array, scores: Array) -> Array:
    return np.array(lowest_first(y_true, scores))[:, 1:]


@roc_points.mistake(
    "You flag the rows in the order they arrive. Put them in order of score first, and move the "
    "labels with the scores."
)
def not_sorted(y_true: Array, scores: Array) -> Curve:
    return roc_curve(y_true, -np.arange(len(scores)), drop_intermediate=False)[:2]


@roc_points.mistake(
    "You flag the scores at or below each threshold. A high score means positive, so flag those at "
    "or above it."
)
def flags_low_scores(y_true: Array, scores: Array) -> Array:
    thresholds = np.unique(scores)[::-1]
    return np.transpose([(0, 0), *(rates_of(y_true, scores <= t) for t in thresholds)])


@roc_points.mistake(
    "You keep one row for each score and throw the others away. Tied rows share a point, but "
    "every one of them counts towards it.",
    see=TIES,
)
def tied_rows_dropped(y_true: Array, scores: Array) -> Array:
    distinct, kept = np.unique(scores, return_index=True)
    return np.transpose([(0, 0), *(rates_of(y_true[kept], distinct >= t) for t in distinct[::-1])])


@roc_points.mistake(
    "Your curve is perfect whatever the scores, as happens when the labels are sorted on their "
    "own. Find the order of the scores, and put the labels in that same order."
)
def labels_sorted_apart(y_true: Array, scores: Array) -> Curve:
    return roc_curve(np.sort(y_true), np.sort(scores), drop_intermediate=False)[:2]


def points(curve: Any) -> list[tuple[float, float]]:
    return list(zip(*np.round(curve, 9).tolist()))


@roc_points.symptom(
    "`fpr` and `tpr` have different lengths. Each point needs a value in both, the origin included."
)
def unequal_lengths(yours: Any) -> bool:
    return len(yours.fpr) != len(yours.tpr)


@roc_points.symptom(
    "The curve does not start at (0, 0). Even the highest score flags a row when it is the "
    "threshold, so the point for flagging nobody has to be added."
)
def no_origin(yours: Any, expected: Any) -> bool:
    return points(yours) == points(expected)[1:]


@roc_points.symptom(
    "Only your first point is wrong. A fixed threshold, such as 1, cannot be trusted to flag "
    "nobody, since a score can be that high or higher. Add the point (0, 0) yourself.",
    see=TIES,
)
def starts_at_one(yours: Any, expected: Any) -> bool:
    return points(yours)[1:] == points(expected)[1:]


@roc_points.symptom(
    "The curve stops short of (1, 1): the lowest score is never flagged. Compare with `>=` rather "
    "than `>`, and let the loop reach the last score."
)
def never_flags_all(yours: Any, expected: Any) -> bool:
    return points(yours) in (points(expected)[:-1], [(0, 0), *points(expected)[:-1]])


@roc_points.symptom(
    "These are the running counts. Divide FP by the number of negatives and TP by the number of "
    "positives, so that the curve ends at (1, 1)."
)
def counts_for_curve(yours: Any, expected: Any, y_true: Array) -> bool:
    counts = expected * np.bincount(y_true)[:, np.newaxis]
    return same(yours, counts) or same(yours, counts[:, 1:])


@roc_points.symptom(
    "Each point counts only the rows that have exactly that score. A threshold flags all the "
    "higher scores too, so take running sums."
)
def no_running_sums(yours: Any, expected: Any) -> bool:
    return same(np.cumsum(yours, axis=1), expected)


@roc_points.symptom(
    "The steps are in the right places, but the curve does not end at (1, 1), so a denominator is "
    "wrong. Divide FP by the number of negatives and TP by the number of positives."
)
def wrong_denominator(yours: Any, expected: Any) -> bool:
    stretched = points([rate / rate[-1] for rate in yours])
    return stretched in (points(expected), points(expected)[1:])


@roc_points.symptom(
    "Your first sequence is the specificity, which falls from 1 to 0. The curve needs the false "
    "positive rate, the share of negatives that are flagged."
)
def specificity_across(yours: Any, expected: Any) -> bool:
    wanted = points([1 - expected.fpr, expected.tpr])[1:]
    return wanted in (points(yours), points(yours)[1:])


@roc_points.symptom(
    "Your points lie on the curve, but out of order. Begin at (0, 0), then take the distinct "
    "scores from highest to lowest, so that neither rate ever falls."
)
def out_of_order(yours: Any, expected: Any) -> bool:
    on_the_curve = set(points(yours)) <= set(points(expected))
    is_no_grid = len(yours.fpr) <= len(expected.fpr) + 1
    return on_the_curve and is_no_grid and points(yours) != sorted(points(yours))


@roc_points.symptom(
    "You try a fixed grid of thresholds. A grid repeats some points and steps over others. The "
    "curve changes only at a score, so use the distinct scores as thresholds.",
    see=TIES,
)
def threshold_grid(yours: Any, expected: Any) -> bool:
    on_the_curve = set(points(yours)) <= set(points(expected))
    usual_size = len(yours.fpr) in (10, 11, 12, 20, 21, 22) or len(yours.fpr) >= 50
    return on_the_curve and usual_size


@roc_points.symptom(
    "The curve has the right shape, but some points appear twice. Use each distinct score once, "
    "and add only the origin: the lowest score already gives (1, 1).",
    see=TIES,
)
def repeated_points(yours: Any, expected: Any) -> bool:
    return list(dict.fromkeys(points(yours))) == points(expected)


@roc_points.symptom(
    "Your points lie on the curve, but some are missing. Every distinct score gives one, even in "
    "the middle of a straight run, and however close it is to the next score."
)
def missing_points(yours: Any, expected: Any) -> bool:
    return len(yours.fpr) > 1 and set(points(yours)) < set(points(expected))


@roc_points.symptom(
    "Of the rows that share a score, you count only one, as a dict from score to label would. "
    "Tied rows give one point, but every one of them is flagged and counted.",
    see=TIES,
)
def tied_rows_lost(yours: Any, y_true: Array, scores: Array) -> bool:
    flagged = np.bincount(y_true) @ np.array(yours)
    return len(set(scores)) < len(scores) and same(flagged, np.arange(len(set(scores)) + 1))


@roc_points.symptom(
    "You keep one point for each score, but take it before the whole tie has been counted. Keep "
    "the running sums at the last row of each run of equal scores.",
    see=TIES,
)
def first_of_tie(yours: Any, y_true: Array, scores: Array) -> bool:
    flagged = np.bincount(y_true) @ np.array(yours)
    firsts = [np.sum(scores > score) + 1 for score in np.unique(scores)[::-1]]
    return len(set(scores)) < len(scores) and same(flagged, [0, *firsts])


@roc_points.symptom(
    "You add a point for each row, so the curve depends on the order of tied rows. A threshold "
    "cannot separate equal scores: they are flagged together, and give one point.",
    see=TIES,
)
def point_per_row(yours: Any, y_true: Array, scores: Array) -> bool:
    flagged = np.bincount(y_true) @ np.array(yours)
    return len(set(scores)) < len(scores) and same(flagged, np.arange(len(scores) + 1))


# What is left has several mistakes, or an unusual one. These say only what the curve shows.
@roc_points.symptom(
    "Your `tpr` is right, and your `fpr` is not. At each threshold it is FP / (FP + TN): of the "
    "rows whose label is 0, the share that are flagged."
)
def fpr_differs(yours: Any, expected: Any) -> bool:
    wanted = expected.tpr[1:]
    return same(yours.tpr[-len(wanted) :], wanted) and not same(yours.fpr, expected.fpr, 0.01)


@roc_points.symptom(
    "Your `fpr` is right, and your `tpr` is not. At each threshold it is TP / (TP + FN): of the "
    "rows whose label is 1, the share that are flagged."
)
def tpr_differs(yours: Any, expected: Any) -> bool:
    wanted = expected.fpr[1:]
    return same(yours.fpr[-len(wanted) :], wanted) and not same(yours.tpr, expected.tpr, 0.01)


@roc_points.symptom(
    "You flag one row after another, but not from the highest score down. `np.argsort(-scores)` "
    "gives the rows in that order, and it is the labels that you index with it.",
    fallback=True,
)
def rows_in_another_order(yours: Any, y_true: Array) -> bool:
    return same(np.bincount(y_true) @ np.array(yours), np.arange(len(y_true) + 1))


@roc_points.symptom(
    "A rate falls along your curve. Going from the highest score to the lowest only ever flags "
    "more rows, so check the order of your thresholds, and that each rate divides by a true class.",
    fallback=True,
)
def a_rate_falls(yours: Any) -> bool:
    return bool((np.diff(yours) < 0).any())


@roc_points.symptom(
    "The curve does not start at (0, 0), and that is not its only fault. Add the origin first, "
    "then check again.",
    fallback=True,
)
def starts_elsewhere(yours: Any) -> bool:
    return points(yours)[0] != (0, 0)


@roc_points.symptom(
    "The curve does not end at (1, 1). The lowest score has to flag every row, and each count has "
    "to be divided by the size of its true class.",
    fallback=True,
)
def ends_elsewhere(yours: Any) -> bool:
    return points(yours)[-1] != (1, 1)


roc_points.error_with("truth value of a", id="array_as_condition", message=ARRAY_AS_CONDITION)
