import copy
import math
from collections import Counter

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import clone
from sklearn.calibration import calibration_curve
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline

from tests.answers import right, wrong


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


def bill(y, flagged, a, b):
    return a * np.sum(flagged & (y == 0)) + b * np.sum(~flagged & (y == 1))


def search(y, s, a, b, candidates):
    return candidates[np.argmin([bill(y, s >= t, a, b) for t in candidates])]


def everything(s):
    return [math.inf, *descending(s)]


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


@right("cheapest_threshold")
def by_roc(y, s, a, b):
    fpr, tpr, thresholds = metrics.roc_curve(y, s, drop_intermediate=False)
    return thresholds[np.argmin(a * fpr * sum(y == 0) + b * (1 - tpr) * sum(y))]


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


def highest(y, s, target):
    return max(t for t in s if np.mean(s[y == 1] >= t) >= target)


def measured(y, flagged):
    return np.mean(flagged[y == 1]), np.mean(~flagged[y == 0])


def joined(*parts):
    return [np.concatenate(arrays) for arrays in zip(*parts)]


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
    not_mean_probability=lambda y, p, n: ((np.arange(n) + 0.5) / n, by_bincount(y, p, n)[1]),
    not_share_of_positives=lambda y, p, n: by_bincount(y == (p >= 0.5), p, n),
    wrong_order=lambda y, p, n: by_bincount(y, p, n)[::-1],
    library_call=lambda y, p, n: calibration_curve(y, p, n_bins=n)[::-1],
)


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
