import numpy as np
import pandas as pd
from numpy import trapezoid as area_rule
from scipy.stats import rankdata
from sklearn import metrics

from tests.answers import right, wrong


def counts(y, flagged):
    return [int(np.sum((y == truth) & (flagged == flag))) for truth in (0, 1) for flag in (0, 1)]


def curve(y, scores, thresholds):
    fpr = [np.mean(scores[y == 0] >= t) for t in thresholds]
    return fpr, [np.mean(scores[y == 1] >= t) for t in thresholds]


def descending(scores):
    return [np.inf, *sorted(set(scores), reverse=True)]


@right("rates_at")
def rates_by_counting(y, s, t):
    tn, fp, fn, tp = counts(y, s >= t)
    return [fp / (fp + tn), tp / (tp + fn)]


@right("rates_at")
def rates_by_groupby(y, s, t):
    return pd.Series(s).ge(t).groupby(y).mean()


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


@right("positive_scores")
def by_mask(model, X, label):
    return model.predict_proba(X)[:, model.classes_ == label].ravel()


@right("positive_scores")
def by_frame(model, X, label):
    return pd.DataFrame(model.predict_proba(X), columns=model.classes_)[label]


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


@right("roc_points")
def by_thresholds(y, s):
    return curve(y, s, descending(s))


@right("roc_points")
def by_crosstab(y, s):
    table = pd.crosstab(s, y).iloc[::-1]
    rates = table.cumsum() / table.sum()
    return np.vstack([[0, 0], rates]).T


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


@right("auc_trapezoid")
def by_loop(fpr, tpr):
    area = 0
    for i in range(1, len(fpr)):
        area += (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
    return area


@right("auc_trapezoid")
def by_shoelace(fpr, tpr):
    return 0.5 + (fpr[1:] @ tpr[:-1] - fpr[:-1] @ tpr[1:]) / 2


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


@right("auc_by_pairs")
def by_two_loops(y, s):
    outcomes = [1 if p > n else 0.5 if p == n else 0 for p in s[y == 1] for n in s[y == 0]]
    return sum(outcomes) / len(outcomes)


@right("auc_by_pairs")
def by_ranks(y, s):
    p = y.sum()
    return (rankdata(s)[y == 1].sum() - p * (p + 1) / 2) / (p * (len(y) - p))


@wrong("auc_by_pairs", "counts_losses")
def losses(y, s):
    return by_two_loops(1 - y, s)


@wrong("auc_by_pairs", "wrong_pair_count")
def over_rows(y, s):
    return np.sum(s[y == 1][:, None] > s[y == 0]) / len(y)


@wrong("auc_by_pairs", "flat_comparison")
def flat(y, s):
    return np.mean(s[y == 1] > s[y == 0])
