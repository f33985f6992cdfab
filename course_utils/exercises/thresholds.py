"""Chapter 8: thresholds and calibration."""

from itertools import chain
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes

Curve = tuple[Any, Any]
Rows = tuple[Array, Array]
SLACK = 1e-7  # a stored threshold is rounded, so it may sit just off the score it came from


def scored_rows(rng: Rng, n: int, positives: int, levels: int = 0) -> dict[str, Array]:
    """Shuffled labels and scores, with a positive on top. `levels` makes the scores tie."""
    y_true = rng.permutation(np.arange(n) < positives).astype(int)
    merit = y_true + rng.normal(size=n)
    merit[np.argmax(y_true)] = np.inf
    values = np.sort(rng.choice(np.arange(1, 1000), size=levels or n, replace=False)) / 1000
    return dict(y_true=y_true, scores=values[np.argsort(np.argsort(merit)) * len(values) // n])


def rows(y_true: list[int], scores: list[float]) -> dict[str, Array]:
    return dict(y_true=np.array(y_true), scores=np.array(scores))


def points(curve: Any) -> list[tuple[float, float]]:
    return list(zip(*np.round(curve, 9).tolist()))


# ---------------------------------------------------------------------------------------------
pr_points = Exercise(
    "pr_points",
    section="The precision-recall curve",
    returns=shapes.several(recall=shapes.numbers, precision=shapes.numbers),
    by_hand=["sklearn.metrics"],
    picture="precision_recall",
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
    "threshold, TP + FP, with every tied row counted."
)
def wrong_precision(yours: Any, expected: Any) -> bool:
    return same(yours.recall, expected.recall)


@pr_points.symptom(
    "Precision is right, but recall is not. It is TP divided by the number of positives in "
    "`y_true`, so it ends at 1."
)
def wrong_recall(yours: Any, expected: Any) -> bool:
    return same(yours.precision, expected.precision)


# ---------------------------------------------------------------------------------------------
ap_from_points = Exercise(
    "ap_from_points",
    section="Average precision",
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    hints=[
        "Every point has a rectangle, the first one included. How wide is each, and how tall?",
        "A width is this point's recall minus the one before, with 0 before the first. The height "
        "is this point's precision.",
    ],
)


def curve_of(recall: Any, precision: Any) -> dict[str, Array]:
    return dict(recall=np.array(recall, dtype=float), precision=np.array(precision, dtype=float))


@ap_from_points.cases("Any curve")
def any_curve(rng: Rng) -> Cases:
    yield curve_of([0.25, 0.5, 1], [1, 0.5, 0.4])
    yield curve_of([0.5, 0.5, 0.75, 1], [0.8, 0.4, 0.5, 0.2])
    yield curve_of([0, 0.5, 1, 1], [0, 0.5, 2 / 3, 0.5])
    yield curve_of([1], [0.2])
    for n in 5, 12:
        hits = np.cumsum(rng.randint(0, 4, n)) + 1
        yield curve_of(hits / hits[-1], hits / (hits + np.cumsum(rng.randint(1, 5, n))))


@ap_from_points.mistake(
    "The first rectangle is missing. Recall starts from 0, so the first point gains all of its "
    "recall. `np.diff` alone gives one width too few."
)
def first_step_lost(recall: Array, precision: Array) -> float:
    return float(np.diff(recall) @ precision[1:])


@ap_from_points.mistake(
    "The last rectangle is missing. There is one for every point: check where your loop ends."
)
def last_step_lost(recall: Array, precision: Array) -> float:
    return float(np.diff(recall, prepend=0)[:-1] @ precision[:-1])


@ap_from_points.mistake(
    "You raise each precision to the best one that comes later. Some benchmarks do, but it fills "
    "in the teeth and flatters the model. Use each point's own precision."
)
def interpolated(recall: Array, precision: Array) -> float:
    return float(np.diff(recall, prepend=0) @ np.maximum.accumulate(precision[::-1])[::-1])


@ap_from_points.mistake(
    "For the first point you subtract position -1, which is the last recall. The recall before "
    "the first point is 0."
)
def wraps_round(recall: Array, precision: Array) -> float:
    return float((recall - np.roll(recall, 1)) @ precision)


@ap_from_points.mistake(
    "You take the plain mean of the precisions where recall rises. That works only while every "
    "gain is the same size, and tied scores can make them differ. Weight each by its gain."
)
def equal_gains(recall: Array, precision: Array) -> float:
    return precision[np.diff(recall, prepend=0) > 0].mean()


@ap_from_points.symptom(
    "You use trapezoids. Precision does not move in a straight line between points, so they can "
    "be far out. Use rectangles as tall as the precision at the new point."
)
def trapezoids(yours: float, recall: Array, precision: Array) -> bool:
    starts = -precision[0], 0, 1, precision[0]  # the first stands for no opening segment
    areas = (np.trapezoid(np.r_[start, precision], np.r_[0, recall]) for start in starts)
    return any(same(yours, area) for area in areas)


@ap_from_points.symptom(
    "You multiply each gain in recall by the precision of the point before. Use the precision at "
    "the point that makes the gain."
)
def earlier_precision(yours: float, recall: Array, precision: Array) -> bool:
    later_steps = np.diff(recall) @ precision[:-1]
    return any(same(yours, later_steps + recall[0] * start) for start in (0, 1, precision[0]))


@ap_from_points.symptom(
    "Your first rectangle does not have the first point's precision as its height. That need not "
    "be 1, since the highest score may be shared with a negative."
)
def first_height(yours: float, expected: float, recall: Array, precision: Array) -> bool:
    heights = 1, (1 + precision[0]) / 2
    return any(same(yours, expected + recall[0] * (height - precision[0])) for height in heights)


@ap_from_points.symptom(
    "You return a single rectangle. Add each one to the total with `+=`, and return after the loop."
)
def one_rectangle(yours: float, recall: Array, precision: Array) -> bool:
    last_gain = recall[-1] - np.r_[0, recall][-2]
    return same(yours, recall[0] * precision[0]) or same(yours, last_gain * precision[-1])


@ap_from_points.symptom(
    "You take the plain mean of the precisions. Weight each by the recall that its point gains, so "
    "that a point which finds no new positive counts for nothing."
)
def plain_mean(yours: float, precision: Array) -> bool:
    return same(yours, precision.mean())


@ap_from_points.symptom(
    "You multiply by the recall itself, which counts earlier positives again at every point. Use "
    "the recall gained since the point before. In a loop, remember to update that earlier value."
)
def recall_for_gain(yours: float, recall: Array, precision: Array) -> bool:
    return any(same(yours, recall @ precision / n) for n in (1, len(recall), recall.sum()))


@ap_from_points.symptom(
    "You divide by the number of points. The gains in recall already add up to 1, so the sum of "
    "the rectangles is the average."
)
def averaged_twice(yours: float, expected: float, recall: Array) -> bool:
    return same(yours, expected / len(recall))


@ap_from_points.symptom("The sign is wrong. A gain is the later recall minus the earlier one.")
def negative_gains(yours: float, expected: float) -> bool:
    return same(yours, -expected)


@ap_from_points.symptom("The axes are swapped. Widths come from recall, heights from precision.")
def axes_swapped(yours: float, recall: Array, precision: Array) -> bool:
    return same(yours, (precision - np.r_[0, precision[:-1]]) @ recall)


@ap_from_points.error(
    "Your widths and heights do not line up. `n` points have `n - 1` gaps between them, and the "
    "first point needs a width too, measured from recall 0."
)
def one_width_short(error: str) -> bool:
    signs = "could not be broadcast", "out of bounds", "not aligned", "mismatch in its core"
    return any(sign in error for sign in signs)


# ---------------------------------------------------------------------------------------------
q_balanced_test_ap = Question(
    "q_balanced_test_ap",
    section="When positives are rare",
    explanations=dict(
        a="The sound parts were dropped at random. Does that change the share of them that a "
        "threshold flags, or the share of the faulty ones?",
        b="A metric describes a model and a set of rows. At any threshold, about 49 of every 50 "
        "false alarms have gone, while every true one remains.",
        c="The AUC is the chance that a random faulty part outranks a random sound one. That does "
        "not depend on how many there are of each.",
        d="Both ROC rates are shares of one class, so they stay. Most false alarms have gone, so "
        "precision soars, to a value that the factory will never see.",
    ),
)

# ---------------------------------------------------------------------------------------------
cheapest_threshold = Exercise(
    "cheapest_threshold",
    section="A threshold from costs",
    returns=shapes.number,
    hints=[
        "First work out the total cost of one threshold. Then list the candidates and try each.",
        "A false positive is flagged and has label 0. A false negative is not flagged and has "
        "label 1.",
        "List `np.inf` and then the distinct scores, highest first. `np.argmin` gives the position "
        "of the first lowest cost, which is the candidate you want.",
    ],
)


def priced(case: dict[str, Array], cost_fp: int, cost_fn: int) -> dict[str, Any]:
    return case | dict(cost_fp=cost_fp, cost_fn=cost_fn)


@cheapest_threshold.cases("One cheapest score")
def one_cheapest(rng: Rng) -> Cases:
    few = rows([0, 1, 0, 1, 0, 0], [0.6, 0.3, 0.1, 0.8, 0.5, 0.2])
    yield priced(few, 1, 5)
    yield priced(few, 2, 3)
    yield priced(rows([1, 0, 1, 1, 1, 0], [0.15, 0.7, 0.9, 0.4, 0.3, 0.6]), 4, 5)
    yield priced(rows([0, 1, 0, 1], [0.1234, 0.1236, 0.1232, 0.9]), 2, 7)
    yield priced(rows([1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.2]), 7, 2)
    # With these costs and so few rows, no two candidates can cost the same.
    for n, positives, costs in (12, 4, (10, 31)), (20, 11, (23, 10)), (24, 6, (10, 47)):
        yield priced(scored_rows(rng, n, positives), *costs)


@cheapest_threshold.cases("Tied scores, and scores on any scale")
def awkward_scores(rng: Rng) -> Cases:
    yield priced(rows([1, 1, 0, 0], [0.9, 0.45, 0.45, 0.45]), 2, 3)
    yield priced(rows([1, 0, 0, 1], [0.9, 0.45, 0.45, 0.45]), 2, 3)
    yield priced(rows([0, 1, 1, 0], [-3.0, 2.5, -1.5, 0.5]), 1, 4)
    yield priced(rows([0, 1, 0], [2.0, 7.0, 4.0]), 3, 1)
    yield priced(scored_rows(rng, 24, 9, levels=6), 10, 31)


@cheapest_threshold.cases("Equal costs, and flagging nobody")
def equal_or_nobody(rng: Rng) -> Cases:
    yield priced(rows([1, 0, 1, 0], [0.3, 0.6, 0.9, 0.1]), 1, 1)
    yield priced(rows([1, 0, 1, 0, 0], [0.9, 0.6, 0.3, 0.5, 0.1]), 1, 2)
    yield priced(rows([0, 1, 0], [0.9, 0.5, 0.2]), 5, 1)
    yield priced(rows([1, 0, 0], [0.4, 1.0, 0.2]), 3, 3)


def cost_of(y_true: Array, flagged: Array, cost_fp: float, cost_fn: float) -> Any:
    return cost_fp * (flagged @ (1 - y_true)) + cost_fn * (~flagged @ y_true)


def _costs(y_true: Array, scores: Array, cost_fp: float, cost_fn: float) -> tuple[Array, Array]:
    candidates = np.r_[np.inf, np.unique(scores)[::-1]]
    return candidates, cost_of(y_true, scores >= candidates[:, np.newaxis], cost_fp, cost_fn)


def _cheapest(y_true: Array, scores: Array, cost_fp: float, cost_fn: float) -> float:
    candidates, costs = _costs(y_true, scores, cost_fp, cost_fn)
    return candidates[np.argmin(costs)]


@cheapest_threshold.mistake(
    "The two costs are swapped. `cost_fp` is paid for a flagged negative, and `cost_fn` for a "
    "positive that is not flagged. Dear misses should pull the threshold down."
)
def costs_swapped(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    return _cheapest(y_true, scores, cost_fn, cost_fp)


@cheapest_threshold.mistake(
    "You minimise the number of errors, which treats a miss and a false alarm alike. Multiply "
    "each count by its own cost."
)
def counts_errors(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    return _cheapest(y_true, scores, 1, 1)


@cheapest_threshold.mistake(
    "You price the error rates, not the errors. Rates hide how common each class is, and the bill "
    "depends on that. Multiply the costs by the counts FP and FN."
)
def prices_rates(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    negatives, positives = np.bincount(y_true)
    return _cheapest(y_true, scores, cost_fp * positives, cost_fn * negatives)


@cheapest_threshold.mistake(
    "You stop as soon as the cost rises. It goes up at every negative and down at every positive, "
    "so a cheaper threshold may lie further on. Try them all."
)
def stops_at_first_rise(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    candidates, costs = _costs(y_true, scores, cost_fp, cost_fn)
    tried = np.argmax(np.diff(np.r_[costs, np.inf]) > 0) + 1
    return candidates[np.argmin(costs[:tried])]


@cheapest_threshold.mistake(
    "A positive whose score equals the threshold is charged as a miss, although it is flagged. "
    "Flag with `>=`, and count a miss only with `<`."
)
def equal_counts_as_miss(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    candidates, costs = _costs(y_true, scores, cost_fp, cost_fn)
    on_the_line = (scores == candidates[:, np.newaxis]) @ y_true
    return candidates[np.argmin(costs + cost_fn * on_the_line)]


@cheapest_threshold.symptom(
    "You return the formula's threshold. It is best only for calibrated probabilities, and these "
    "scores may be anything. Try the candidates on the rows."
)
def by_formula(yours: float, cost_fp: int, cost_fn: int) -> bool:
    return any(same(yours, cost / (cost_fp + cost_fn)) for cost in (cost_fp, cost_fn))


@cheapest_threshold.symptom("You return the lowest cost. Return the threshold that achieves it.")
def returns_cost(
    yours: float, expected: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int
) -> bool:
    return same(yours, cost_of(y_true, scores >= expected, cost_fp, cost_fn))


@cheapest_threshold.symptom(
    "You return a position in the list of candidates, which is what `np.argmin` gives. Return the "
    "candidate at that position."
)
def returns_position(yours: float, expected: float, scores: Array) -> bool:
    places = np.sum(scores > expected), np.sum(scores >= expected), np.sum(scores < expected)
    return isinstance(yours, int) and yours in places


@cheapest_threshold.symptom(
    "Your threshold is one of the cheapest, but not the highest of them. Go through the candidates "
    "from `np.inf` downwards, and replace the best so far only with a strictly cheaper one."
)
def lower_of_equals(
    yours: float, expected: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int
) -> bool:
    paid, least = (cost_of(y_true, scores >= cut, cost_fp, cost_fn) for cut in (yours, expected))
    return yours in scores and paid == least


@cheapest_threshold.symptom(
    "Here it is best to flag nobody, and you do not return `np.inf`. Even the highest score flags "
    "a row when it is the threshold, so add `np.inf` to the candidates."
)
def never_nobody(expected: float) -> bool:
    return expected == np.inf


@cheapest_threshold.symptom(
    "Two things are missing: `np.inf` as a candidate, for flagging nobody, and the rule that the "
    "highest of equally cheap candidates wins. Start from `np.inf` and work downwards."
)
def neither_edge_rule(
    yours: float, expected: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int
) -> bool:
    paid, least = (cost_of(y_true, scores >= cut, cost_fp, cost_fn) for cut in (yours, expected))
    return yours in scores and (paid == least or expected == np.inf)


@cheapest_threshold.symptom(
    "Here it is cheapest to flag everybody, and you miss that. Make sure that the lowest score is "
    "tried too, and flags its own row."
)
def never_everybody(expected: float, scores: Array) -> bool:
    return expected == scores.min()


@cheapest_threshold.symptom(
    "You stop at a score that both classes share, and it is dearer than you think. A threshold "
    "cannot separate equal scores, so count every tied row before you take the cost."
)
def splits_ties(yours: float, y_true: Array, scores: Array) -> bool:
    return len(set(y_true[scores == yours])) == 2


@cheapest_threshold.symptom(
    "Your threshold is one score too low, which happens when a score equal to the threshold is "
    "left unflagged. Compare with `>=`, and check that each cost lines up with its candidate."
)
def one_score_low(yours: float, expected: float, scores: Array) -> bool:
    lower = scores[scores < expected]
    # With no lower score to move to, `>` settles for some other candidate.
    return same(yours, lower.max()) if len(lower) else yours > expected


@cheapest_threshold.symptom(
    "Your threshold is one candidate too high. Check that each cost lines up with its candidate: "
    "adding `np.inf` to only one of the two lists shifts them by a place."
)
def one_score_high(yours: float, expected: float, scores: Array) -> bool:
    return yours == np.min(scores[scores > expected], initial=np.inf)


@cheapest_threshold.symptom(
    "Your threshold is not one of the candidates. A grid or a rounded value can step over the best "
    "cut. Try the distinct scores themselves, and `np.inf`, and return one as it is."
)
def not_a_candidate(yours: float, scores: Array) -> bool:
    return yours not in scores and yours != np.inf


@cheapest_threshold.symptom(
    "You return the dearest candidate. This is a cost, so look for the minimum."
)
def dearest(yours: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> bool:
    paid = cost_of(y_true, scores >= yours, cost_fp, cost_fn)
    return all(paid >= cost_of(y_true, scores >= cut, cost_fp, cost_fn) for cut in scores)


@cheapest_threshold.symptom(
    "You always end at the highest or the lowest candidate. Check that the cost counts both kinds "
    "of error, and that your loop updates the best cost as well as the best threshold."
)
def always_an_end(yours: float, scores: Array) -> bool:
    return yours in (scores.min(), np.inf)


# ---------------------------------------------------------------------------------------------
screening_report = Exercise(
    "screening_report",
    section="A threshold is learned too",
    returns=shapes.several(
        threshold=shapes.number, sensitivity=shapes.number, specificity=shapes.number
    ),
    hints=[
        "There are three jobs: fit, choose and measure. Which rows does each one use now?",
        "Fit on `train` alone, and give `roc_curve` the validation labels and scores. Keep only "
        "the threshold from it.",
        "Then score the test rows, flag those at or above the threshold, and work out both rates "
        "from those flags and `y_test`.",
    ],
)


class SensorModel(ClassifierMixin, BaseEstimator):
    """Scores a row by how far its first column lies above the training mean."""

    def fit(self, X: Any, y: Any) -> "SensorModel":
        if len(X) != len(y):
            raise ValueError(f"X and y have inconsistent numbers of samples: {len(X)}, {len(y)}")
        self.classes_ = np.unique(y)
        self.centre_ = np.asarray(X)[:, 0].mean()
        return self

    def predict_proba(self, X: Any) -> Array:
        lead = np.asarray(X)[:, 0] - self.centre_
        score = 0.5 + 0.5 * lead / (3 + np.abs(lead))
        return np.column_stack([1 - score, score])

    def predict(self, X: Any) -> Array:
        return self.classes_[(self.predict_proba(X)[:, 1] >= 0.5).astype(int)]


def readings(values: Any, labels: Any) -> Rows:
    return np.array(values, dtype=float)[:, np.newaxis], np.array(labels)


def screening(train: Rows, val: Rows, test: Rows, target: float) -> dict[str, Any]:
    return dict(model=SensorModel(), train=train, val=val, test=test, target=target)


def drawn(rng: Rng, n: int, positives: int) -> Rows:
    labels = rng.permutation(np.arange(n) < positives).astype(int)
    return readings((1.5 * labels + rng.normal(size=n)).round(4), labels)


@screening_report.cases("Three sets of rows", points=2)
def three_sets(rng: Rng) -> Cases:
    train = readings([0, 4], [0, 1])
    val = readings([1, 3, 5, 7], [0, 1, 1, 1])
    yield screening(train, val, readings([1, 2, 4.5, 6, 8, 9], [0, 0, 1, 0, 1, 1]), 0.6)
    yield screening(train, val, readings([2, 2.5, 3.5, 6], [0, 1, 0, 1]), 0.9)
    for positives, target in (7, 0.8), (9, 0.7):
        yield screening(drawn(rng, 10, 4), drawn(rng, 20, positives), drawn(rng, 25, 11), target)


@screening_report.cases("Exactly on the target or the threshold")
def on_the_line(rng: Rng) -> Cases:
    train = readings([0, 4], [0, 1])
    val = readings([1, 2, 3, 5, 6, 7], [0, 1, 0, 1, 1, 1])
    yield screening(train, val, readings([2.5, 5, 5, 8], [0, 0, 1, 1]), 0.75)
    yield screening(train, drawn(rng, 12, 5), drawn(rng, 14, 6), 1.0)


@screening_report.probe()
def watch_and_tamper(
    answer: Any, model: Any, train: Rows, val: Rows, test: Rows, target: float
) -> Facts:
    fitted_on: set[float] = set()

    class Watched(SensorModel):
        def fit(self, X: Any, y: Any) -> SensorModel:
            fitted_on.update(np.asarray(X)[:, 0].tolist())
            return super().fit(X, y)

    def run(*parts: Rows) -> tuple[Any, bool]:
        given = [(X.copy(), y.copy()) for X, y in parts]
        result = answer(Watched(), *given, target)
        return result, all(map(np.array_equal, chain(*given), chain(*parts)))

    result, intact = run(train, val, test)
    seen = sorted(fitted_on)
    tampered, _ = run(train, val, (test[0] + 0.37, 1 - test[1]))
    return dict(result=result, intact=intact, fitted_on=seen, tampered=tampered)


@screening_report.fault(
    "Your function changes an array that it was given, so the caller's data is different "
    "afterwards. Work on a copy, or build a new array."
)
def changes_rows(intact: bool) -> bool:
    return not intact


def was_fitted(part: Rows, fitted_on: list[float], *others: Rows) -> bool:
    """Whether fitting saw a reading that only this part has."""
    elsewhere = {value for X, _ in others for value in X[:, 0]}
    return bool(set(fitted_on) & set(part[0][:, 0]) - elsewhere)


@screening_report.fault(
    "The model is fitted on test rows, so the rates no longer describe new data. Fit it on `train` "
    "and nothing else."
)
def fitted_on_test(fitted_on: list[float], train: Rows, val: Rows, test: Rows) -> bool:
    return was_fitted(test, fitted_on, train, val)


@screening_report.fault(
    "Your threshold depends on the test rows: it moved when we changed only them. Rows that help "
    "to choose a threshold cannot also judge it, since it was picked to suit them. Choose it on "
    "`val` alone, then apply it to `test`."
)
def threshold_from_test(yours: Any, expected: Any, tampered: Any) -> bool:
    # A rate returned in the threshold's place moves too, and that is no leak.
    elsewhere = any(same(value, expected.threshold) for value in yours[1:])
    return not same(yours.threshold, tampered[0]) and not elsewhere


@screening_report.fault(
    "The model is fitted on validation rows. A threshold chosen on rows that the model has seen "
    "may not hold on new ones, and refitting after the choice shifts the scores under it. Fit on "
    "`train` alone."
)
def fitted_on_validation(fitted_on: list[float], train: Rows, val: Rows, test: Rows) -> bool:
    return was_fitted(val, fitted_on, train, test)


def score(train: Rows, part: Rows) -> Array:
    return SensorModel().fit(*train).predict_proba(part[0])[:, 1]


def misplaced(yours: Any, expected: Any) -> bool:
    """Whether the right threshold is there after all, perhaps in another position."""
    return any(same(value, expected.threshold) for value in yours)


def rates(part: Rows, flagged: Array) -> tuple[float, float]:
    return flagged[part[1] == 1].mean(), 1 - flagged[part[1] == 0].mean()


@screening_report.symptom(
    "The threshold is right, but you report its rates on the validation rows. They chose it, so "
    "they meet the target by construction. Apply the threshold to the test rows."
)
def reports_validation(yours: Any, expected: Any, train: Rows, val: Rows) -> bool:
    flagged = score(train, val) >= expected.threshold - SLACK
    return same(yours, (expected.threshold, *rates(val, flagged)))


@screening_report.symptom(
    "You find the threshold and then do not use it: `predict` still cuts at 0.5. Compare the test "
    "probabilities with your threshold."
)
def threshold_unused(yours: Any, expected: Any, train: Rows, test: Rows) -> bool:
    return same(yours, (expected.threshold, *rates(test, score(train, test) >= 0.5)))


@screening_report.symptom(
    "A test row whose probability equals the threshold is left unflagged. The threshold was chosen "
    "for the rule at or above, so compare with `>=`."
)
def equal_unflagged(yours: Any, expected: Any, train: Rows, test: Rows) -> bool:
    flagged = score(train, test) > expected.threshold + SLACK
    return same(yours, (expected.threshold, *rates(test, flagged)))


@screening_report.symptom(
    "Your last number is the false positive rate. Specificity is the share of negatives that are "
    "not flagged."
)
def fpr_for_specificity(yours: Any, expected: Any) -> bool:
    return same(yours, (expected.threshold, expected.sensitivity, 1 - expected.specificity))


@screening_report.symptom(
    "The threshold is right, but the rates are not the ones it gives on the test rows. Flag each "
    "test row at or above it. Sensitivity is the share of positives flagged, and specificity the "
    "share of negatives left alone, in that order."
)
def wrong_rates(yours: Any, expected: Any) -> bool:
    return same(yours.threshold, expected.threshold)


@screening_report.symptom(
    "You choose the threshold on the training rows. A model can score its own training positives "
    "higher than new ones, so that threshold may not hold. Choose it on `val`."
)
def threshold_from_training(yours: Any, train: Rows) -> bool:
    return any(same(yours.threshold, value) for value in score(train, train)[train[1] == 1])


@screening_report.symptom(
    "Your threshold comes from column 0 of `predict_proba`, the probability of the negative class. "
    "Use column 1."
)
def negative_column(yours: Any, train: Rows, val: Rows) -> bool:
    return any(same(yours.threshold, 1 - value) for value in score(train, val))


@screening_report.symptom(
    "Your threshold is not the probability of any validation row. A grid, rounding or an "
    "interpolated quantile lands between them, and is then too low or misses the target. "
    "Sensitivity changes only at a row's probability, so choose among those."
)
def between_scores(yours: Any, expected: Any, train: Rows, val: Rows) -> bool:
    on_a_score = any(same(yours.threshold, value) for value in score(train, val))
    return 0 < yours.threshold < 1 and not on_a_score and not misplaced(yours, expected)


@screening_report.symptom(
    "Your threshold meets the target on the validation rows, but a higher one does too, and going "
    "lower can only add false alarms. Take the first from the top whose sensitivity is `>= "
    "target`. With `roc_curve`, keep `drop_intermediate=False`."
)
def lower_than_needed(yours: Any, expected: Any) -> bool:
    return yours.threshold < expected.threshold and not misplaced(yours, expected)


@screening_report.symptom(
    "Your threshold does not reach the target on the validation rows. The sensitivity there has "
    "to be at least `target`, so the nearest value will not do if it is below."
)
def misses_target(yours: Any, expected: Any) -> bool:
    return yours.threshold > expected.threshold and not misplaced(yours, expected)


@screening_report.symptom(
    "The threshold is off where the target can be met exactly. At least `target` includes equal "
    "to it, so compare with `>=`. Otherwise no threshold meets a target of 1."
)
def target_exceeded(yours: Any, expected: Any, val: Rows, target: float) -> bool:
    return (target * val[1].sum()).is_integer() and not same(yours.threshold, expected.threshold)


@screening_report.error(
    "Labels have been paired with another set of rows. `X_train` goes with `y_train`, the "
    "validation scores with `y_val`, and the test scores with `y_test`."
)
def mixed_sets(error: str) -> bool:
    signs = "inconsistent numbers of samples", "boolean index did not", "could not be broadcast"
    return any(sign in error for sign in signs)


@screening_report.error(
    "You score with a model that has not been fitted. `clone` makes a separate copy, so keep the "
    "one that you fit and use that."
)
def not_fitted(error: str) -> bool:
    return "centre_" in error or "NotFittedError" in error


# ---------------------------------------------------------------------------------------------
reliability_points = Exercise(
    "reliability_points",
    section="Does 0.7 mean 70%?",
    returns=shapes.several(predicted=shapes.numbers, observed=shapes.numbers),
    by_hand=["sklearn.metrics", "sklearn.calibration.calibration_curve"],
    hints=[
        "First give each row a bin number. Then take two means in each bin that has rows.",
        "`np.linspace(0, 1, n_bins + 1)` gives the edges. A bin takes values above its lower edge, "
        "up to and including its upper edge. Only 0 needs extra care.",
    ],
)


def forecast(y_true: Any, probabilities: Any, n_bins: int) -> dict[str, Any]:
    return dict(y_true=np.array(y_true), probabilities=np.array(probabilities), n_bins=n_bins)


def in_bins(rng: Rng, bins: list[int], n_bins: int) -> dict[str, Any]:
    """Rows in the given bins, clear of every edge, so that rounding cannot move one."""
    places = rng.permutation(np.repeat(bins, rng.randint(2, 6, len(bins))))
    probabilities = ((places + rng.uniform(0.05, 0.95, len(places))) / n_bins).round(3)
    return forecast(rng.binomial(1, probabilities), probabilities, n_bins)


@reliability_points.cases("Rows in every bin")
def full_bins(rng: Rng) -> Cases:
    yield forecast([1, 0, 0, 1, 1, 0], [0.9, 0.1, 0.15, 0.35, 0.7, 0.2], 2)
    yield forecast([0, 1, 0, 1, 0, 1], [0.3, 0.4, 0.6, 0.7, 0.2, 0.75], 3)
    for n_bins in 5, 10:
        yield in_bins(rng, list(range(n_bins)), n_bins)


@reliability_points.cases("Empty bins")
def empty_bins(rng: Rng) -> Cases:
    yield forecast([0, 1, 1], [0.1, 0.2, 0.9], 3)
    yield in_bins(rng, [1, 2, 4], 6)


@reliability_points.cases("Values on an edge")
def on_edges(rng: Rng) -> Cases:
    # Halves and quarters are exact in binary, so every way of finding the edges agrees.
    yield forecast([0, 1, 1], [0.2, 0.5, 0.8], 2)
    yield forecast([1, 0, 1, 0], [0.0, 0.2, 0.7, 1.0], 2)
    yield forecast([0, 1, 0, 0, 1, 1], [0.0, 0.25, 0.4, 0.75, 0.9, 1.0], 4)


def _means(y_true: Array, probabilities: Array, bins: Array, keep: Any = True) -> Curve:
    groups = [rows for number in np.unique(bins) if (rows := (bins == number) & keep).any()]
    return [probabilities[rows].mean() for rows in groups], [y_true[rows].mean() for rows in groups]


def _bins(probabilities: Array, n_bins: int) -> Array:
    return np.maximum(np.ceil(probabilities * n_bins), 1)


UPPER = "A value on an edge goes to the bin above it. Here it belongs to the one below"


@reliability_points.mistake(f"{UPPER}: a bin takes `low < p <= high`, and the first also takes 0.")
def edge_goes_up(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.minimum(np.floor(probabilities * n_bins), n_bins - 1))


@reliability_points.mistake(
    f"{UPPER}. That also keeps a probability of 1 in the last bin, instead of an extra one."
)
def extra_bin_for_one(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.floor(probabilities * n_bins))


@reliability_points.mistake(
    f"{UPPER}. As it is, a probability of 1 falls in no bin, and the surest forecasts go unchecked."
)
def one_lost(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.floor(probabilities * n_bins), probabilities < 1)


@reliability_points.mistake(
    "A probability of exactly 0 falls in none of your bins. Trees give many of those, and they "
    "need checking too. Let the first bin include its lower edge."
)
def zero_lost(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, _bins(probabilities, n_bins), probabilities > 0)


@reliability_points.mistake(
    "A probability of exactly 0 gets a bin of its own. It belongs to the first bin."
)
def extra_bin_for_zero(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.ceil(probabilities * n_bins))


@reliability_points.mistake(
    "A value on an edge is counted in both bins. Each row belongs to one: a bin takes "
    "`low < p <= high`, and the first also takes 0."
)
def edge_in_both(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    groups = [np.abs(probabilities * n_bins - low - 0.5) <= 0.5 for low in range(n_bins)]
    means = [(probabilities[rows].mean(), y_true[rows].mean()) for rows in groups if rows.any()]
    return tuple(zip(*means))  # type: ignore[return-value]


@reliability_points.mistake(
    "Your bins run from the lowest probability to the highest, so they move with the data. Fix "
    "the edges from 0 to 1, and two models can be compared bin by bin."
)
def bins_span_the_data(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    edges = np.linspace(probabilities.min(), probabilities.max(), n_bins + 1)
    return _means(y_true, probabilities, np.searchsorted(edges[1:-1], probabilities))


@reliability_points.mistake(
    "Your bins hold equal numbers of rows. That is a useful diagram too, but this one asks for "
    "bins of equal width."
)
def quantile_bins(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    edges = np.quantile(probabilities, np.linspace(0, 1, n_bins + 1))
    return _means(y_true, probabilities, np.searchsorted(edges[1:-1], probabilities))


@reliability_points.mistake(
    "You make one bin too few. `n_bins` bins need `n_bins + 1` edges, from 0 to 1."
)
def one_edge_short(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, _bins(probabilities, n_bins - 1))


@reliability_points.mistake(
    "You round to the nearest edge, which makes an extra bin and halves the two at the ends. A bin "
    "runs from one edge to the next."
)
def nearest_edge(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.round(probabilities * n_bins))


@reliability_points.error(
    "An empty bin has no mean, and you divide by its size. Skip the bins that have no rows."
)
def divides_by_empty(error: str) -> bool:
    return error.startswith("ZeroDivisionError")


@reliability_points.symptom(
    "You keep a point for each empty bin. It has no mean and no share, and a stand-in would be "
    "drawn as if it were evidence. Leave those bins out."
)
def empty_bins_kept(yours: Any, expected: Any, n_bins: int) -> bool:
    return len(expected.predicted) < n_bins == len(yours.predicted)


@reliability_points.symptom(
    "The points are right but out of order. Return them from the lowest bin to the highest."
)
def bins_out_of_order(yours: Any, expected: Any) -> bool:
    return sorted(points(yours)) == points(expected)


@reliability_points.symptom(
    "You leave out the bins that have no positives. Their share is 0, and that is evidence too. "
    "Skip a bin only if it has no rows."
)
def zero_share_dropped(yours: Any, expected: Any) -> bool:
    return points(yours) == [point for point in points(expected) if point[1] > 0]


@reliability_points.symptom(
    "A bin at one end is missing. Check where your loop starts and stops. Given all the edges, "
    "`np.digitize` numbers the bins from 1, not from 0."
)
def end_bin_lost(yours: Any, expected: Any) -> bool:
    return points(yours) in (points(expected)[:-1], points(expected)[1:])


@reliability_points.symptom(
    "`observed` is right, but `predicted` is not the mean of the probabilities in each bin. The "
    "middle or the edge of a bin will not do: its rows may crowd at one end, and a calibrated "
    "model would then look off."
)
def not_mean_probability(yours: Any, expected: Any) -> bool:
    return same(yours.observed, expected.observed) and not rounds(yours, expected)


@reliability_points.symptom(
    "`predicted` is right, but `observed` is not each bin's share of positives. That is the mean "
    "of `y_true` over the rows of that bin. It needs no threshold, and is not an accuracy."
)
def not_share_of_positives(yours: Any, expected: Any) -> bool:
    return same(yours.predicted, expected.predicted) and not rounds(yours, expected)


def rounds(yours: Any, expected: Any) -> bool:
    """Mere rounding has a message of its own."""
    return any(same(yours, np.round(expected, digits)) for digits in range(2, 6))


# ---------------------------------------------------------------------------------------------
q_halved_probabilities = Question(
    "q_halved_probabilities",
    section="The Brier score",
    explanations=dict(
        a="Halving keeps the order of the rows, which is all that the AUC and AP see. The Brier "
        "score looks at the values, and a forecast of 0.4 now comes true 80% of the time.",
        b="AP tries every distinct score as a threshold. After halving, does any of those "
        "thresholds flag a different set of rows than it did before?",
        c="That would lower the recall of `predict`. The AUC uses every threshold, and depends "
        "only on which rows outrank which.",
        d="The negatives do gain, but the positives lose more. Among rows that are positive with "
        "probability p, the squared error is smallest when you forecast p.",
    ),
)

# ---------------------------------------------------------------------------------------------
macro_micro_recall = Exercise(
    "macro_micro_recall",
    section="More than two classes",
    returns=shapes.several(macro=shapes.number, micro=shapes.number),
    by_hand=["sklearn.metrics"],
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


@macro_micro_recall.symptom(
    "Both of your numbers are the micro average. Weighting classes by size, or pooling their "
    "counts, lets the big ones decide. Macro is the plain mean of the separate recalls."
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
    "You go wrong only where a class is never predicted. A table such as `pd.crosstab` has no "
    "column for it, so its diagonal no longer holds the hits. Take the classes from `y_true`, and "
    "give this one a recall of 0."
)
def class_without_column(y_true: Array, y_pred: Array) -> bool:
    return set(y_pred) < set(y_true)


@macro_micro_recall.symptom(
    "Macro is right, but micro is not. Add up TP over the classes, and divide by the sum of "
    "TP + FN. Each row is counted once, and true negatives play no part."
)
def wrong_micro(yours: Any, expected: Any) -> bool:
    return same(yours.macro, expected.macro) and not rounds(yours, expected)


@macro_micro_recall.symptom(
    "Micro is right, but macro is not. For every class in `y_true`, divide its hits by its own "
    "number of true rows. Then take the plain mean over all those classes."
)
def wrong_macro(yours: Any, expected: Any) -> bool:
    return same(yours.micro, expected.micro) and not rounds(yours, expected)


@macro_micro_recall.error(
    "Your code treats the labels as numbers or positions, and they can be strings. Loop over "
    "`np.unique(y_true)`, and compare with `==`."
)
def labels_as_numbers(error: str, y_true: Array) -> bool:
    return y_true.dtype.kind == "U" and error.startswith(("TypeError", "IndexError", "UFunc"))


@macro_micro_recall.error(
    "You divide by the size of a class that has no rows. Take the classes from `y_true`, and count "
    "each one's rows there too, not in `y_pred`."
)
def empty_class(error: str) -> bool:
    return error.startswith("ZeroDivisionError")
