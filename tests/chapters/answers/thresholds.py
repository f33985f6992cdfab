"""Model-labelled answers, as learners might write them."""

import copy
import math
import statistics
from collections import Counter

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import clone
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_recall_curve, recall_score, roc_curve
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline

from tests.chapters.answers import right, wrong


# pr_points ----------------------------------------------------------------------------------------
def curve(y, s, thresholds):
    hits = [np.sum(y[s >= t]) for t in thresholds]
    return np.array(hits) / sum(y), np.array(hits) / [np.sum(s >= t) for t in thresholds]


def descending(s):
    return sorted(set(s), reverse=True)


@right("pr_points")
def by_counts(y, s):
    return curve(y, s, descending(s))


@right("pr_points")
def by_groupby(y, s):
    sums = pd.Series(y).groupby(s).agg(["sum", "size"]).iloc[::-1].cumsum()
    return sums["sum"] / y.sum(), sums["sum"] / sums["size"]


def per_row(y, s):
    hits = np.cumsum(y[np.argsort(-s)])
    return hits / hits[-1], hits / np.arange(1, len(y) + 1)


@right("pr_points")
def by_running_sums(y, s):
    return np.array(per_row(y, s))[:, np.diff(np.sort(-s), append=np.inf) > 0]


@right("pr_points")
def table_of_flags(y_true, scores):
    flags = scores >= np.unique(scores)[::-1, None]
    return np.array([flags @ y_true / y_true.sum(), flags @ y_true / flags.sum(axis=1)])


@right("pr_points")
def later_rows_overwrite(y_true, scores):
    points, tp = {}, 0
    for n, (score, label) in enumerate(sorted(zip(scores, y_true), reverse=True), 1):
        tp += label
        points[score] = tp / sum(y_true), tp / n
    return tuple(zip(*points.values()))


@right("pr_points")
def binned_counts(y_true, scores):
    _, group, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    tp = np.bincount(group, y_true).cumsum()
    return tp / tp[-1], tp / sizes.cumsum()


def slips(exercise, **answers):
    """Register one-line wrong answers under the diagnosis that each has to get."""
    for diagnosis, answer in answers.items():
        answer.__name__ = diagnosis
        wrong(exercise, diagnosis)(answer)


slips(
    "pr_points",
    nobody_flagged=lambda y, s: [sum(y[s > t].tolist()) / len(y[s > t]) for t in s],
    unequal_lengths=lambda y, s: (np.r_[0, by_counts(y, s)[0]], by_counts(y, s)[1]),
    added_start=lambda y, s: np.c_[[0, 1], by_counts(y, s)],
    strictly_above=lambda y, s: curve(y, s, np.nextafter(descending(s), np.inf)),
    out_of_order=lambda y, s: curve(y, s, np.unique(s)),
    threshold_grid=lambda y, s: curve(y, s, np.linspace(1, 0, 101)),
    repeated_points=lambda y, s: curve(y, s, np.sort(s)[::-1]),
    point_per_row=lambda y, s: per_row(y, s),
    missing_points=lambda y, s: curve(y, s, descending(s[y == 1])),
    first_of_tie=lambda y, s: np.array(per_row(y, s))[:, np.diff(np.sort(-s), prepend=-np.inf) > 0],
    wrong_precision=lambda y, s: (by_counts(y, s)[0], 1 - by_counts(y, s)[1]),
    wrong_recall=lambda y, s: (by_counts(y, s)[0] * sum(y) / 4, by_counts(y, s)[1]),
    wrong_order=lambda y, s: by_counts(y, s)[::-1],
    library_call=lambda y, s: metrics.precision_recall_curve(y, s)[:2],
)


@wrong("pr_points", "first_of_tie")
def first_row_of_each_tie(y_true, scores):
    table = pd.DataFrame({"y": y_true, "s": scores}).sort_values("s", ascending=False)
    table["tp"], table["n"] = table.y.cumsum(), range(1, len(table) + 1)
    table = table.drop_duplicates("s")
    return table.tp / y_true.sum(), table.tp / table.n


@wrong("pr_points", "wrong_precision")
def counts_groups_as_rows(y_true, scores):
    tp = pd.Series(y_true).groupby(scores).sum().to_numpy()[::-1].cumsum()
    return tp / y_true.sum(), tp / np.arange(1, len(tp) + 1)


@wrong("pr_points", "missing_points")
def stops_at_full_recall(y_true, scores):
    recall, precision = [], []
    for cut in np.unique(scores)[::-1]:
        recall.append(y_true[scores >= cut].sum() / y_true.sum())
        precision.append(y_true[scores >= cut].mean())
        if recall[-1] == 1:
            break
    return recall, precision


