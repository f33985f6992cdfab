"""Answers for chapter 6: model-labelled, written without sight of the known mistakes."""

import numpy as np
import pandas as pd

from tests.answers import right, wrong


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


@right("positive_scores")
def named_columns(model, X, pos_label):
    return pd.DataFrame(model.predict_proba(X), columns=model.classes_)[pos_label]


@right("positive_scores")
def dot_product(model, X, pos_label):
    return model.predict_proba(X) @ (model.classes_ == pos_label)


@right("positive_scores")
def dict_for_each_row(model, X, pos_label):
    return [dict(zip(model.classes_, row))[pos_label] for row in model.predict_proba(X)]


def rates_over(y_true, scores, cuts):
    return [[np.mean(scores[y_true == label] >= cut) for cut in cuts] for label in (0, 1)]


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


@right("auc_trapezoid")
def shoelace(fpr, tpr):
    return 0.5 + (fpr[1:] @ tpr[:-1] - fpr[:-1] @ tpr[1:]) / 2


@right("auc_trapezoid")
def rolling_mean(fpr, tpr):
    return (pd.Series(fpr).diff() * pd.Series(tpr).rolling(2).mean()).sum()


@right("auc_trapezoid")
def square_less_the_left(fpr, tpr):
    return 1 - np.diff(tpr) @ np.convolve(fpr, [0.5, 0.5], "valid")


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
