"""Model-labelled answers, as learners might write them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from fractions import Fraction
from itertools import groupby, pairwise, product

import numpy as np
import pandas as pd
from numpy import trapezoid as area_rule
from scipy.stats import rankdata
from sklearn import metrics

from tests.chapters.answers import right, wrong


# rates_at -----------------------------------------------------------------------------------------
def counts(y, flagged):
    return [int(np.sum((y == truth) & (flagged == flag))) for truth in (0, 1) for flag in (0, 1)]


@right("rates_at")
def rates_by_counting(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return [fp / (fp + tn), tp / (tp + fn)]


@right("rates_at")
def rates_by_groupby(y, s, t):
    return pd.Series(s).ge(t).groupby(y).mean()


@right("rates_at")
def grouped(y_true, scores, threshold):
    return pd.Series(scores).ge(threshold).groupby(y_true).mean()


@right("rates_at")
def weighted_bincount(y_true, scores, threshold):
    return np.bincount(y_true, weights=scores >= threshold) / np.bincount(y_true)


@right("rates_at")
def searches_each_class(y_true, scores, threshold):
    piles = [np.sort(scores[y_true == label]) for label in (0, 1)]
    return [1 - np.searchsorted(pile, threshold) / len(pile) for pile in piles]


@wrong("rates_at", "flags_low_scores")
def below(y, s, t):
    return rates_by_counting(y, -s, -t)


@wrong("rates_at", "specificity_for_fpr")
def specificity_first(y, s, t):
    return np.mean(s[y == 0] < t), np.mean(s[y == 1] >= t)


@wrong("rates_at", "miss_rate_for_tpr")
def misses(y, s, t):
    return np.mean(s[y == 0] >= t), np.mean(s[y == 1] < t)


@wrong("rates_at", "counts_for_rates")
def raw_counts(y, s, t):
    return counts(y, s >= t)[1::2]


@wrong("rates_at", "share_of_all_rows")
def over_n(y, s, t):
    return np.mean((s >= t) & (y == 0)), np.mean((s >= t) & (y == 1))


@wrong("rates_at", "share_of_predictions")
def precision_up(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return fp / (fp + tn), tp / max(tp + fp, 1)


@wrong("rates_at", "share_of_other_class")
def both_over_positives(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return fp / y.sum(), tp / y.sum()


@wrong("rates_at", "wrong_order")
def tpr_first(y, s, t):
    return rates_by_counting(y, s, t)[::-1]


@wrong("rates_at", "share_of_predictions")
def shares_of_the_flagged(y_true, scores, threshold):
    flagged = y_true[scores >= threshold]
    return np.mean(flagged == 0), np.mean(flagged == 1)


@wrong("rates_at", "always_half")
def rounds_the_scores(y_true, scores, threshold):
    flagged = np.round(scores) == 1
    return flagged[y_true == 0].mean(), flagged[y_true == 1].mean()


@wrong("rates_at", "rates_add_to_one")
def fpr_is_one_minus_tpr(y_true, scores, threshold):
    tpr = np.mean(scores[y_true == 1] >= threshold)
    return 1 - tpr, tpr


@wrong("rates_at", "share_of_other_class")
def both_over_the_positives(y_true, scores, threshold):
    flagged = scores >= threshold
    return flagged[y_true == 0].sum() / y_true.sum(), flagged[y_true == 1].sum() / y_true.sum()


@wrong("rates_at", "labels_as_positions")
def labels_as_a_mask(y_true, scores, threshold):
    flagged = scores >= threshold
    return flagged[~y_true].mean(), flagged[y_true].mean()


@wrong("rates_at", "share_of_predictions")
def fp_and_fn_mixed_up(y_true, scores, threshold):
    t, p = y_true == 1, scores >= threshold
    tn, fn, fp, tp = np.sum(~t & ~p), np.sum(~t & p), np.sum(t & ~p), np.sum(t & p)
    return fp / (fp + tn), tp / (tp + fn)


@wrong("rates_at", "slightly_off")
def guards_each_denominator(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return fp / (fp + tn + 1e-5), tp / (tp + fn + 1e-5)


@wrong("rates_at", "specificity_for_fpr")
def specificity_and_precision(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return tn / (fp + tn), tp / (tp + fp)


@wrong("rates_at", "fpr_differs")
def every_flag_is_false(y, s, t):
    return np.sum(s >= t) / np.sum(y == 0), np.mean(s[y == 1] >= t)


@wrong("rates_at", "tpr_differs")
def accuracy_for_tpr(y, s, t):
    return np.mean(s[y == 0] >= t), np.mean((s >= t) == y)


@wrong("rates_at", "always_zero")
def floors_both(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return fp // (fp + tn), tp // (tp + fn)


@wrong("rates_at", "array_as_condition")
def and_between_arrays(y, s, t):
    return [np.sum(s >= t and y == label) / np.sum(y == label) for label in (0, 1)]


@wrong("rates_at", "special_threshold")
def zero_means_unset(y, s, t):
    return rates_by_counting(y, s, t or 0.5)


@wrong("rates_at", "one_added")
def adds_one_below(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return fp / (fp + tn + 1), tp / (tp + fn + 1)


# positive_scores ----------------------------------------------------------------------------------
@right("positive_scores")
def by_mask(model, X, label):
    return model.predict_proba(X)[:, model.classes_ == label].ravel()


@right("positive_scores")
def by_frame(model, X, label):
    return pd.DataFrame(model.predict_proba(X), columns=model.classes_)[label]


@right("positive_scores")
def named_columns(model, X, pos_label):
    return pd.DataFrame(model.predict_proba(X), columns=model.classes_)[pos_label]


@right("positive_scores")
def dot_product(model, X, pos_label):
    return model.predict_proba(X) @ (model.classes_ == pos_label)


@right("positive_scores")
def dict_for_each_row(model, X, pos_label):
    return [dict(zip(model.classes_, row))[pos_label] for row in model.predict_proba(X)]


@wrong("positive_scores", "hard_labels")
def decisions(model, X, label):
    return (model.predict(X) == label).astype(int)


@wrong("positive_scores", "other_class")
def the_rest(model, X, label):
    return model.predict_proba(X)[:, model.classes_ != label].sum(axis=1)


@wrong("positive_scores", "wrong_column")
def two_columns_only(model, X, label):
    return model.predict_proba(X)[:, 0 if model.classes_[0] == label else 1]


@wrong("positive_scores", "row_for_column")
def a_row(model, X, label):
    return model.predict_proba(X)[list(model.classes_).index(label)]


@wrong("positive_scores", "array_has_no_index")
def index_on_array(model, X, label):
    return model.predict_proba(X)[:, model.classes_.index(label)]


@wrong("positive_scores", "other_class")
def first_column_for_strings(model, X, pos_label):
    return model.predict_proba(X)[:, 0 if isinstance(pos_label, str) else 1]


@wrong("positive_scores", "wrong_column")
def first_or_second(model, X, pos_label):
    return model.predict_proba(X)[:, 0 if model.classes_[0] == pos_label else 1]


@wrong("positive_scores", "table_of_one_column")
def mask_keeps_a_column(model, X, pos_label):
    return model.predict_proba(X)[:, model.classes_ == pos_label]


@wrong("positive_scores", "row_for_column")
def takes_a_row(model, X, pos_label):
    return model.predict_proba(X)[list(model.classes_).index(pos_label)]


@wrong("positive_scores", "label_not_listed")
def classes_from_the_predictions(model, X, pos_label):
    return model.predict_proba(X)[:, list(pd.unique(model.predict(X))).index(pos_label)]


@wrong("positive_scores", "rows_lost")
def only_rows_predicted_positive(model, X, pos_label):
    return model.predict_proba(X)[model.predict(X) == pos_label].max(axis=1)


@wrong("positive_scores", "array_has_no_index")
def index_of_an_array(model, X, pos_label):
    return model.predict_proba(X)[:, model.classes_.index(pos_label)]


@wrong("positive_scores", "rows_reordered")
def ranked_already(model, X, pos_label):
    return np.sort(model.predict_proba(X)[:, list(model.classes_).index(pos_label)])


@wrong("positive_scores", "assumes_two_classes")
def one_minus_the_second(model, X, pos_label):
    second = model.predict_proba(X)[:, 1]
    return second if model.classes_[1] == pos_label else 1 - second


@wrong("positive_scores", "label_for_index")
def indexes_the_classes(model, X, pos_label):
    return model.predict_proba(X)[:, int(pos_label)]


@wrong("positive_scores", "no_decision_function")
def takes_the_margin(model, X, pos_label):
    return model.decision_function(X)


@wrong("positive_scores", "mask_on_rows")
def mask_without_a_colon(model, X, pos_label):
    return model.predict_proba(X)[model.classes_ == pos_label]


@wrong("positive_scores", "no_underscore")
def classes_as_a_setting(model, X, pos_label):
    return model.predict_proba(X)[:, list(model.classes).index(pos_label)]


@wrong("positive_scores", "no_such_column")
def counts_from_one(model, X, pos_label):
    return model.predict_proba(X)[:, list(model.classes_).index(pos_label) + 1]


# roc_points ---------------------------------------------------------------------------------------
def curve(y, scores, thresholds):
    fpr = [np.mean(scores[y == 0] >= t) for t in thresholds]
    return fpr, [np.mean(scores[y == 1] >= t) for t in thresholds]


def descending(scores):
    return [np.inf, *sorted(set(scores), reverse=True)]


@right("roc_points")
def by_thresholds(y, s):
    return curve(y, s, descending(s))


@right("roc_points")
def by_crosstab(y, s):
    table = pd.crosstab(s, y).iloc[::-1]
    rates = table.cumsum() / table.sum()
    return np.vstack([[0, 0], rates]).T


@right("roc_points")
def crosstab(y_true, scores):
    groups = pd.crosstab(-scores, y_true, normalize="columns").cumsum()
    return [0, *groups[0]], [0, *groups[1]]


@right("roc_points")
def strictly_above_then_everybody(y_true, scores):
    above = scores > np.append(np.unique(scores)[::-1], -np.inf)[:, None]
    return np.array([above[:, y_true == 0].mean(1), above[:, y_true == 1].mean(1)])


@right("roc_points")
def zipped_points(y_true, scores):
    points = [(0, 0)]
    for cut in sorted(set(scores), reverse=True):
        points.append(tuple(np.mean(scores[y_true == label] >= cut) for label in (0, 1)))
    return zip(*points)


@right("roc_points")
def rp_crosstab(y_true, scores):
    t = pd.crosstab(scores, y_true, normalize="columns").iloc[::-1].cumsum()
    t = pd.concat([pd.DataFrame({0: [0.0], 1: [0.0]}, index=[np.inf]), t])
    return t[0], t[1]


@right("roc_points")
def rp_zip(y_true, scores):
    return zip(
        *[
            (np.mean(scores[y_true == 0] >= t), np.mean(scores[y_true == 1] >= t))
            for t in [np.inf, *np.unique(scores)[::-1]]
        ]
    )


@right("roc_points")
def rp_matrix(y_true, scores):
    flagged = scores >= np.r_[np.inf, np.unique(scores)[::-1]][:, None]
    return np.vstack([flagged[:, y_true == c].mean(1) for c in (0, 1)])


@right("roc_points")
def rp_fractions(y_true, scores):
    n, curves = Counter(y_true.tolist()), [[Fraction(0)], [Fraction(0)]]
    for _, rows in groupby(sorted(zip(scores, y_true), reverse=True), key=lambda r: r[0]):
        c = Counter(int(r[1]) for r in rows)
        for k in (0, 1):
            curves[k].append(curves[k][-1] + Fraction(c[k], n[k]))
    return curves


@right("roc_points")
def rp_strict_with_end(y_true, scores):
    ts = [*np.unique(scores)[::-1], -np.inf]
    return tuple(
        1 - np.searchsorted(np.sort(scores[y_true == c]), ts, side="right") / np.sum(y_true == c)
        for c in (0, 1)
    )


@wrong("roc_points", "point_per_row")
def lesson_pasted(y, s):
    ranked = y[np.argsort(-s)]
    return np.r_[0, np.cumsum(1 - ranked) / sum(1 - y)], np.r_[0, np.cumsum(ranked) / sum(y)]


@wrong("roc_points", "no_origin")
def two_mistakes(y, s):
    return [rate[1:] for rate in lesson_pasted(y, s)]


@wrong("roc_points", "unequal_lengths")
def one_origin(y, s):
    fpr, tpr = by_thresholds(y, s)
    return fpr, tpr[1:]


@wrong("roc_points", "never_flags_all")
def strict(y, s):
    return curve(y, s, np.nextafter(descending(s), np.inf))


@wrong("roc_points", "counts_for_curve")
def running_counts(y, s):
    return zip(*[counts(y, s >= t)[1::2] for t in descending(s)])


@wrong("roc_points", "wrong_denominator")
def curve_over_n(y, s):
    return np.array(list(running_counts(y, s))) / len(y)


@wrong("roc_points", "specificity_across")
def specificity_curve(y, s):
    fpr, tpr = by_thresholds(y, s)
    return 1 - np.array(fpr), tpr


@wrong("roc_points", "out_of_order")
def ascending(y, s):
    return curve(y, s, [np.inf, *np.unique(s)])


@wrong("roc_points", "threshold_grid")
def grid(y, s):
    return curve(y, s, np.linspace(1, 0, 101))


@wrong("roc_points", "repeated_points")
def every_score(y, s):
    return curve(y, s, [np.inf, *sorted(s, reverse=True)])


@wrong("roc_points", "missing_points")
def rounded_scores(y, s):
    return by_thresholds(y, s.round(6))


@wrong("roc_points", "first_of_tie")
def first_row_of_each(y, s):
    _, first = np.unique(np.sort(-s), return_index=True)
    return [rate[np.r_[0, first + 1]] for rate in lesson_pasted(y, s)]


@wrong("roc_points", "library_call")
def library_curve(y, s):
    return metrics.roc_curve(y, s, drop_intermediate=False)[:2]


@wrong("roc_points", "first_of_tie")
def keeps_the_first_of_a_tie(y_true, scores):
    walk = pd.DataFrame({"s": scores, "y": y_true}).sort_values("s", ascending=False)
    walk["tpr"] = walk.y.cumsum() / walk.y.sum()
    walk["fpr"] = (1 - walk.y).cumsum() / (1 - walk.y).sum()
    walk = walk.drop_duplicates("s")
    return np.append(0, walk.fpr), np.append(0, walk.tpr)


@wrong("roc_points", "tied_rows_dropped")
def drops_tied_rows(y_true, scores):
    walk = pd.DataFrame({"s": scores, "y": y_true}).drop_duplicates("s")
    y = walk.sort_values("s", ascending=False).y
    return np.append(0, (1 - y).cumsum() / (1 - y).sum()), np.append(0, y.cumsum() / y.sum())


@wrong("roc_points", "wrong_denominator")
def class_sizes_from_the_lesson(y_true, scores):
    groups = pd.crosstab(scores, y_true)[::-1].cumsum()
    return np.append(0, groups[0] / 36), np.append(0, groups[1] / 21)


def rates_over(y_true, scores, cuts):
    return [[np.mean(scores[y_true == label] >= cut) for cut in cuts] for label in (0, 1)]


@wrong("roc_points", "starts_at_one")
def starts_at_threshold_just_over_one(y_true, scores):
    return rates_over(y_true, scores, [1.01, *np.unique(scores)[::-1]])


@wrong("roc_points", "out_of_order")
def set_is_not_sorted(y_true, scores):
    return rates_over(y_true, scores, [np.inf, *set(scores)])


@wrong("roc_points", "no_running_sums")
def forgets_the_running_sum(y_true, scores):
    groups = pd.crosstab(scores, y_true, normalize="columns")[::-1]
    return np.append(0, groups[0]), np.append(0, groups[1])


@wrong("roc_points", "missing_points")
def rounds_before_grouping(y_true, scores):
    groups = pd.crosstab(scores.round(3), y_true, normalize="columns")[::-1].cumsum()
    return np.append(0, groups[0]), np.append(0, groups[1])


@wrong("roc_points", "repeated_points")
def adds_both_corners(y_true, scores):
    return rates_over(y_true, scores, [np.inf, *np.unique(scores)[::-1], -np.inf])


@wrong("roc_points", "point_per_row")
def rp_pandas_per_row(y_true, scores):
    d = pd.DataFrame({"y": y_true, "s": scores}).sort_values("s", ascending=False)
    return [0, *((1 - d.y).cumsum() / (1 - d.y).sum())], [0, *(d.y.cumsum() / d.y.sum())]


@wrong("roc_points", "first_of_tie")
def rp_keep_first_of_tie(y_true, scores):
    d = pd.DataFrame({"y": y_true, "s": scores}).sort_values("s", ascending=False)
    d["t"], d["f"] = d.y.cumsum() / d.y.sum(), (1 - d.y).cumsum() / (1 - d.y).sum()
    d = d.drop_duplicates("s")
    return [0, *d.f], [0, *d.t]


@wrong("roc_points", "never_flags_all")
def rp_strict(y_true, scores):
    ts = [np.inf, *sorted(set(scores), reverse=True)]
    return [np.mean(scores[y_true == 0] > t) for t in ts], [
        np.mean(scores[y_true == 1] > t) for t in ts
    ]


@wrong("roc_points", "starts_at_one")
def rp_top_threshold_101(y_true, scores):
    ts = [1.01, *np.unique(scores)[::-1]]
    return [np.mean(scores[y_true == 0] >= t) for t in ts], [
        np.mean(scores[y_true == 1] >= t) for t in ts
    ]


@wrong("roc_points", "missing_points")
def rp_rounded_scores(y_true, scores):
    s = np.round(scores, 6)
    ts = [np.inf, *np.unique(s)[::-1]]
    return [np.mean(s[y_true == 0] >= t) for t in ts], [np.mean(s[y_true == 1] >= t) for t in ts]


@wrong("roc_points", "out_of_order")
def rp_set_after_sort(y_true, scores):
    ts = [np.inf, *set(sorted(scores, reverse=True))]
    return [np.mean(scores[y_true == 0] >= t) for t in ts], [
        np.mean(scores[y_true == 1] >= t) for t in ts
    ]


@wrong("roc_points", "not_sorted")
def rp_labels_not_sorted(y_true, scores):
    s = np.sort(scores)[::-1]
    last = np.r_[s[1:] != s[:-1], True]
    return np.r_[0, np.cumsum(1 - y_true)[last] / np.sum(1 - y_true)], np.r_[
        0, np.cumsum(y_true)[last] / y_true.sum()
    ]


@wrong("roc_points", "tied_rows_lost")
def rp_dict_loses_ties(y_true, scores):
    label = dict(zip(scores, y_true))
    ys = np.array([label[s] for s in sorted(label, reverse=True)])
    return np.r_[0, np.cumsum(1 - ys) / np.sum(1 - y_true)], np.r_[0, np.cumsum(ys) / y_true.sum()]


def curve_of(point, y, s, origin=((0, 0),)):
    return np.transpose([*origin, *(point(*counts(y, s >= t)) for t in np.unique(s)[::-1])])


@wrong("roc_points", "fpr_differs")
def false_share_of_the_flagged(y, s):
    return curve_of(lambda tn, fp, fn, tp: (fp / (fp + tp), tp / (tp + fn)), y, s)


@wrong("roc_points", "tpr_differs")
def precision_up_and_no_origin(y, s):
    return curve_of(lambda tn, fp, fn, tp: (fp / (fp + tn), tp / (tp + fp)), y, s, origin=())


@wrong("roc_points", "counts_for_curve")
def counts_and_no_origin(y, s):
    return curve_of(lambda tn, fp, fn, tp: (fp, tp), y, s, origin=())


@wrong("roc_points", "a_rate_falls")
def both_over_the_flagged(y, s):
    return curve_of(lambda tn, fp, fn, tp: (fp / (fp + tp), tp / (tp + fp)), y, s)


@wrong("roc_points", "out_of_order")
def upwards_and_strict(y, s):
    return [[np.mean(s[y == label] > t) for t in np.unique(s)] for label in (0, 1)]


@wrong("roc_points", "starts_elsewhere")
def order_for_ranks_and_no_origin(y, s):
    y = y[np.argsort(np.argsort(-s))[::-1]]
    return np.cumsum(1 - y) / np.sum(1 - y), np.cumsum(y) / np.sum(y)


@wrong("roc_points", "ends_elsewhere")
def lowest_first_and_over_all_rows(y, s):
    y = y[np.argsort(s)]
    return np.r_[0, np.cumsum(1 - y)] / len(y), np.r_[0, np.cumsum(y)] / len(y)


@wrong("roc_points", "array_as_condition")
def and_at_each_threshold(y, s):
    return [[np.sum(s >= t and y == label) for t in np.unique(s)] for label in (0, 1)]


@wrong("roc_points", "rows_in_another_order")
def ranks_for_order(y, s):
    y = y[np.argsort(np.argsort(-s))]
    return [np.r_[0, np.cumsum(y == label)] / np.sum(y == label) for label in (0, 1)]


# auc_trapezoid ------------------------------------------------------------------------------------
@right("auc_trapezoid")
def by_loop(fpr, tpr):
    area = 0
    for i in range(1, len(fpr)):
        area += (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
    return area


@right("auc_trapezoid")
def by_shoelace(fpr, tpr):
    return 0.5 + (fpr[1:] @ tpr[:-1] - fpr[:-1] @ tpr[1:]) / 2


@right("auc_trapezoid")
def shoelace(fpr, tpr):
    return 0.5 + (fpr[1:] @ tpr[:-1] - fpr[:-1] @ tpr[1:]) / 2


@right("auc_trapezoid")
def rolling_mean(fpr, tpr):
    return (pd.Series(fpr).diff() * pd.Series(tpr).rolling(2).mean()).sum()


@right("auc_trapezoid")
def square_less_the_left(fpr, tpr):
    return 1 - np.diff(tpr) @ np.convolve(fpr, [0.5, 0.5], "valid")


@right("auc_trapezoid")
def at_shoelace(fpr, tpr):
    x, y = np.r_[fpr, 1], np.r_[tpr, 0]
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@right("auc_trapezoid")
def at_rolling(fpr, tpr):
    return (pd.Series(fpr).diff() * pd.Series(tpr).rolling(2).mean()).sum()


@right("auc_trapezoid")
def at_complement(fpr, tpr):
    return 1 - np.diff(tpr) @ np.convolve(fpr, [0.5, 0.5], "valid")


@right("auc_trapezoid")
def at_own_helper(fpr, tpr):
    def trapezoid(p, q):
        return (q[0] - p[0]) * (p[1] + q[1]) / 2

    return sum(trapezoid(*pq) for pq in pairwise(zip(fpr, tpr)))


@right("auc_trapezoid")
def at_fractions(fpr, tpr):
    pts = [(Fraction(float(x)), Fraction(float(y))) for x, y in zip(fpr, tpr)]
    return sum((c - a) * b + (c - a) * (d - b) / 2 for (a, b), (c, d) in pairwise(pts))


@wrong("auc_trapezoid", "equal_widths")
def mean_height(fpr, tpr):
    return np.mean((tpr[1:] + tpr[:-1]) / 2)


@wrong("auc_trapezoid", "not_halved")
def doubled(fpr, tpr):
    return np.diff(fpr) @ (tpr[1:] + tpr[:-1])


@wrong("auc_trapezoid", "area_above")
def swapped(fpr, tpr):
    return by_loop(tpr, fpr)


@wrong("auc_trapezoid", "negative_widths")
def backwards(fpr, tpr):
    return (fpr[:-1] - fpr[1:]) @ (tpr[1:] + tpr[:-1]) / 2


@wrong("auc_trapezoid", "wraps_round")
def from_zero(fpr, tpr):
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(len(fpr)))


@wrong("auc_trapezoid", "mean_of_areas")
def averaged(fpr, tpr):
    return np.mean(np.diff(fpr) * (tpr[1:] + tpr[:-1]) / 2)


@wrong("auc_trapezoid", "one_segment_too_many")
def past_the_end(fpr, tpr):
    return sum((fpr[i + 1] - fpr[i]) * (tpr[i] + tpr[i + 1]) / 2 for i in range(len(fpr)))


@wrong("auc_trapezoid", "library_call")
def aliased_rule(fpr, tpr):
    return area_rule(tpr, fpr)


@wrong("auc_trapezoid", "one_height_halved")
def halves_one_height(fpr, tpr):
    return np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1] / 2))


@wrong("auc_trapezoid", "triangles_only")
def triangles_only(fpr, tpr):
    return np.sum(np.diff(fpr) * np.diff(tpr) / 2)


@wrong("auc_trapezoid", "wraps_round")
def wraps_round(fpr, tpr):
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(len(fpr)))


@wrong("auc_trapezoid", "equal_widths")
def equal_widths(fpr, tpr):
    return np.mean((tpr[1:] + tpr[:-1]) / 2)


@wrong("auc_trapezoid", "position_as_width")
def position_for_width(fpr, tpr):
    return np.sum(fpr[1:] * (tpr[1:] + tpr[:-1]) / 2)


@wrong("auc_trapezoid", "last_segment_only")
def overwrites_the_area(fpr, tpr):
    for i in range(1, len(fpr)):
        area = (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
    return area


@wrong("auc_trapezoid", "upright_steps_lost")
def one_height_for_each_fpr(fpr, tpr):
    tops = pd.Series(tpr).groupby(fpr).max()
    return np.sum(np.diff(tops.index) * (tops.values[1:] + tops.values[:-1]) / 2)


@wrong("auc_trapezoid", "right_rectangles")
def at_right_rectangles(fpr, tpr):
    return (pd.Series(fpr).diff() * pd.Series(tpr)).sum()


@wrong("auc_trapezoid", "triangles_only")
def at_triangles_only(fpr, tpr):
    return np.sum(np.diff(fpr) * np.diff(tpr)) / 2


@wrong("auc_trapezoid", "equal_widths")
def at_even_widths(fpr, tpr):
    return np.mean([(a + b) / 2 for a, b in pairwise(tpr)])


@wrong("auc_trapezoid", "other_height_halved")
def at_brackets(fpr, tpr):
    return sum((fpr[i + 1] - fpr[i]) * (tpr[i] + tpr[i + 1] / 2) for i in range(len(fpr) - 1))


@wrong("auc_trapezoid", "wraps_round")
def at_wraps(fpr, tpr):
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(len(fpr)))


@wrong("auc_trapezoid", "upright_steps_lost")
def at_unique_fpr(fpr, tpr):
    s = pd.Series(tpr).groupby(np.asarray(fpr)).max()
    return np.sum(np.diff(s.index) * (s.values[1:] + s.values[:-1]) / 2)


@wrong("auc_trapezoid", "last_segment_lost")
def at_drops_last(fpr, tpr):
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(1, len(fpr) - 1))


@wrong("auc_trapezoid", "slightly_off")
def at_interp_grid(fpr, tpr):
    return np.interp(np.linspace(0, 1, 1001), fpr, tpr).mean()


@wrong("auc_trapezoid", "halved_twice")
def half_the_mean_height(fpr, tpr):
    return 0.5 * np.diff(fpr) @ ((tpr[1:] + tpr[:-1]) / 2)


@wrong("auc_trapezoid", "not_halved")
def doubled_with_the_axes_swapped(fpr, tpr):
    return np.diff(tpr) @ (fpr[1:] + fpr[:-1])


@wrong("auc_trapezoid", "equal_widths")
def equal_rectangles(fpr, tpr):
    return tpr[:-1].mean()


@wrong("auc_trapezoid", "other_heights")
def multiplies_the_heights(fpr, tpr):
    return np.diff(fpr) @ (tpr[1:] * tpr[:-1]) / 2


@wrong("auc_trapezoid", "always_zero")
def floors_each_trapezoid(fpr, tpr):
    return np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1]) // 2)


@wrong("auc_trapezoid", "position_as_width")
def sums_the_products(fpr, tpr):
    return fpr @ tpr


@wrong("auc_trapezoid", "retired_trapz")
def imports_the_old_rule(fpr, tpr):
    from scipy.integrate import trapz

    return trapz(tpr, fpr)


# auc_by_pairs -------------------------------------------------------------------------------------
@right("auc_by_pairs")
def by_two_loops(y, s):
    outcomes = [1 if p > n else 0.5 if p == n else 0 for p in s[y == 1] for n in s[y == 0]]
    return sum(outcomes) / len(outcomes)


@right("auc_by_pairs")
def by_ranks(y, s):
    p = y.sum()
    return (rankdata(s)[y == 1].sum() - p * (p + 1) / 2) / (p * (len(y) - p))


@right("auc_by_pairs")
def mean_rank(y_true, scores):
    n = y_true.sum()
    return (pd.Series(scores).rank()[y_true == 1].mean() - (n + 1) / 2) / (len(y_true) - n)


@right("auc_by_pairs")
def signs(y_true, scores):
    return (1 + np.sign(np.subtract.outer(scores[y_true == 1], scores[y_true == 0])).mean()) / 2


@right("auc_by_pairs")
def cross_join(y_true, scores):
    rows = pd.DataFrame({"y": y_true, "s": scores})
    pairs = rows.query("y == 1").merge(rows.query("y == 0"), how="cross")
    return (pairs.s_x.gt(pairs.s_y).mean() + pairs.s_x.ge(pairs.s_y).mean()) / 2


@right("auc_by_pairs")
def ap_rankdata(y_true, scores):
    p, n = np.sum(y_true == 1), np.sum(y_true == 0)
    return (rankdata(scores)[y_true == 1].sum() - p * (p + 1) / 2) / (p * n)


@right("auc_by_pairs")
def ap_bisect_fraction(y_true, scores):
    pos, neg = scores[y_true == 1], sorted(scores[y_true == 0])
    return Fraction(
        sum(bisect_left(neg, p) + bisect_right(neg, p) for p in pos), 2 * len(pos) * len(neg)
    )


@right("auc_by_pairs")
def ap_crosstab(y_true, scores):
    t = pd.crosstab(scores, y_true, normalize="columns")
    return t[1] @ (t[0].cumsum() - t[0] / 2)


@right("auc_by_pairs")
def ap_heaviside(y_true, scores):
    return np.heaviside(np.subtract.outer(scores[y_true == 1], scores[y_true == 0]), 0.5).mean()


@right("auc_by_pairs")
def ap_mean_rank_gap(y_true, scores):
    m = pd.Series(scores).rank(pct=True).groupby(y_true).mean()
    return 0.5 + m[1] - m[0]


@wrong("auc_by_pairs", "counts_losses")
def losses(y, s):
    return by_two_loops(1 - y, s)


@wrong("auc_by_pairs", "wrong_pair_count")
def over_rows(y, s):
    return np.sum(s[y == 1][:, None] > s[y == 0]) / len(y)


@wrong("auc_by_pairs", "flat_comparison")
def flat(y, s):
    return np.mean(s[y == 1] > s[y == 0])


@wrong("auc_by_pairs", "zipped")
def zips_the_classes(y_true, scores):
    pairs = zip(scores[y_true == 1], scores[y_true == 0])
    return np.mean([(p > n) + (p == n) / 2 for p, n in pairs])


@wrong("auc_by_pairs", "ties_left_out")
def leaves_ties_out(y_true, scores):
    gaps = scores[y_true == 1][:, None] - scores[y_true == 0]
    return np.sum(gaps > 0) / np.sum(gaps != 0)


@wrong("auc_by_pairs", "tie_counted_twice")
def tie_counts_one_and_a_half(y_true, scores):
    gaps = scores[y_true == 1][:, None] - scores[y_true == 0]
    return np.mean((gaps >= 0) + 0.5 * (gaps == 0))


@wrong("auc_by_pairs", "positive_row_first")
def only_later_rows(y_true, scores):
    won = []
    for i in range(len(scores)):
        for j in range(i + 1, len(scores)):
            if y_true[i] == 1 and y_true[j] == 0:
                won.append((scores[i] > scores[j]) + (scores[i] == scores[j]) / 2)
    return np.mean(won)


@wrong("auc_by_pairs", "close_as_tied")
def close_counts_as_tied(y_true, scores):
    p, n = scores[y_true == 1][:, None], scores[y_true == 0]
    return np.mean(np.where(np.isclose(p, n), 0.5, p > n))


@wrong("auc_by_pairs", "ties_mishandled")
def ranks_without_averaging(y_true, scores):
    ranks, n = scores.argsort(kind="stable").argsort() + 1, y_true.sum()
    return (ranks[y_true == 1].sum() - n * (n + 1) / 2) / (n * (len(y_true) - n))


@wrong("auc_by_pairs", "ties_mishandled")
def pairs_of_distinct_scores(y_true, scores):
    piles = set(scores[y_true == 1]), set(scores[y_true == 0])
    return np.mean([(p > n) + (p == n) / 2 for p in piles[0] for n in piles[1]])


@wrong("auc_by_pairs", "ties_left_out")
def ap_ties_dropped(y_true, scores):
    d = np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
    return np.sum(d > 0) / np.sum(d != 0)


@wrong("auc_by_pairs", "zipped")
def ap_zip(y_true, scores):
    return np.mean(
        [
            1 if p > n else 0.5 if p == n else 0
            for p, n in zip(scores[y_true == 1], scores[y_true == 0])
        ]
    )


@wrong("auc_by_pairs", "tie_counted_twice")
def ap_tie_counted_twice(y_true, scores):
    d = pd.DataFrame({"p": scores[y_true == 1]}).merge(
        pd.DataFrame({"n": scores[y_true == 0]}), how="cross"
    )
    return (d.p >= d.n).mean() + 0.5 * (d.p == d.n).mean()


@wrong("auc_by_pairs", "ties_mishandled")
def ap_ordinal_ranks(y_true, scores):
    r, p, n = scores.argsort().argsort() + 1, y_true.sum(), np.sum(y_true == 0)
    return (r[y_true == 1].sum() - p * (p + 1) / 2) / (p * n)


@wrong("auc_by_pairs", "close_as_tied")
def ap_isclose(y_true, scores):
    return np.mean(
        [
            0.5 if np.isclose(p, n) else float(p > n)
            for p, n in product(scores[y_true == 1], scores[y_true == 0])
        ]
    )


@wrong("auc_by_pairs", "positive_row_first")
def ap_upper_triangle(y_true, scores):
    wins = pairs = 0
    for i in range(len(scores)):
        for j in range(i + 1, len(scores)):
            if y_true[i] == 1 and y_true[j] == 0:
                pairs += 1
                wins += (scores[i] > scores[j]) + 0.5 * (scores[i] == scores[j])
    return wins / pairs


@wrong("auc_by_pairs", "ties_mishandled")
def ap_tie_once_per_positive(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true == 0]
    return sum(np.sum(p > neg) + (0.5 if p in neg else 0) for p in pos) / (len(pos) * len(neg))


@wrong("auc_by_pairs", "")
def ap_sampled(y_true, scores):
    rng = np.random.default_rng(0)
    p, n = rng.choice(scores[y_true == 1], 10000), rng.choice(scores[y_true == 0], 10000)
    return np.mean((p > n) + 0.5 * (p == n))


@wrong("auc_by_pairs", "wrong_pair_count")
def losses_over_the_rows(y, s):
    return sum(a < b for a, b in product(s[y == 1], s[y == 0])) / len(y)


@wrong("auc_by_pairs", "one_positive_only")
def returns_in_the_outer_loop(y, s):
    return np.sum(s[y == 1][0] > s[y == 0]) / (np.sum(y == 1) * np.sum(y == 0))


@wrong("auc_by_pairs", "ranks_off_by_one")
def ranks_from_zero(y, s):
    n = y.sum()
    return ((rankdata(s) - 1)[y == 1].sum() - n * (n + 1) / 2) / (n * (len(y) - n))


@wrong("auc_by_pairs", "array_as_condition")
def one_positive_against_an_array(y, s):
    return np.mean([1 if positive > s[y == 0] else 0 for positive in s[y == 1]])


@wrong("auc_by_pairs", "zipped")
def zips_and_divides_by_all_pairs(y, s):
    return sum(a > b for a, b in zip(s[y == 1], s[y == 0])) / (np.sum(y == 1) * np.sum(y == 0))


@wrong("auc_by_pairs", "losses_subtracted")
def mean_sign(y, s):
    return np.sign(np.subtract.outer(s[y == 1], s[y == 0])).mean()


@wrong("auc_by_pairs", "all_or_nothing")
def compares_the_two_means(y, s):
    return float(s[y == 1].mean() > s[y == 0].mean())