@wrong("pr_points", "counts_carry_over")
def counters_never_reset(y_true, scores):
    recall, precision, tp, fp, fn = [], [], 0, 0, 0
    for cut in np.unique(scores)[::-1]:
        tp += np.sum((scores >= cut) & (y_true == 1))
        fp += np.sum((scores >= cut) & (y_true == 0))
        fn += np.sum((scores < cut) & (y_true == 1))
        recall.append(tp / (tp + fn))
        precision.append(tp / (tp + fp))
    return recall, precision


@wrong("pr_points", "wrong_recall")
def four_faults_as_in_the_lesson(y_true, scores):
    cuts = np.unique(scores)[::-1]
    return [y_true[scores >= c].sum() / 4 for c in cuts], [y_true[scores >= c].mean() for c in cuts]


@wrong("pr_points", "wrong_precision")
def accuracy_for_precision(y_true, scores):
    cuts = np.unique(scores)[::-1]
    return [np.mean(scores[y_true == 1] >= c) for c in cuts], [
        np.mean((scores >= c) == y_true) for c in cuts
    ]


def running_hits(y_true, scores):
    return np.cumsum(y_true[np.argsort(-scores)])


@wrong("pr_points", "starts_at_nothing")
def origin_and_share_of_all_rows(y_true, scores):
    hits = np.r_[0, running_hits(y_true, scores)]
    return hits / y_true.sum(), hits / len(y_true)


@wrong("pr_points", "recall_falls")
def upwards_and_share_of_all_rows(y_true, scores):
    hits = running_hits(y_true, scores)[::-1]
    return hits / y_true.sum(), hits / len(y_true)


@wrong("pr_points", "recall_ends_elsewhere")
def both_over_all_rows(y_true, scores):
    return [running_hits(y_true, scores) / len(y_true)] * 2


# ap_from_points -----------------------------------------------------------------------------------
@right("ap_from_points")
def by_loop(r, p):
    total = before = 0
    for recall, precision in zip(r, p):
        total += (recall - before) * precision
        before = recall
    return total


@right("ap_from_points")
def by_weighted_mean(r, p):
    return np.average(p, weights=pd.Series(r).diff().fillna(r[0]))


@right("ap_from_points")
def by_horizontal_slices(r, p):
    return r @ (p - np.append(p[1:], 0))


@right("ap_from_points")
def summed_by_parts(recall, precision):
    return recall @ (precision - np.append(precision[1:], 0))


@right("ap_from_points")
def first_point_at_each_recall(recall, precision):
    levels, first = np.unique(recall, return_index=True)
    return np.ediff1d(levels, to_begin=levels[0]).dot(precision[first])


@right("ap_from_points")
def shifted_series(recall, precision):
    r = pd.Series(recall)
    return math.fsum((r - r.shift(fill_value=0)) * precision)


slips(
    "ap_from_points",
    trapezoids=lambda r, p: np.trapezoid(p, r),
    earlier_precision=lambda r, p: np.sum(np.diff(r) * p[:-1]),
    plain_mean=lambda r, p: p.mean(),
    recall_for_gain=lambda r, p: np.sum(r * p),
    averaged_twice=lambda r, p: np.mean(np.diff(r, prepend=0) * p),
    negative_gains=lambda r, p: -by_loop(r, p),
    axes_swapped=lambda r, p: by_loop(p, r),
    one_width_short=lambda r, p: np.sum(np.diff(r) * p),
)


@wrong("ap_from_points", "recall_for_gain")
def previous_never_moves(recall, precision):
    total, previous = 0, 0
    for r, p in zip(recall, precision):
        total += (r - previous) * p
    return total


@wrong("ap_from_points", "equal_gains")
def mean_where_recall_rises(recall, precision):
    return precision[np.diff(recall, prepend=0) > 0].mean()


@wrong("ap_from_points", "averaged_twice")
def mean_of_the_products(recall, precision):
    return np.mean(np.diff(recall, prepend=0) * precision)


@wrong("ap_from_points", "one_rectangle")
def total_overwritten(recall, precision):
    previous = 0
    for r, p in zip(recall, precision):
        total = (r - previous) * p
        previous = r
    return total


@wrong("ap_from_points", "last_step_lost")
def last_point_left_out(recall, precision):
    padded = [0, *recall]
    return sum((padded[i + 1] - padded[i]) * precision[i] for i in range(len(recall) - 1))


@wrong("ap_from_points", "first_height")
def first_precision_taken_as_one(recall, precision):
    return recall[0] + np.sum(np.diff(recall) * precision[1:])


@wrong("ap_from_points", "single_point")
def wants_two_points(recall, precision):
    return np.diff(recall, prepend=0) @ precision if len(recall) > 1 else 0.0


# cheapest_threshold -------------------------------------------------------------------------------
@right("cheapest_threshold")
def upwards(y, s, a, b):
    least = math.inf
    for t in [*sorted(s), math.inf]:
        _, fp, fn, _ = metrics.confusion_matrix(y, s >= t).ravel()
        if a * fp + b * fn <= least:
            least, best = a * fp + b * fn, t
    return best


