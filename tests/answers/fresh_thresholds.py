"""A fresh set of answers: model-labelled, written without sight of the known mistakes."""

import copy
import math
import statistics
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import confusion_matrix, precision_recall_curve, recall_score, roc_curve

from tests.answers import right, wrong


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


@wrong("screening_report", "wrong_rates")
def npv_for_specificity(model, train, val, test, target):
    fitted = clone(model).fit(*train)
    _, tpr, cuts = roc_curve(val[1], fitted.predict_proba(val[0])[:, 1], drop_intermediate=False)
    cut = cuts[np.argmax(tpr >= target)]
    tn, _, fn, tp = confusion_matrix(test[1], fitted.predict_proba(test[0])[:, 1] >= cut).ravel()
    return cut, tp / (tp + fn), tn / (tn + fn)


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