@right("cheapest_threshold")
def by_savings(y, s, a, b):
    saved = pd.Series(np.where(y, b, -a)).groupby(s).sum().iloc[::-1].cumsum()
    return saved.idxmax() if saved.max() > 0 else float("inf")


@wrong("cheapest_threshold", "counts_from_rates")
def by_roc(y, s, a, b):
    fpr, tpr, thresholds = metrics.roc_curve(y, s, drop_intermediate=False)
    return thresholds[np.argmin(a * fpr * sum(y == 0) + b * (1 - tpr) * sum(y))]


@right("cheapest_threshold")
def counts_from_roc(y_true, scores, cost_fp, cost_fn):
    fpr, tpr, cuts = roc_curve(y_true, scores)
    return cuts[
        np.argmin(
            np.round(cost_fp * fpr * np.sum(y_true == 0) + cost_fn * (1 - tpr) * y_true.sum())
        )
    ]


@right("cheapest_threshold")
def largest_saving(y_true, scores, cost_fp, cost_fn):
    saving = np.where(y_true == 1, cost_fn, -cost_fp)
    return max((saving[scores >= c].sum(), c) for c in {math.inf, *scores})[1]


@right("cheapest_threshold")
def library_confusion_matrix(y_true, scores, cost_fp, cost_fn):
    cuts = np.append(scores, np.inf)
    costs = np.array(
        [np.sum(confusion_matrix(y_true, scores >= c) * [[0, cost_fp], [cost_fn, 0]]) for c in cuts]
    )
    return cuts[costs == costs.min()].max()


def bill(y, flagged, a, b):
    return a * np.sum(flagged & (y == 0)) + b * np.sum(~flagged & (y == 1))


def search(y, s, a, b, candidates):
    return candidates[np.argmin([bill(y, s >= t, a, b) for t in candidates])]


def everything(s):
    return [math.inf, *descending(s)]


slips(
    "cheapest_threshold",
    by_formula=lambda y, s, a, b: a / (a + b),
    returns_cost=lambda y, s, a, b: min(bill(y, s >= t, a, b) for t in everything(s)),
    returns_position=lambda y, s, a, b: np.argmin([bill(y, s >= t, a, b) for t in everything(s)]),
    lower_of_equals=lambda y, s, a, b: search(y, s, a, b, everything(s)[::-1]),
    never_nobody=lambda y, s, a, b: search(y, s, a, b, descending(s)),
    neither_edge_rule=lambda y, s, a, b: search(y, s, a, b, np.unique(s)),
    one_score_low=lambda y, s, a, b: min(everything(s), key=lambda t: bill(y, s > t, a, b)),
    one_score_high=lambda y, s, a, b: everything(s)[
        np.argmin([bill(y, s >= t, a, b) for t in descending(s)])
    ],
    never_everybody=lambda y, s, a, b: search(y, s, a, b, everything(s)[:-1]),
    not_a_candidate=lambda y, s, a, b: search(y, s, a, b, np.arange(1, 100) / 100),
    splits_ties=lambda y, s, a, b: np.sort(s)[::-1][
        np.argmax(np.cumsum(np.where(y, b, -a)[np.argsort(-s)]))
    ],
    dearest=lambda y, s, a, b: search(y, s, -a, -b, everything(s)),
    always_an_end=lambda y, s, a, b: search(y, s, a, 0, everything(s)),
)


@wrong("cheapest_threshold", "prices_rates")
def cost_of_rates(y_true, scores, cost_fp, cost_fn):
    fpr, tpr, cuts = roc_curve(y_true, scores, drop_intermediate=False)
    return cuts[np.argmin(cost_fp * fpr + cost_fn * (1 - tpr))]


@wrong("cheapest_threshold", "unused_argument")
def pasted_factory_costs(y_true, scores, cost_fp, cost_fn):
    cuts = [np.inf, *np.unique(scores)[::-1]]
    return min(
        cuts, key=lambda c: np.sum(scores[y_true == 0] >= c) + 20 * np.sum(scores[y_true == 1] < c)
    )


@wrong("cheapest_threshold", "stops_at_first_rise")
def stops_when_cost_rises(y_true, scores, cost_fp, cost_fn):
    best, winner = np.inf, np.inf
    for c in [np.inf, *np.unique(scores)[::-1]]:
        cost = cost_fp * np.sum(scores[y_true == 0] >= c) + cost_fn * np.sum(
            scores[y_true == 1] < c
        )
        if cost > best:
            break
        if cost < best:
            best, winner = cost, c
    return winner


@wrong("cheapest_threshold", "splits_ties")
def running_cost_splits_ties(y_true, scores, cost_fp, cost_fn):
    order = np.argsort(-scores)
    change = np.cumsum(np.where(y_true[order] == 1, -cost_fn, cost_fp))
    return np.r_[np.inf, scores[order]][np.argmin(np.r_[0, change])]


@wrong("cheapest_threshold", "lower_of_equals")
def infinity_last_loses_ties(y_true, scores, cost_fp, cost_fn):
    cuts = [*np.unique(scores)[::-1], np.inf]
    return min(
        cuts,
        key=lambda c: (
            cost_fp * np.sum(scores[y_true == 0] >= c) + cost_fn * np.sum(scores[y_true == 1] < c)
        ),
    )


@wrong("cheapest_threshold", "equal_counts_as_miss")
def equal_score_is_also_a_miss(y_true, scores, cost_fp, cost_fn):
    cuts = [np.inf, *np.unique(scores)[::-1]]
    return min(
        cuts,
        key=lambda c: (
            cost_fp * np.sum(scores[y_true == 0] >= c) + cost_fn * np.sum(scores[y_true == 1] <= c)
        ),
    )


def by_rates(y_true, scores, cost):
    fpr, tpr, thresholds = roc_curve(y_true, scores)
    return thresholds[np.argmin(cost(fpr, tpr, *np.bincount(y_true)))]


@right("cheapest_threshold")
def rounds_counts_from_rates(y_true, scores, cost_fp, cost_fn):
    return by_rates(
        y_true, scores, lambda f, t, n, p: np.rint(cost_fp * f * n + cost_fn * (1 - t) * p)
    )


@wrong("cheapest_threshold", "counts_from_rates")
def subtracts_hits_from_rates(y_true, scores, cost_fp, cost_fn):
    return by_rates(y_true, scores, lambda f, t, n, p: cost_fp * (f * n) + cost_fn * (p - t * p))


@wrong("cheapest_threshold", "whole_number")
def lowest_of_the_swapped_costs(y_true, scores, cost_fp, cost_fn):
    flags = scores >= np.r_[np.inf, scores][:, np.newaxis]
    return min(cost_fn * (flags @ (1 - y_true)) + cost_fp * (~flags @ y_true))


# screening_report ---------------------------------------------------------------------------------
def highest(y, s, target):
    return max(t for t in s if np.mean(s[y == 1] >= t) >= target)


def measured(y, flagged):
    return np.mean(flagged[y == 1]), np.mean(~flagged[y == 0])


def report(model, fit, choose, measure, target, pick=highest, flag=np.greater_equal, column=1):
    model.fit(*fit)
    t = pick(choose[1], model.predict_proba(choose[0])[:, column], target)
    return t, *measured(measure[1], flag(model.predict_proba(measure[0])[:, column], t))


@right("screening_report")
def fitted_in_place(model, train, val, test, target):
    return list(report(model, train, val, test, target))


@right("screening_report")
def by_rank(model, train, val, test, target):
    fitted = copy.deepcopy(model).fit(pd.DataFrame(train[0]), pd.Series(train[1]))
    positives = np.sort(fitted.predict_proba(val[0][val[1] == 1])[:, 1])
    t = positives[-math.ceil(target * len(positives))]
    tn, fp, fn, tp = metrics.confusion_matrix(
        test[1], fitted.predict_proba(test[0])[:, 1] >= t
    ).flat
    return t, tp / (tp + fn), tn / (tn + fp)


@right("screening_report")
def by_fixed_threshold(model, train, val, test, target):
    scores = make_pipeline(clone(model)).fit(*train).predict_proba(val[0])[:, 1]
    _, recall, thresholds = metrics.precision_recall_curve(val[1], scores)
    t = thresholds[recall[:-1] >= target].max()
    decisions = FixedThresholdClassifier(model, threshold=t).fit(*train).predict(test[0])
    return t, *metrics.recall_score(test[1], decisions, average=None)[::-1]


@right("screening_report")
def positives_as_candidates(model, train, val, test, target):
    model.fit(*train)
    positives = model.predict_proba(val[0][val[1] == 1])[:, 1]
    cut = max(c for c in positives if np.mean(positives >= c) >= target)
    flagged = (model.predict_proba(test[0])[:, 1] >= cut).astype(int)
    return [cut, recall_score(test[1], flagged), recall_score(test[1], flagged, pos_label=0)]


@right("screening_report")
def from_the_pr_curve(model, train, val, test, target):
    fitted = copy.deepcopy(model).fit(*train)
    _, recall, cuts = precision_recall_curve(val[1], fitted.predict_proba(val[0])[:, -1])
    cut = cuts[recall[:-1] >= target][-1]
    rates = confusion_matrix(test[1], fitted.predict_proba(test[0])[:, -1] >= cut, normalize="true")
    return cut, rates[1, 1], rates[0, 0]


@right("screening_report")
def scores_both_sets_at_once(model, train, val, test, target):
    both = clone(model).fit(*train).predict_proba(np.vstack([val[0], test[0]]))[:, 1]
    chooser, scores = np.split(both, [len(val[1])])
    positives = sorted(chooser[val[1] == 1], reverse=True)
    cut = next(s for n, s in enumerate(positives, 1) if n / len(positives) >= target)
    return np.array(
        [cut, np.mean(scores[test[1] == 1] >= cut), np.mean(scores[test[1] == 0] < cut)]
    )


def joined(*parts):
    return [np.concatenate(arrays) for arrays in zip(*parts)]


def nearest(y, s, target):
    return min(s[y == 1], key=lambda t: abs(np.mean(s[y == 1] >= t) - target))


def exceeding(y, s, target):
    _, tpr, thresholds = metrics.roc_curve(y, s, drop_intermediate=False)
    return thresholds[np.argmax(tpr > target)]


slips(
    "screening_report",
    fitted_on_test=lambda m, a, b, c, t: report(m, joined(a, c), b, c, t),
    threshold_from_test=lambda m, a, b, c, t: report(m, a, c, c, t),
    fitted_on_validation=lambda m, a, b, c, t: report(m, joined(a, b), b, c, t),
    reports_validation=lambda m, a, b, c, t: report(m, a, b, b, t),
    threshold_unused=lambda m, a, b, c, t: report(m, a, b, c, t, flag=lambda s, _: s >= 0.5),
    equal_unflagged=lambda m, a, b, c, t: report(m, a, b, c, t, flag=np.greater),
    fpr_for_specificity=lambda m, a, b, c, t: abs(np.array(report(m, a, b, c, t)) - [0, 0, 1]),
    wrong_rates=lambda m, a, b, c, t: report(m, a, b, c, t, flag=np.less),
    threshold_from_training=lambda m, a, b, c, t: report(m, a, a, c, t),
    negative_column=lambda m, a, b, c, t: report(m, a, b, c, t, column=0),
    lower_than_needed=lambda m, a, b, c, t: report(m, a, b, c, t, pick=lambda y, s, _: s.min()),
    misses_target=lambda m, a, b, c, t: report(m, a, b, c, t, pick=nearest),
    target_exceeded=lambda m, a, b, c, t: report(m, a, b, c, t, pick=exceeding),
    mixed_sets=lambda m, a, b, c, t: report(m, a, (c[0], b[1]), c, t),
    wrong_order=lambda m, a, b, c, t: np.roll(report(m, a, b, c, t), -1),
    not_fitted=lambda m, a, b, c, t: m.predict_proba(b[0]),
)


@wrong("screening_report", "threshold_from_test")
def pooled_with_validation(model, train, val, test, target):
    return report(model, train, joined(val, test), test, target)


@wrong("screening_report", "threshold_from_test")
def lowered_until_the_test_passes(model, train, val, test, target):
    reports = [report(model, train, part, test, target) for part in (val, test)]
    return min(reports)


@wrong("screening_report", "changes_rows")
def sorts_in_place(model, train, val, test, target):
    train[0].sort(axis=0)
    return report(model, train, val, test, target)


@wrong("screening_report", "lower_than_needed")
def target_fixed_at_90(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    _, tpr, cuts = roc_curve(val[1], fitted.predict_proba(val[0])[:, 1], drop_intermediate=False)
    cut = cuts[np.argmax(tpr >= 0.9)]
    flagged = fitted.predict_proba(test[0])[:, 1] >= cut
    return cut, flagged[test[1] == 1].mean(), 1 - flagged[test[1] == 0].mean()


@wrong("screening_report", "misses_target")
def nearest_to_target(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    _, tpr, cuts = roc_curve(val[1], fitted.predict_proba(val[0])[:, 1], drop_intermediate=False)
    cut = cuts[np.argmin(abs(tpr - target))]
    flagged = fitted.predict_proba(test[0])[:, 1] >= cut
    return cut, flagged[test[1] == 1].mean(), 1 - flagged[test[1] == 0].mean()


@wrong("screening_report", "between_scores")
def interpolated_quantile(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    cut = np.quantile(fitted.predict_proba(val[0])[val[1] == 1, 1], 1 - target)
    flagged = fitted.predict_proba(test[0])[:, 1] >= cut
    return cut, flagged[test[1] == 1].mean(), 1 - flagged[test[1] == 0].mean()


@wrong("screening_report", "fitted_on_validation")
def refits_after_choosing(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    _, tpr, cuts = roc_curve(val[1], fitted.predict_proba(val[0])[:, 1], drop_intermediate=False)
    cut = cuts[np.argmax(tpr >= target)]
    fitted.fit(np.vstack([train[0], val[0]]), np.r_[train[1], val[1]])
    flagged = fitted.predict_proba(test[0])[:, 1] >= cut
    return cut, flagged[test[1] == 1].mean(), 1 - flagged[test[1] == 0].mean()


@wrong("screening_report", "wrong_rates")
def nearest_point_of_test_curve(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    _, tpr, cuts = roc_curve(val[1], fitted.predict_proba(val[0])[:, 1], drop_intermediate=False)
    cut = cuts[np.argmax(tpr >= target)]
    fpr, tpr, cuts = roc_curve(
        test[1], fitted.predict_proba(test[0])[:, 1], drop_intermediate=False
    )
    at = np.argmin(abs(cuts - cut))
    return cut, tpr[at], 1 - fpr[at]


@wrong("screening_report", "wrong_specificity")
def npv_for_specificity(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    _, tpr, cuts = roc_curve(val[1], fitted.predict_proba(val[0])[:, 1], drop_intermediate=False)
    cut = cuts[np.argmax(tpr >= target)]
    tn, _, fn, tp = confusion_matrix(test[1], fitted.predict_proba(test[0])[:, 1] >= cut).ravel()
    return cut, tp / (tp + fn), tn / (tn + fn)


def report_of(fitted, val, test, target, drop_intermediate=False):
    scores = fitted.predict_proba(val[0])[:, 1]
    _, tpr, thresholds = roc_curve(val[1], scores, drop_intermediate=drop_intermediate)
    threshold = thresholds[np.argmax(tpr >= target)]
    flagged = fitted.predict_proba(test[0])[:, 1] >= threshold
    return threshold, flagged[test[1] == 1].mean(), 1 - flagged[test[1] == 0].mean()


@wrong("screening_report", "lower_than_needed")
def lets_the_curve_drop_points(model, train, val, test, target):
    return report_of(clone(model).fit(*train), val, test, target, drop_intermediate=True)


@wrong("screening_report", "settings_lost")
def remakes_the_model(model, train, val, test, target):
    return report_of(type(model)().fit(*train), val, test, target)


@wrong("screening_report", "training_rows_unused")
def brings_its_own_model(model, train, val, test, target):
    return report_of(LogisticRegression().fit(*train), val, test, target)


@wrong("screening_report", "wrong_sensitivity")
def reports_the_target(model, train, val, test, target):
    threshold, _, specificity = report_of(clone(model).fit(*train), val, test, target)
    return threshold, target, specificity


@wrong("screening_report", "wrong_specificity")
def specificity_on_validation(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    return *report_of(fitted, val, test, target)[:2], report_of(fitted, val, val, target)[2]


@wrong("screening_report", "threshold_from_labels")
def curve_of_hard_labels(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    _, tpr, thresholds = roc_curve(val[1], fitted.predict(val[0]))
    threshold = thresholds[np.argmax(tpr >= target)]
    flagged = fitted.predict(test[0]) >= threshold
    return threshold, flagged[test[1] == 1].mean(), 1 - flagged[test[1] == 0].mean()


# reliability_points -------------------------------------------------------------------------------
@right("reliability_points")
def by_cut(y, p, n):
    bins = pd.cut(p, np.linspace(0, 1, n + 1), include_lowest=True)
    means = pd.DataFrame({"p": p, "y": y}).groupby(bins, observed=True).mean()
    return means["p"], means["y"]


def binned(y, p, n):
    return [
        [(q, label) for q, label in zip(p, y) if i / n < q <= (i + 1) / n or q == i == 0]
        for i in range(n)
    ]


@right("reliability_points")
def by_lists(y, p, n):
    return zip(*[np.mean(rows, axis=0) for rows in binned(y, p, n) if rows])


@right("reliability_points")
def by_bincount(y, p, n):
    bins = np.clip(np.ceil(p * n).astype(int) - 1, 0, None)
    sizes = np.bincount(bins)
    return [(np.bincount(bins, values) / sizes)[sizes > 0] for values in (p, y)]


@right("reliability_points")
def first_edge_not_below(y_true, probabilities, n_bins):
    bins = {}
    for label, p in zip(y_true, probabilities):
        bins.setdefault(next(i for i in range(n_bins) if p <= (i + 1) / n_bins), []).append(
            (p, label)
        )
    return np.array([np.mean(bins[i], axis=0) for i in sorted(bins)]).T


@right("reliability_points")
def mirrored_histogram(y_true, probabilities, n_bins):
    n, p, y = (
        np.histogram(-probabilities, n_bins, (-1, 0), weights=w)[0][::-1]
        for w in (None, probabilities, y_true)
    )
    return p[n > 0] / n[n > 0], y[n > 0] / n[n > 0]


@right("reliability_points")
def edges_passed(y_true, probabilities, n_bins):
    bins = (probabilities[:, None] > np.arange(1, n_bins) * (1 / n_bins)).sum(axis=1)
    return pd.Series(probabilities).groupby(bins).mean(), pd.Series(y_true).groupby(bins).mean()


slips(
    "reliability_points",
    divides_by_empty=lambda y, p, n: [
        [sum(row[i] for row in rows) / len(rows) for rows in binned(y, p, n)] for i in (0, 1)
    ],
    empty_bins_kept=lambda y, p, n: [
        [np.mean([row[i] for row in rows]) for rows in binned(y, p, n)] for i in (0, 1)
    ],
    bins_out_of_order=lambda y, p, n: np.array(by_bincount(y, p, n))[:, ::-1],
    end_bin_lost=lambda y, p, n: np.array(by_bincount(y, p, n))[:, :-1],
    not_mean_probability=lambda y, p, n: (np.arange(n) / n, by_bincount(y, p, n)[1]),
    accuracy_observed=lambda y, p, n: by_bincount(y == (p >= 0.5), p, n),
    wrong_order=lambda y, p, n: by_bincount(y, p, n)[::-1],
    library_call=lambda y, p, n: calibration_curve(y, p, n_bins=n)[::-1],
)


@wrong("reliability_points", "edge_in_both")
def both_edges_included(y_true, probabilities, n_bins):
    bins = [
        (probabilities >= i / n_bins) & (probabilities <= (i + 1) / n_bins) for i in range(n_bins)
    ]
    return [probabilities[b].mean() for b in bins if b.any()], [
        y_true[b].mean() for b in bins if b.any()
    ]


@wrong("reliability_points", "extra_bin_for_zero")
def zero_gets_its_own_bin(y_true, probabilities, n_bins):
    means = (
        pd.DataFrame({"p": probabilities, "y": y_true})
        .groupby(np.ceil(probabilities * n_bins))
        .mean()
    )
    return means.p, means.y


@wrong("reliability_points", "one_edge_short")
def one_edge_too_few(y_true, probabilities, n_bins):
    bins = np.searchsorted(np.linspace(0, 1, n_bins)[1:-1], probabilities)
    means = pd.DataFrame({"p": probabilities, "y": y_true}).groupby(bins).mean()
    return means.p, means.y


@wrong("reliability_points", "bins_out_of_order")
def bins_in_order_of_appearance(y_true, probabilities, n_bins):
    bins = np.maximum(np.ceil(probabilities * n_bins), 1)
    means = pd.DataFrame({"p": probabilities, "y": y_true}).groupby(bins, sort=False).mean()
    return means.p, means.y


@wrong("reliability_points", "zero_share_dropped")
def skips_bins_without_positives(y_true, probabilities, n_bins):
    bins = np.maximum(np.ceil(probabilities * n_bins), 1)
    kept = [bins == b for b in range(1, n_bins + 1) if y_true[bins == b].any()]
    return [probabilities[b].mean() for b in kept], [y_true[b].mean() for b in kept]


@wrong("reliability_points", "not_share_of_positives")
def share_of_all_positives(y_true, probabilities, n_bins):
    bins = np.maximum(np.ceil(probabilities * n_bins), 1)
    kept = [bins == b for b in np.unique(bins)]
    return [probabilities[b].mean() for b in kept], [y_true[b].sum() / y_true.sum() for b in kept]


@wrong("reliability_points", "evenly_spaced")
def middles_and_counts(y_true, probabilities, n_bins):
    counts, edges = np.histogram(probabilities[y_true == 1], n_bins, (0, 1))
    return (edges[:-1] + edges[1:]) / 2, counts


@wrong("reliability_points", "whole_observed")
def sums_for_means(y_true, probabilities, n_bins):
    return [
        np.histogram(probabilities, n_bins, (0, 1), weights=w)[0] for w in (probabilities, y_true)
    ]


@wrong("reliability_points", "other_bin_count")
def a_bin_short_and_thresholded(y_true, probabilities, n_bins):
    return by_bincount(y_true == (probabilities > 0.5), probabilities, n_bins - 1)


# macro_micro_recall -------------------------------------------------------------------------------
@right("macro_micro_recall")
def by_counters(y, guess):
    sizes, hits = Counter(y), Counter(a for a, b in zip(y, guess) if a == b)
    return sum(hits[c] / sizes[c] for c in sizes) / len(sizes), hits.total() / sizes.total()


@right("macro_micro_recall")
def by_pandas(y, guess):
    hits = pd.Series(y == guess)
    return [hits.groupby(y).mean().mean(), hits.mean()]


@right("macro_micro_recall")
def by_matrix(y, guess):
    labels = np.unique(y)
    matrix = pd.crosstab(y, guess).reindex(columns=labels, fill_value=0).to_numpy()
    return np.mean(np.diag(matrix) / matrix.sum(axis=1)), np.trace(matrix) / matrix.sum()


@right("macro_micro_recall")
def rows_weighted_by_rarity(y_true, y_pred):
    sizes = Counter(y_true)
    return np.average(y_true == y_pred, weights=[1 / sizes[c] for c in y_true]), np.mean(
        y_true == y_pred
    )


@right("macro_micro_recall")
def squared_up_crosstab(y_true, y_pred):
    table = pd.crosstab(y_true, y_pred)
    table = table.reindex(columns=table.index, fill_value=0).to_numpy()
    return [np.mean(np.diag(table) / table.sum(axis=1)), np.trace(table) / table.sum()]


@right("macro_micro_recall")
def two_counters(y_true, y_pred):
    sizes, hits = Counter(y_true), Counter(t for t, p in zip(y_true, y_pred) if t == p)
    return statistics.mean(hits[c] / sizes[c] for c in sizes), hits.total() / sizes.total()


slips(
    "macro_micro_recall",
    micro_twice=lambda y, g: (np.mean(y == g),) * 2,
    recalls_summed=lambda y, g: (pd.Series(y == g).groupby(y).mean().sum(), np.mean(y == g)),
    assumed_classes=lambda y, g: (
        np.mean([np.mean(g[y == c] == c) for c in range(len(set(y)))]),
        np.mean(y == g),
    ),
    wrong_micro=lambda y, g: (by_pandas(y, g)[0], np.sum(y == g)),
    wrong_macro=lambda y, g: (np.mean(g[y == 1] == 1), np.mean(y == g)),
    labels_as_numbers=lambda y, g: (
        np.mean(np.bincount(y, y == g) / np.bincount(y)),
        np.mean(y == g),
    ),
    empty_class=lambda y, g: (
        np.mean([int(sum(g[y == c] == c)) / int(sum(y == c)) for c in range(len(set(y)))]),
        np.mean(y == g),
    ),
    wrong_order=lambda y, g: by_pandas(y, g)[::-1],
)


@wrong("macro_micro_recall", "class_without_column")
def diagonal_of_a_narrow_crosstab(y_true, y_pred):
    table = pd.crosstab(y_true, y_pred).to_numpy()
    hits = np.diag(table)
    return np.mean(hits / table.sum(axis=1)[: len(hits)]), hits.sum() / table.sum()


@wrong("macro_micro_recall", "accuracy_per_class")
def one_against_rest_accuracy(y_true, y_pred):
    return np.mean([np.mean((y_true == c) == (y_pred == c)) for c in set(y_true)]), np.mean(
        y_true == y_pred
    )


@wrong("macro_micro_recall", "wrong_macro")
def counts_carry_over(y_true, y_pred):
    hits, rows, recalls = 0, 0, []
    for c in np.unique(y_true):
        hits += np.sum((y_true == c) & (y_pred == c))
        rows += np.sum(y_true == c)
        recalls.append(hits / rows)
    return np.mean(recalls), hits / rows


@wrong("macro_micro_recall", "zero_recall_dropped")
def classes_without_hits_vanish(y_true, y_pred):
    recalls = pd.Series(y_true[y_true == y_pred]).value_counts() / pd.Series(y_true).value_counts()
    return recalls.mean(), np.mean(y_true == y_pred)


@wrong("macro_micro_recall", "wrong_macro")
def three_classes_assumed(y_true, y_pred):
    return sum(np.mean(y_pred[y_true == c] == c) for c in set(y_true)) / 3, np.mean(
        y_true == y_pred
    )


@wrong("macro_micro_recall", "wrong_macro")
def every_error_is_a_miss(y_true, y_pred):
    hits = np.array([np.sum((y_true == c) & (y_pred == c)) for c in np.unique(y_true)])
    misses = np.sum(y_true != y_pred)
    return np.mean(hits / (hits + misses)), hits.sum() / (hits.sum() + misses)


@wrong("macro_micro_recall", "macro_is_accuracy")
def weighted_and_a_count(y_true, y_pred):
    return np.mean(y_true == y_pred), np.sum(y_true == y_pred)


@wrong("macro_micro_recall", "above_one")
def hits_per_class_and_in_all(y_true, y_pred):
    return np.sum(y_true == y_pred) / len(set(y_true)), np.sum(y_true == y_pred)


@wrong("macro_micro_recall", "macro_is_precision")
def precisions_and_error_rate(y_true, y_pred):
    return np.mean([np.mean(y_true[y_pred == k] == k) for k in set(y_pred)]), np.mean(
        y_true != y_pred
    )


@wrong("macro_micro_recall", "table_not_square")
def diagonal_of_a_crosstab(y_true, y_pred):
    table = pd.crosstab(y_true, y_pred).to_numpy()
    return np.mean(np.diag(table) / table.sum(1)), np.trace(table) / table.sum()
