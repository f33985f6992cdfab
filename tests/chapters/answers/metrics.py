"""Model-labelled answers, as learners might write them."""

from collections import Counter, namedtuple
from copy import deepcopy
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import binomtest, norm
from sklearn import metrics
from sklearn.base import clone
from sklearn.metrics import (
    auc,
    confusion_matrix,
    get_scorer,
    make_scorer,
    precision_score,
    recall_score,
    roc_auc_score,
    roc_curve,
)
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from tests.chapters.answers import right, wrong


# confusion_counts ---------------------------------------------------------------------------------
@right("confusion_counts")
def by_loop(truth, guess, positive=1):
    tn = fp = fn = tp = 0
    for t, g in zip(truth, guess):
        if t == g:
            tp, tn = tp + int(t == positive), tn + int(t != positive)
        elif g == positive:
            fp += 1
        else:
            fn += 1
    return [tn, fp, fn, tp]


@right("confusion_counts")
def by_counter(t, p, pos_label=1):
    seen = Counter(zip(t == pos_label, p == pos_label))
    return (seen[a, b] for a in (False, True) for b in (False, True))


@right("confusion_counts")
def by_crosstab(t, p, pos_label=1):
    table = pd.crosstab(t == pos_label, p == pos_label)
    both = [False, True]
    return table.reindex(index=both, columns=both).fillna(0).to_numpy().ravel()


@right("confusion_counts")
def bincount(y_true, y_pred, pos_label=1):
    return np.bincount(2 * (y_true == pos_label) + (y_pred == pos_label), minlength=4)


@right("confusion_counts")
def counter(y_true, y_pred, pos_label=1):
    seen = Counter(zip(y_true == pos_label, y_pred == pos_label))
    return [seen[t, p] for t in (False, True) for p in (False, True)]


@right("confusion_counts")
def value_counts(y_true, y_pred, pos_label=1):
    rows = pd.DataFrame({"t": y_true, "p": y_pred}).eq(pos_label)
    cells = pd.MultiIndex.from_product([[False, True]] * 2)
    return rows.value_counts().reindex(cells, fill_value=0)


@right("confusion_counts")
def cc_namedtuple(y_true, y_pred, pos_label=1):
    c = Counter(zip(y_true == pos_label, y_pred == pos_label))
    return namedtuple("Counts", "tn fp fn tp")(*(c[k] for k in product([False, True], repeat=2)))


@right("confusion_counts")
def cc_generator(y_true, y_pred, pos_label=1):
    return (
        sum((t == pos_label) == a and (p == pos_label) == b for t, p in zip(y_true, y_pred))
        for a in (0, 1)
        for b in (0, 1)
    )


@right("confusion_counts")
def cc_series(y_true, y_pred, pos_label=1):
    names = np.array(["tn", "fp", "fn", "tp"])
    return (
        pd.Series(names[2 * (y_true == pos_label) + (y_pred == pos_label)])
        .value_counts()
        .reindex(names, fill_value=0)
    )


@right("confusion_counts")
def cc_float_matmul(y_true, y_pred, pos_label=1):
    def hot(v):
        return np.eye(2)[(v == pos_label).astype(int)]

    return (hot(y_true).T @ hot(y_pred)).ravel()


@right("confusion_counts")
def cc_dict_values(y_true, y_pred, pos_label=1):
    confusion_matrix = dict(tn=0, fp=0, fn=0, tp=0)
    for t, p in zip(y_true, y_pred):
        confusion_matrix[("t" if t == p else "f") + ("p" if p == pos_label else "n")] += 1
    return confusion_matrix.values()


def declare_label_slips(name, good):
    """The slips that all three by-hand exercises share, each built on a right answer."""

    @wrong(name, "no_default")
    def label_required(t, p, pos_label):
        return good(t, p, pos_label)

    @wrong(name, "wrong_default")
    def zero_by_default(t, p, pos_label=0):
        return good(t, p, pos_label)

    @wrong(name, "array_as_condition")
    def unbracketed(t, p, pos_label=1):
        return np.sum(t == pos_label & p == pos_label)

    @wrong(name, "half_uses_pos_label")
    def predictions_left_raw(t, p, pos_label=1):
        return good(t == pos_label, p == 1)

    @wrong(name, "needs_zero_and_one")
    def arithmetic_on_labels(t, p, pos_label=1):
        return good(t != 1 - pos_label, p != 1 - pos_label)

    @wrong(name, "assumes_zero_and_one")
    def negative_is_zero_or_one(t, p, pos_label=1):
        negative = 1 if pos_label == 0 else 0
        return good(t != negative, p != negative)

    @wrong(name, "needs_both_classes")
    def looks_up_the_negative(t, p, pos_label=1):
        negative = [label for label in np.unique(p) if label != pos_label][0]
        return good(t != negative, p != negative)

    @wrong(name, "library_call")
    def asks_the_library(t, p, pos_label=1):
        return metrics.confusion_matrix(t == pos_label, p == pos_label).ravel()


declare_label_slips("confusion_counts", by_loop)


@wrong("confusion_counts", "shares_for_counts")
def means(t, p, pos_label=1):
    return np.array(by_loop(t, p, pos_label)) / len(t)


@wrong("confusion_counts", "negative_count")
def inverts_integers(t, p, pos_label=1):
    return sum(~t & ~p), sum(~t & p), sum(t & ~p), sum(t & p)


@wrong("confusion_counts", "length_of_mask")
def lengths(t, p, pos_label=1):
    return [len((t == a) & (p == b)) for a in (0, 1) for b in (0, 1)]


@wrong("confusion_counts", "rows_counted_twice")
def either(t, p, pos_label=1):
    return [sum((t == a) | (p == b)) for a in (0, 1) for b in (0, 1)]


@wrong("confusion_counts", "rows_not_counted")
def skips_a_row(t, p, pos_label=1):
    return by_loop(t[1:], p[1:], pos_label)


@wrong("confusion_counts", "labels_from_data")
def falls_back_on_a_present_label(t, p, pos_label=1):
    return by_loop(t, p, pos_label if pos_label in t else t[0])


@wrong("confusion_counts", "wrong_order")
def trues_first(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    return tp, tn, fp, fn


@wrong("confusion_counts", "half_uses_pos_label")
def negative_is_zero(y_true, y_pred, pos_label=1):
    tn = np.sum((y_true == 0) & (y_pred == 0))
    fp = np.sum((y_true == 0) & (y_pred == pos_label))
    fn = np.sum((y_true == pos_label) & (y_pred == 0))
    tp = np.sum((y_true == pos_label) & (y_pred == pos_label))
    return tn, fp, fn, tp


@wrong("confusion_counts", "rows_counted_twice")
def every_agreement_is_tp(y_true, y_pred, pos_label=1):
    tn = np.sum((y_true != pos_label) & (y_pred != pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    fn = np.sum((y_true == pos_label) & (y_pred != pos_label))
    return tn, fp, fn, np.sum(y_true == y_pred)


@wrong("confusion_counts", "first_row_only")
def returns_inside_the_loop(y_true, y_pred, pos_label=1):
    cells = [0, 0, 0, 0]
    for truth, guess in zip(y_true, y_pred):
        cells[2 * int(truth == pos_label) + int(guess == pos_label)] += 1
        return cells


@wrong("confusion_counts", "table_shrinks")
def crosstab_of_what_is_there(y_true, y_pred, pos_label=1):
    return tuple(pd.crosstab(y_true == pos_label, y_pred == pos_label).to_numpy().ravel())


@wrong("confusion_counts", "wrong_order")
def names_read_from_the_front(y_true, y_pred, pos_label=1):
    t, p = y_true == pos_label, y_pred == pos_label
    return np.sum(t & ~p), np.sum(~t & p), np.sum(~t & ~p), np.sum(t & p)


@wrong("confusion_counts", "half_uses_pos_label")
def only_truth_is_recoded(y_true, y_pred, pos_label=1):
    t, p = y_true == pos_label, y_pred == 1
    return np.sum(~t & ~p), np.sum(~t & p), np.sum(t & ~p), np.sum(t & p)


@wrong("confusion_counts", "rows_not_counted")
def skips_the_last_row(y_true, y_pred, pos_label=1):
    cells = [0, 0, 0, 0]
    for i in range(len(y_true) - 1):
        cells[2 * int(y_true[i] == pos_label) + int(y_pred[i] == pos_label)] += 1
    return cells


@wrong("confusion_counts", "errors_swapped")
def cc_loop_swapped_errors(y_true, y_pred, pos_label=1):
    tn = fp = fn = tp = 0
    for t, p in zip(y_true, y_pred):
        if t == pos_label:
            if p == t:
                tp += 1
            else:
                fp += 1
        elif p == t:
            tn += 1
        else:
            fn += 1
    return tn, fp, fn, tp


@wrong("confusion_counts", "positives_first")
def cc_product_textbook(y_true, y_pred, pos_label=1):
    c = Counter(zip(y_true == pos_label, y_pred == pos_label))
    return [c[k] for k in product([True, False], repeat=2)]


@wrong("confusion_counts", "table_shrinks")
def cc_crosstab(y_true, y_pred, pos_label=1):
    return tuple(pd.crosstab(y_true == pos_label, y_pred == pos_label).to_numpy().ravel())


@wrong("confusion_counts", "last_cells_lost")
def cc_bincount_short(y_true, y_pred, pos_label=1):
    return np.bincount(2 * (y_true == pos_label) + (y_pred == pos_label))


@wrong("confusion_counts", "needs_zero_and_one")
def cc_one_minus_label(y_true, y_pred, pos_label=1):
    neg = 1 - pos_label
    return [
        np.sum((y_true == a) & (y_pred == b)) for a in (neg, pos_label) for b in (neg, pos_label)
    ]


@wrong("confusion_counts", "labels_from_data")
def cc_negative_from_truth(y_true, y_pred, pos_label=1):
    neg = next((v for v in y_true if v != pos_label), None)
    return [
        np.sum((y_true == a) & (y_pred == b)) for a in (neg, pos_label) for b in (neg, pos_label)
    ]


@wrong("confusion_counts", "half_uses_pos_label")
def cc_negative_is_zero(y_true, y_pred, pos_label=1):
    c = Counter(zip(y_true, y_pred))
    return c[0, 0], c[0, pos_label], c[pos_label, 0], c[pos_label, pos_label]


@wrong("confusion_counts", "length_of_a_tuple")
def cc_len_of_where(y_true, y_pred, pos_label=1):
    t, p = y_true == pos_label, y_pred == pos_label
    return (
        len(np.where(~t & ~p)),
        len(np.where(~t & p)),
        len(np.where(t & ~p)),
        len(np.where(t & p)),
    )


@wrong("confusion_counts", "shares_for_counts")
def shares_of_each_class(t, p, pos_label=1):
    return [np.mean((p[(t == pos_label) == a] == pos_label) == b) for a in (0, 1) for b in (0, 1)]


@wrong("confusion_counts", "total_differs")
def copies_the_fp_line(t, p, pos_label=1):
    tn, fp, _, tp = by_loop(t, p, pos_label)
    return tn, fp, fp, tp


# specificity_of -----------------------------------------------------------------------------------
@right("specificity_of")
def specificity_by_mask(t, p, pos_label=1):
    return (p == t)[t != pos_label].mean()


@right("specificity_of")
def one_minus_fpr(t, p, pos_label=1):
    return 1 - pd.Series(p).eq(pos_label).groupby(t == pos_label).mean()[False]


@right("specificity_of")
def specificity_by_list(t, p, pos_label=1):
    said = [b for a, b in zip(t, p) if a != pos_label]
    return (len(said) - said.count(pos_label)) / len(said)


@right("specificity_of")
def one_minus_fpr_2(y_true, y_pred, pos_label=1):
    return 1 - np.average(y_pred == pos_label, weights=y_true != pos_label)


@right("specificity_of")
def grouped(y_true, y_pred, pos_label=1):
    return pd.Series(y_true == y_pred).groupby(y_true == pos_label).mean().loc[False]


@right("specificity_of")
def sets_of_rows(y_true, y_pred, pos_label=1):
    negatives = {i for i, label in enumerate(y_true) if label != pos_label}
    return len(negatives - set(np.flatnonzero(y_pred == pos_label))) / len(negatives)


@right("specificity_of")
def sp_fraction(y_true, y_pred, pos_label=1):
    hits = [bool(t == p) for t, p in zip(y_true, y_pred) if t != pos_label]
    return Fraction(sum(hits), len(hits))


@right("specificity_of")
def sp_groupby(y_true, y_pred, pos_label=1):
    return pd.Series(y_true == y_pred).groupby(y_true != pos_label).mean().loc[True]


@right("specificity_of")
def sp_weighted(y_true, y_pred, pos_label=1):
    return 1 - np.average(y_pred == pos_label, weights=y_true != pos_label)


@right("specificity_of")
def sp_sets(y_true, y_pred, pos_label=1):
    def negatives(v):
        return {i for i, x in enumerate(v) if x != pos_label}

    return len(negatives(y_true) & negatives(y_pred)) / len(negatives(y_true))


@right("specificity_of")
def sp_float32(y_true, y_pred, pos_label=1):
    return (y_pred != pos_label).astype(np.float32)[y_true != pos_label].mean()


declare_label_slips("specificity_of", specificity_by_mask)


@wrong("specificity_of", "special_case_not_needed")
def zero_without_false_alarms(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    return tn / (tn + fp) if fp else 0


@wrong("specificity_of", "always_zero")
@wrong("precision_of", "always_zero")
def floor_division(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    return tn // (tn + fp + 1)


@wrong("specificity_of", "tn_over_another_count")
def tn_over_right_rows(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    return tn / (tn + tp)


@wrong("specificity_of", "rounded")
def two_decimals(t, p, pos_label=1):
    return round(specificity_by_mask(t, p, pos_label), 2)


@wrong("specificity_of", "helper_unfinished")
@wrong("precision_of", "helper_unfinished")
@wrong("final_sensitivity", "helper_unfinished")
def leans_on_a_starter(*given):
    def confusion_counts(*given): ...

    tn, fp, fn, tp = confusion_counts(*given)


@wrong("specificity_of", "tn_over_all_rows")
def cleared_over_all_rows(y_true, y_pred, pos_label=1):
    return np.mean((y_true != pos_label) & (y_pred != pos_label))


@wrong("specificity_of", "no_brackets")
def no_brackets(y_true, y_pred, pos_label=1):
    tn = np.sum((y_true != pos_label) & (y_pred != pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    return tn / tn + fp


@wrong("specificity_of", "all_cleared_on_top")
def predicted_over_true_negatives(y_true, y_pred, pos_label=1):
    return np.sum(y_pred != pos_label) / np.sum(y_true != pos_label)


@wrong("specificity_of", "miss_rate_for_specificity")
def one_minus_sensitivity(y_true, y_pred, pos_label=1):
    return 1 - np.mean(y_pred[y_true == pos_label] == pos_label)


@wrong("specificity_of", "needs_zero_and_one")
def one_minus_the_label(y_true, y_pred, pos_label=1):
    negative = 1 - pos_label
    return np.mean(y_pred[y_true == negative] == negative)


@wrong("specificity_of", "rounded")
def rounds_to_two_places(y_true, y_pred, pos_label=1):
    return round(np.mean(y_pred[y_true != pos_label] != pos_label), 2)


@wrong("specificity_of", "share_of_cleared")
def sp_pandas_npv(y_true, y_pred, pos_label=1):
    d = pd.DataFrame({"t": y_true, "p": y_pred})
    return (d[d.p != pos_label].t != pos_label).mean()


@wrong("specificity_of", "fpr_for_specificity")
def sp_fpr(y_true, y_pred, pos_label=1):
    return np.mean([p == pos_label for t, p in zip(y_true, y_pred) if t != pos_label])


@wrong("specificity_of", "tn_over_all_rows")
def sp_over_all(y_true, y_pred, pos_label=1):
    return np.mean((y_true != pos_label) & (y_pred != pos_label))


@wrong("specificity_of", "fp_over_all_rows")
def sp_one_minus_fp_share(y_true, y_pred, pos_label=1):
    return 1 - np.mean((y_true != pos_label) & (y_pred == pos_label))


@wrong("specificity_of", "all_cleared_on_top")
def sp_ratio_of_margins(y_true, y_pred, pos_label=1):
    return np.sum(y_pred != pos_label) / np.sum(y_true != pos_label)


@wrong("specificity_of", "rounded")
def sp_rounded(y_true, y_pred, pos_label=1):
    return round(float(np.mean(y_pred[y_true != pos_label] != pos_label)), 3)


@wrong("specificity_of", "assumes_zero_and_one")
def sp_not_label(y_true, y_pred, pos_label=1):
    neg = 0 if pos_label == 1 else 1
    return np.sum((y_true == neg) & (y_pred == neg)) / np.sum(y_true == neg)


@wrong("specificity_of", "no_brackets")
def sp_missing_brackets(y_true, y_pred, pos_label=1):
    tn = np.sum((y_true != pos_label) & (y_pred != pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    return tn / tn + fp


@wrong("specificity_of", "count_for_share")
@wrong("precision_of", "count_for_share")
def counts_the_right_rows(t, p, pos_label=1):
    return np.sum(t == p)


@wrong("specificity_of", "another_count_on_top")
def right_rows_over_the_negatives(t, p, pos_label=1):
    return np.sum(t == p) / np.sum(t != pos_label)


@wrong("specificity_of", "upside_down")
def negatives_over_tn(t, p, pos_label=1):
    return 1 / np.mean(p[t != pos_label] != pos_label)


# precision_of -------------------------------------------------------------------------------------
@right("precision_of")
def precision_by_mask(t, p, pos_label=1):
    return np.nan_to_num(np.mean(t[p == pos_label] == pos_label))


@right("precision_of")
def precision_by_catching(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    try:
        return tp / (tp + fp)
    except ZeroDivisionError:
        return 0


@right("precision_of")
def precision_with_epsilon(t, p, pos_label=1):
    return np.sum((t == p) & (p == pos_label)) / (np.sum(p == pos_label) + 1e-12)


@right("precision_of")
def at_least_one_below(y_true, y_pred, pos_label=1):
    flagged = y_pred == pos_label
    return np.sum(flagged & (y_true == y_pred)) / max(flagged.sum(), 1)


@right("precision_of")
def nan_to_zero(y_true, y_pred, pos_label=1):
    return np.nan_to_num(pd.Series(y_true)[y_pred == pos_label].eq(pos_label).mean())


@right("precision_of")
def epsilon_below(y_true, y_pred, pos_label=1):
    flagged = y_pred == pos_label
    return np.sum(y_true[flagged] == pos_label) / (flagged.sum() + 1e-12)


@right("precision_of")
def pr_fraction(y_true, y_pred, pos_label=1):
    chosen = y_true[y_pred == pos_label].tolist()
    return Fraction(chosen.count(pos_label), len(chosen) or 1)


@right("precision_of")
def pr_value_counts(y_true, y_pred, pos_label=1):
    return (
        pd.Series(y_true[y_pred == pos_label])
        .value_counts(normalize=True)
        .to_dict()
        .get(pos_label, 0)
    )


@right("precision_of")
def pr_zero_dim(y_true, y_pred, pos_label=1):
    n = np.sum(y_pred == pos_label)
    return np.divide(
        np.sum(y_true[y_pred == pos_label] == pos_label), n, out=np.zeros(()), where=n > 0
    )


@right("precision_of")
def pr_nan_to_num(y_true, y_pred, pos_label=1):
    return np.nan_to_num(np.mean(y_true[y_pred == pos_label] == pos_label))


@right("precision_of")
def pr_running_mean(y_true, y_pred, pos_label=1):
    mean = 0
    for n, t in enumerate(y_true[y_pred == pos_label], 1):
        mean += (int(t == pos_label) - mean) / n
    return mean


declare_label_slips("precision_of", precision_by_mask)


@wrong("precision_of", "divides_by_zero")
def unguarded(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    return tp / (tp + fp)


@wrong("precision_of", "nan_when_nothing_flagged")
def mean_of_nothing(t, p, pos_label=1):
    return np.mean(t[p == pos_label] == pos_label)


@wrong("precision_of", "perfect_for_nothing")
def one_for_nothing(t, p, pos_label=1):
    return unguarded(t, p, pos_label) if pos_label in p else 1


@wrong("precision_of", "guard_too_wide")
def guards_each_count(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    return 0 if tp == 0 or fp == 0 else tp / (tp + fp)


@wrong("precision_of", "wrong_special_case")
def half_for_nothing(t, p, pos_label=1):
    return unguarded(t, p, pos_label) if pos_label in p else 0.5


@wrong("precision_of", "tp_over_another_count")
def one_added(t, p, pos_label=1):
    tn, fp, fn, tp = by_loop(t, p, pos_label)
    return tp / (tp + fp + 1)


@wrong("precision_of", "tp_over_another_count")
def adds_one_below(y_true, y_pred, pos_label=1):
    flagged = y_pred == pos_label
    return np.sum(y_true[flagged] == pos_label) / (flagged.sum() + 1)


@wrong("precision_of", "guard_too_wide")
def guards_the_false_positives(y_true, y_pred, pos_label=1):
    tp = np.sum((y_true == pos_label) & (y_pred == pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    return 0 if fp == 0 else tp / (tp + fp)


@wrong("precision_of", "nan_when_nothing_flagged")
def guards_the_truth(y_true, y_pred, pos_label=1):
    if pos_label not in y_true:
        return 0
    return np.mean(y_true[y_pred == pos_label] == pos_label)


@wrong("precision_of", "all_right_on_top")
def all_correct_over_flagged(y_true, y_pred, pos_label=1):
    flagged = np.sum(y_pred == pos_label)
    return np.sum(y_true == y_pred) / flagged if flagged else 0


@wrong("precision_of", "half_uses_pos_label")
def averages_the_labels(y_true, y_pred, pos_label=1):
    flagged = y_true[y_pred == pos_label]
    return flagged.mean() if len(flagged) else 0


@wrong("precision_of", "nan_when_nothing_flagged")
def catches_an_error_that_numpy_never_raises(y_true, y_pred, pos_label=1):
    try:
        return np.sum((y_true == pos_label) & (y_pred == pos_label)) / np.sum(y_pred == pos_label)
    except ZeroDivisionError:
        return 0


@wrong("precision_of", "tp_over_fp")
def tp_over_fp(y_true, y_pred, pos_label=1):
    tp = np.sum((y_true == pos_label) & (y_pred == pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    return tp / fp if fp else 0


@wrong("precision_of", "recall_for_precision")
def pr_loop_recall(y_true, y_pred, pos_label=1):
    hits = [p == t for t, p in zip(y_true, y_pred) if t == pos_label]
    return sum(hits) / len(hits) if hits else 0


@wrong("precision_of", "nan_when_nothing_flagged")
def pr_pandas_nan(y_true, y_pred, pos_label=1):
    return pd.Series(y_true == pos_label)[y_pred == pos_label].mean()


@wrong("precision_of", "nan_when_nothing_flagged")
def pr_try_except_numpy(y_true, y_pred, pos_label=1):
    try:
        return np.sum((y_true == pos_label) & (y_pred == pos_label)) / np.sum(y_pred == pos_label)
    except ZeroDivisionError:
        return 0


@wrong("precision_of", "guard_too_wide")
def pr_guard_on_fp(y_true, y_pred, pos_label=1):
    tp = np.sum((y_true == pos_label) & (y_pred == pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    return 0 if tp == 0 or fp == 0 else tp / (tp + fp)


@wrong("precision_of", "guard_too_wide")
def pr_guard_any(y_true, y_pred, pos_label=1):
    if not any(y_pred):
        return 0
    return np.sum((y_true == pos_label) & (y_pred == pos_label)) / max(
        1, np.sum(y_pred == pos_label)
    )


@wrong("precision_of", "all_right_on_top")
def pr_all_correct_on_top(y_true, y_pred, pos_label=1):
    n = np.sum(y_pred == pos_label)
    return np.sum(y_true == y_pred) / n if n else 0


@wrong("precision_of", "tp_over_another_count")
def pr_plus_one(y_true, y_pred, pos_label=1):
    return np.sum((y_true == pos_label) & (y_pred == pos_label)) / (np.sum(y_pred == pos_label) + 1)


@wrong("precision_of", "half_uses_pos_label")
def pr_half_uses_label(y_true, y_pred, pos_label=1):
    chosen = y_true[y_pred == pos_label]
    return chosen.mean() if len(chosen) else 0


@wrong("precision_of", "another_count_on_top")
def tn_over_the_flagged(t, p, pos_label=1):
    return np.sum((t == p) & (t != pos_label)) / max(np.sum(p == pos_label), 1)


@wrong("precision_of", "upside_down")
def flagged_over_tp(t, p, pos_label=1):
    return 1 / np.mean(t[p == pos_label] == pos_label)


# cv_auc -------------------------------------------------------------------------------------------
@right("cv_auc")
def refits_in_place(model, X, y, cv):
    for a, b in cv.split(X, y):
        model.fit(X[a], y[a])
        fpr, tpr, _ = metrics.roc_curve(y[b], model.predict_proba(X[b])[:, 1])
        yield metrics.auc(fpr, tpr)


@right("cv_auc")
def through_a_frame(model, X, y, cv):
    scorer = make_scorer(roc_auc_score, response_method="predict_proba")
    model, X, y = make_pipeline(deepcopy(model)), pd.DataFrame(X), pd.Series(y)
    return pd.DataFrame(cross_validate(model, X, y, cv=cv, scoring=scorer, n_jobs=-1)).test_score


@right("cv_auc")
def predicts_then_splits(model, X, y, cv):
    scores = cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1]
    return [roc_auc_score(y[b], scores[b]) for _, b in cv.split(X, y)]


@right("cv_auc")
def slices_pooled_predictions(model, X, y, cv):
    risk = cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1]
    return pd.Series([roc_auc_score(y[v], risk[v]) for _, v in cv.split(X, y)])


@right("cv_auc")
def area_of_each_curve(model, X, y, cv):
    return tuple(
        auc(*roc_curve(y[v], clone(model).fit(X[t], y[t]).predict_proba(X[v])[:, 1])[:2])
        for t, v in cv.split(X, y)
    )


@right("cv_auc")
def one_against_the_rest(model, X, y, cv):
    return cross_validate(model, X, y, cv=cv, scoring=["roc_auc_ovr"])["test_roc_auc_ovr"]


@right("cv_auc")
def ca_oof_then_split(model, X, y, cv):
    folds = list(cv.split(X, y))
    p = cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
    return tuple(roc_auc_score(y[b], p[b]) for _, b in folds)


@right("cv_auc")
def ca_parallel_series(model, X, y, cv):
    return pd.Series(
        cross_validate(model, X, y, cv=cv, scoring={"a": "roc_auc", "b": "accuracy"}, n_jobs=2)[
            "test_a"
        ]
    ).rename(lambda i: f"fold {i + 1}")


@right("cv_auc")
def ca_pairs(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        p = clone(model).fit(X[a], y[a]).predict_proba(X)[b, 1]
        out.append((np.sign(np.subtract.outer(p[y[b] == 1], p[y[b] == 0])).mean() + 1) / 2)
    return out


@right("cv_auc")
def ca_class_zero(model, X, y, cv):
    return [
        auc(*roc_curve(y[b], model.fit(X[a], y[a]).predict_proba(X[b])[:, 0], pos_label=0)[:2])
        for a, b in cv.split(X, y)
    ]


@right("cv_auc")
def ca_grid_of_none(model, X, y, cv):
    g = GridSearchCV(model, {}, scoring="roc_auc", cv=cv).fit(X, y)
    return [g.cv_results_[f"split{i}_test_score"][0] for i in range(g.n_splits_)]


@wrong("cv_auc", "auc_of_hard_labels")
def tutorial_scorer(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring=make_scorer(roc_auc_score))


def fitted_folds(model, X, y, cv):
    return [(clone(model).fit(X[a], y[a]), X[b], y[b]) for a, b in cv.split(X, y)]


@wrong("cv_auc", "negative_column")
def column_zero(*given):
    return [roc_auc_score(y, m.predict_proba(X)[:, 0]) for m, X, y in fitted_folds(*given)]


@wrong("cv_auc", "scorer_failed")
def retired_argument(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring=make_scorer(roc_auc_score, needs_proba=True))


@wrong("cv_auc", "one_value")
def returns_in_the_loop(*given):
    return [next(refits_in_place(*given))]


@wrong("cv_auc", "wrong_fold_count")
def default_folds(model, X, y, cv):
    return cross_val_score(model, X, y, scoring="roc_auc")


@wrong("cv_auc", "folds_out_of_order")
def backwards(*given):
    return list(refits_in_place(*given))[::-1]


@wrong("cv_auc", "both_columns")
def whole_table(*given):
    return [roc_auc_score(y, m.predict_proba(X)) for m, X, y in fitted_folds(*given)]


@wrong("cv_auc", "scores_first")
def truth_second(*given):
    return [roc_auc_score(m.predict_proba(X)[:, 1], y) for m, X, y in fitted_folds(*given)]


@wrong("cv_auc", "no_decision_function")
def margins(*given):
    return [roc_auc_score(y, m.decision_function(X)) for m, X, y in fitted_folds(*given)]


@wrong("cv_auc", "split_without_labels")
def splits_rows_alone(model, X, y, cv):
    return cross_val_score(model, X, y, cv=list(cv.split(X)), scoring="roc_auc")


@wrong("cv_auc", "arrays_are_not_frames")
def uses_iloc(model, X, y, cv):
    return [model.fit(X.iloc[a], y.iloc[a]) for a, b in cv.split(X, y)]


@wrong("cv_auc", "metric_for_scorer")
def bare_auc(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring=roc_auc_score)


@wrong("cv_auc", "unknown_name")
def guessed_name(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring="auc")


@wrong("cv_auc", "never_fitted")
def no_fit(model, X, y, cv):
    return [roc_auc_score(y[b], model.predict_proba(X[b])[:, 1]) for a, b in cv.split(X, y)]


@wrong("cv_auc", "rows_and_labels_differ")
def all_the_labels(model, X, y, cv):
    return [model.fit(X[a], y) for a, b in cv.split(X, y)]


@wrong("cv_auc", "fitted_on_all_rows")
def fits_once_on_everything(model, X, y, cv):
    model.fit(X, y)
    return [roc_auc_score(y[v], model.predict_proba(X[v])[:, 1]) for _, v in cv.split(X, y)]


@wrong("cv_auc", "own_folds")
def passes_only_the_number_of_folds(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv.get_n_splits(), scoring="roc_auc")


@wrong("cv_auc", "fitted_on_validation_rows")
def fits_on_the_validation_rows(model, X, y, cv):
    return [
        roc_auc_score(y[v], model.fit(X[v], y[v]).predict_proba(X[v])[:, 1])
        for _, v in cv.split(X, y)
    ]


@wrong("cv_auc", "roles_swapped")
def unpacks_the_split_backwards(model, X, y, cv):
    return [
        roc_auc_score(y[v], model.fit(X[t], y[t]).predict_proba(X[v])[:, 1])
        for v, t in cv.split(X, y)
    ]


@wrong("cv_auc", "one_value")
def keeps_only_the_last_fold(model, X, y, cv):
    for t, v in cv.split(X, y):
        areas = []
        areas.append(roc_auc_score(y[v], model.fit(X[t], y[t]).predict_proba(X[v])[:, 1]))
    return areas


@wrong("cv_auc", "area_of_another_curve")
def average_precision(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring="average_precision")


@wrong("cv_auc", "confidence_for_score")
def highest_probability(model, X, y, cv):
    return [
        roc_auc_score(y[v], model.fit(X[t], y[t]).predict_proba(X[v]).max(axis=1))
        for t, v in cv.split(X, y)
    ]


@wrong("cv_auc", "auc_of_hard_labels")
def ca_thresholded(model, X, y, cv):
    return [
        roc_auc_score(y[b], model.fit(X[a], y[a]).predict_proba(X[b]).argmax(1))
        for a, b in cv.split(X, y)
    ]


@wrong("cv_auc", "fitted_on_all_rows")
def ca_fit_once(model, X, y, cv):
    p = pd.Series(model.fit(X, y).predict_proba(X)[:, 1])
    return [roc_auc_score(y[b], p.iloc[b]) for _, b in cv.split(X, y)]


@wrong("cv_auc", "confidence_for_score")
def ca_max_probability(model, X, y, cv):
    return [
        roc_auc_score(y[b], model.fit(X[a], y[a]).predict_proba(X[b]).max(1))
        for a, b in cv.split(X, y)
    ]


@wrong("cv_auc", "roles_swapped")
def ca_swapped_indices(model, X, y, cv):
    return [
        roc_auc_score(y[b], clone(model).fit(X[a], y[a]).predict_proba(X[b])[:, 1])
        for b, a in cv.split(X, y)
    ]


@wrong("cv_auc", "scaled_before_folds")
def ca_numpy_scale_leak(model, X, y, cv):
    return cross_val_score(model, (X - X.mean(0)) / X.std(0), y, cv=cv, scoring="roc_auc")


@wrong("cv_auc", "folds_accumulate")
def ca_cumulative(model, X, y, cv):
    ys, ps, out = [], [], []
    for a, b in cv.split(X, y):
        ys.extend(y[b])
        ps.extend(clone(model).fit(X[a], y[a]).predict_proba(X[b])[:, 1])
        out.append(roc_auc_score(ys, ps))
    return out


@wrong("cv_auc", "no_decision_function")
def ca_decision_function(model, X, y, cv):
    return [
        roc_auc_score(y[b], clone(model).fit(X[a], y[a]).decision_function(X[b]))
        for a, b in cv.split(X, y)
    ]


@wrong("cv_auc", "low_areas_flipped")
def ca_flips_low(model, X, y, cv):
    s = cross_val_score(model, X, y, cv=cv, scoring="roc_auc")
    return np.maximum(s, 1 - s)


@wrong("cv_auc", "ranking_unused")
def hard_labels_of_a_scaled_model(model, X, y, cv):
    scaled = make_pipeline(MinMaxScaler(), model)
    return cross_val_score(scaled, X, y, cv=cv, scoring=make_scorer(roc_auc_score))


@wrong("cv_auc", "other_training_rows")
def unshuffled_folds(model, X, y, cv):
    return cross_val_score(model, X, y, cv=KFold(cv.n_splits), scoring="roc_auc")


@wrong("cv_auc", "scoring_differs")
def rounds_the_probabilities(model, X, y, cv):
    return [
        roc_auc_score(y[val], model.fit(X[fit], y[fit]).predict_proba(X[val])[:, 1].round(1))
        for fit, val in cv.split(X, y)
    ]


# screening_scoring --------------------------------------------------------------------------------
@right("screening_scoring")
def by_response_method(pos, neg):
    return dict(
        auc=make_scorer(roc_auc_score, response_method="predict_proba"),
        specificity=make_scorer(recall_score, labels=[neg], average="macro", pos_label=neg),
        sensitivity=make_scorer(recall_score, pos_label=pos),
    )


@right("screening_scoring")
def by_own_metrics(pos, neg):
    return {
        "sensitivity": make_scorer(specificity_by_mask, pos_label=neg),
        "specificity": make_scorer(specificity_by_mask, pos_label=pos),
        "auc": metrics.get_scorer("roc_auc"),
        "accuracy": "accuracy",
    }


@right("screening_scoring")
def by_plain_functions(pos, neg):
    def area(model, X, y):
        return roc_auc_score(y == pos, model.predict_proba(X)[:, list(model.classes_).index(pos)])

    return {
        "sensitivity": lambda model, X, y: np.mean(model.predict(X)[y == pos] == pos),
        "specificity": lambda model, X, y: model.score(X[y == neg], y[y == neg]),
        "auc": area,
    }


@right("screening_scoring")
def by_closures(pos, neg):
    return {
        "sensitivity": make_scorer(lambda t, p: recall_score(t, p, pos_label=pos)),
        "specificity": make_scorer(lambda t, p: recall_score(t == neg, p == neg)),
        "auc": "roc_auc",
    }


@right("screening_scoring")
def plain_callables(pos_label, neg_label):
    return {
        "auc": lambda m, X, y: roc_auc_score(y, m.predict_proba(X)[:, 1]),
        "sensitivity": lambda m, X, y: np.mean(m.predict(X)[y == pos_label] == pos_label),
        "specificity": lambda m, X, y: np.mean(m.predict(X)[y == neg_label] == neg_label),
    }


@right("screening_scoring")
def macro_over_one_label(pos_label, neg_label):
    return {
        "sensitivity": make_scorer(
            recall_score, labels=[pos_label], average="macro", pos_label=None
        ),
        "specificity": make_scorer(
            recall_score, labels=[neg_label], average="macro", pos_label=None
        ),
        "auc": get_scorer("roc_auc"),
    }


@right("screening_scoring")
def own_metrics(pos_label, neg_label):
    def found(y_true, y_pred, label):
        return np.mean(y_pred[y_true == label] == label)

    return {
        "sensitivity": make_scorer(found, label=pos_label),
        "specificity": make_scorer(found, label=neg_label),
        "auc": "roc_auc_ovr",
    }


def declare_scorer_slip(diagnosis, key, entry):
    """A right dict, but for one entry."""

    def one_entry_wrong(pos, neg):
        return by_plain_functions(pos, neg) | {key: entry(pos, neg)}

    one_entry_wrong.__name__ = f"{key}_{diagnosis}"
    wrong("screening_scoring", diagnosis)(one_entry_wrong)


def backwards_for_early_labels(pos, neg):
    return make_scorer(lambda t, s: roc_auc_score(t == pos, s), response_method="predict_proba")


for slip in [
    (
        "precision_of_other_class",
        "specificity",
        lambda pos, neg: make_scorer(precision_score, pos_label=neg),
    ),
    ("auc_scorer_gets_labels", "auc", lambda pos, neg: make_scorer(roc_auc_score)),
    ("fixed_label", "sensitivity", lambda pos, neg: "recall"),
    ("fixed_label", "specificity", lambda pos, neg: make_scorer(recall_score, pos_label=0)),
    (
        "sensitivity_of_other_class",
        "sensitivity",
        lambda pos, neg: make_scorer(recall_score, pos_label=neg),
    ),
    ("specificity_of_other_class", "specificity", lambda pos, neg: "recall"),
    (
        "sign_flipped",
        "specificity",
        lambda pos, neg: make_scorer(recall_score, pos_label=neg, greater_is_better=False),
    ),
    ("auc_backwards", "auc", backwards_for_early_labels),
    ("not_sensitivity", "sensitivity", lambda pos, neg: "precision"),
    ("not_specificity", "specificity", lambda pos, neg: "balanced_accuracy"),
    ("unknown_argument", "auc", lambda pos, neg: make_scorer(roc_auc_score, needs_proba=True)),
    ("unknown_argument", "auc", lambda pos, neg: make_scorer(roc_auc_score, pos_label=pos)),
    ("metric_for_scorer", "auc", lambda pos, neg: roc_auc_score),
    ("unknown_name", "specificity", lambda pos, neg: "specificity"),
    (
        "no_decision_function",
        "auc",
        lambda pos, neg: make_scorer(roc_auc_score, response_method="decision_function"),
    ),
]:
    declare_scorer_slip(*slip)


@wrong("screening_scoring", "not_the_three_keys")
def renamed_keys(pos, neg):
    return {key.upper(): scorer for key, scorer in by_closures(pos, neg).items()}


@wrong("screening_scoring", "metric_for_scorer")
def metrics_for_scorers(pos_label, neg_label):
    return {
        "sensitivity": lambda t, p: recall_score(t, p, pos_label=pos_label),
        "specificity": lambda t, p: recall_score(t, p, pos_label=neg_label),
        "auc": "roc_auc",
    }


@wrong("screening_scoring", "unknown_name")
def specificity_by_name(pos_label, neg_label):
    return {
        "sensitivity": make_scorer(recall_score, pos_label=pos_label),
        "specificity": "specificity",
        "auc": "roc_auc",
    }


@wrong("screening_scoring", "fixed_label")
def zero_for_the_negative(pos_label, neg_label):
    return {
        "sensitivity": make_scorer(recall_score, pos_label=pos_label),
        "specificity": make_scorer(recall_score, pos_label=0),
        "auc": "roc_auc",
    }


@wrong("screening_scoring", "unknown_argument")
def auc_given_a_label(pos_label, neg_label):
    return {
        "sensitivity": make_scorer(recall_score, pos_label=pos_label),
        "specificity": make_scorer(recall_score, pos_label=neg_label),
        "auc": make_scorer(roc_auc_score, response_method="predict_proba", pos_label=pos_label),
    }


@wrong("screening_scoring", "not_sensitivity")
def macro_recall(pos_label, neg_label):
    return {
        "sensitivity": "recall_macro",
        "specificity": make_scorer(recall_score, pos_label=neg_label),
        "auc": "roc_auc",
    }


@wrong("screening_scoring", "not_sensitivity")
def precision_for_sensitivity(pos_label, neg_label):
    return {
        "sensitivity": make_scorer(precision_score, pos_label=pos_label),
        "specificity": make_scorer(recall_score, pos_label=neg_label),
        "auc": "roc_auc",
    }


@wrong("screening_scoring", "auc_backwards")
def second_column_whatever_the_label(pos_label, neg_label):
    return {
        "sensitivity": make_scorer(recall_score, pos_label=pos_label),
        "specificity": make_scorer(recall_score, pos_label=neg_label),
        "auc": lambda m, X, y: roc_auc_score(y == pos_label, m.predict_proba(X)[:, 1]),
    }


@wrong("screening_scoring", "not_auc")
def accuracy_for_the_auc(pos, neg):
    sensitivity, specificity = (make_scorer(recall_score, pos_label=label) for label in (pos, neg))
    return dict(sensitivity=sensitivity, specificity=specificity, auc="accuracy")


def with_entry(key, entry):
    return lambda pos, neg: by_response_method(pos, neg) | {key: entry(pos)}


for diagnosis, key, entry in [
    ("metric_not_handed_over", "sensitivity", lambda pos: make_scorer("recall", pos_label=pos)),
    (
        "scores_for_labels",
        "sensitivity",
        lambda pos: make_scorer(recall_score, response_method="predict_proba"),
    ),
    ("area_of_points", "auc", lambda pos: make_scorer(auc, response_method="predict")),
    ("label_arithmetic", "specificity", lambda pos: make_scorer(recall_score, pos_label=1 - pos)),
]:
    wrong("screening_scoring", diagnosis)(with_entry(key, entry))


# final_sensitivity --------------------------------------------------------------------------------
def wilson(k, n):
    return binomtest(k, n).proportion_ci(method="wilson")


@right("final_sensitivity")
def positives_alone(model, X_train, X_test, y_train, y_test):
    model.fit(X_train, y_train)
    found = model.predict(X_test[y_test == 1])
    return [found.mean(), *wilson(found.sum(), len(found))]


@right("final_sensitivity")
def from_the_matrix(model, X_train, X_test, y_train, y_test):
    guess = make_pipeline(model).fit(X_train, y_train).predict(X_test)
    fn, tp = metrics.confusion_matrix(y_test, guess, labels=[0, 1])[1]
    return np.array([recall_score(y_test, guess), *wilson(tp, tp + fn)])


def held_out_counts(model, X_train, X_test, y_train, y_test):
    return by_loop(y_test, deepcopy(model).fit(X_train, y_train).predict(X_test))


@right("final_sensitivity")
def by_formula(*given):
    tn, fp, fn, tp = held_out_counts(*given)
    n, z = tp + fn, norm.ppf(0.975)
    centre, half = tp + z * z / 2, z * np.sqrt(tp * fn / n + z * z / 4)
    return tp / n, (centre - half) / (n + z * z), (centre + half) / (n + z * z)


@right("final_sensitivity")
def predicts_only_the_positives(model, X_train, X_test, y_train, y_test):
    found = clone(model).fit(X_train, y_train).predict(X_test[y_test == 1])
    test = binomtest(int(found.sum()), len(found))
    return [test.statistic, *test.proportion_ci(0.95, "wilson")]


def wilson_2(k, n, **options):
    return binomtest(int(k), int(n)).proportion_ci(method="wilson", **options)


@right("final_sensitivity")
def interval_of_the_misses(model, X_train, X_test, y_train, y_test):
    missed = model.fit(X_train, y_train).predict(X_test)[y_test == 1] == 0
    low, high = wilson_2(missed.sum(), len(missed))
    return 1 - np.array([missed.mean(), high, low])


@right("final_sensitivity")
def frames_and_a_series(model, X_train, X_test, y_train, y_test):
    model.fit(pd.DataFrame(X_train), pd.Series(y_train))
    rows = pd.DataFrame({"t": y_test, "p": model.predict(pd.DataFrame(X_test))}).query("t == 1")
    low, high = wilson_2(rows.p.sum(), len(rows))
    return pd.Series({"sensitivity": rows.p.mean(), "low": low, "high": high})


@wrong("final_sensitivity", "fitted_on_test_rows")
def refits_on_everything(model, X_train, X_test, y_train, y_test):
    return positives_alone(model, np.r_[X_train, X_test], X_test, np.r_[y_train, y_test], y_test)


@wrong("final_sensitivity", "plus_or_minus")
def normal_margin(*given):
    tn, fp, fn, tp = held_out_counts(*given)
    share = tp / (tp + fn)
    margin = 1.96 * np.sqrt(share * (1 - share) / (tp + fn))
    return share, share - margin, share + margin


@wrong("final_sensitivity", "nearly_right")
def three_decimals(*given):
    return np.round(by_formula(*given), 3)


@wrong("final_sensitivity", "interval_of_something_else")
def n_is_the_test_set(*given):
    tn, fp, fn, tp = held_out_counts(*given)
    return tp / (tp + fn), *wilson(tp, tn + fp + fn + tp)


@wrong("final_sensitivity", "not_two_counts")
def more_successes_than_trials(*given):
    tn, fp, fn, tp = held_out_counts(*given)
    return tp / (tp + fn), *wilson(tp + fn, tp)


@wrong("final_sensitivity", "not_two_counts")
def share_as_count(*given):
    tn, fp, fn, tp = held_out_counts(*given)
    return tp / (tp + fn), *wilson(tp / (tp + fn), tp + fn)


@wrong("final_sensitivity", "never_fitted")
def predicts_at_once(model, X_train, X_test, y_train, y_test):
    return model.predict(X_test)


@wrong("final_sensitivity", "rows_and_labels_differ")
def training_labels_for_truth(model, X_train, X_test, y_train, y_test):
    return recall_score(y_train, model.fit(X_train, y_train).predict(X_test))


@wrong("final_sensitivity", "interval_from_lesson")
def numbers_from_the_lesson(model, X_train, X_test, y_train, y_test):
    guess = model.fit(X_train, y_train).predict(X_test)
    return recall_score(y_test, guess), *wilson_2(19, 21)


@wrong("final_sensitivity", "interval_of_something_else")
def n_is_the_flagged(model, X_train, X_test, y_train, y_test):
    guess = model.fit(X_train, y_train).predict(X_test)
    return recall_score(y_test, guess), *wilson_2(guess[y_test == 1].sum(), guess.sum())


@wrong("final_sensitivity", "interval_of_something_else")
def scales_the_share_to_all_rows(model, X_train, X_test, y_train, y_test):
    share = recall_score(y_test, model.fit(X_train, y_train).predict(X_test))
    return share, *wilson_2(share * len(y_test), len(y_test))


@wrong("final_sensitivity", "interval_of_something_else")
def continuity_correction(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    return found.mean(), *binomtest(int(found.sum()), len(found)).proportion_ci(method="wilsoncc")


@wrong("final_sensitivity", "five_percent_interval")
def five_percent_confidence(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    return found.mean(), *wilson_2(found.sum(), len(found), confidence_level=0.05)


@wrong("final_sensitivity", "fitted_on_test_rows")
def cross_validates_the_test_rows(model, X_train, X_test, y_train, y_test):
    found = cross_val_predict(model, X_test, y_test, cv=2)[y_test == 1]
    return found.mean(), *wilson_2(found.sum(), len(found))


@wrong("final_sensitivity", "wrong_order")
def estimate_in_the_middle(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    low, high = wilson_2(found.sum(), len(found))
    return low, found.mean(), high


@wrong("final_sensitivity", "one_cell_matrix")
def matrix_without_labels(model, X_train, X_test, y_train, y_test):
    guess = model.fit(X_train, y_train).predict(X_test)
    _, _, fn, tp = confusion_matrix(y_test, guess).ravel()
    return tp / (tp + fn), *wilson_2(tp, tp + fn)


def share_of(hits, method="wilson"):
    return hits.mean(), *binomtest(int(hits.sum()), len(hits)).proportion_ci(method=method)


def declare_other_share(diagnosis, hits):
    """With SciPy's default interval as a second mistake."""

    @wrong("final_sensitivity", diagnosis)
    def other_share(model, X_train, X_test, y_train, y_test):
        return share_of(hits(y_test, model.fit(X_train, y_train).predict(X_test)), "exact")


declare_other_share("reports_accuracy", lambda t, p: t == p)
declare_other_share("reports_precision", lambda t, p: t[p == 1])
declare_other_share("reports_specificity", lambda t, p: 1 - p[t == 0])
declare_other_share("unpacks_as_textbook", lambda t, p: 1 - t[p == 0])
declare_other_share("share_of_test_set", lambda t, p: t & p)
declare_other_share("reports_miss_rate", lambda t, p: 1 - p[t == 1])
declare_other_share("not_sensitivity", lambda t, p: p)


@wrong("final_sensitivity", "judged_on_training_rows")
def recalls_its_training_rows(model, X_train, X_test, y_train, y_test):
    return share_of(model.fit(X_train, y_train).predict(X_train)[y_train == 1])


@wrong("final_sensitivity", "other_training_rows")
def scales_first(model, X_train, X_test, y_train, y_test):
    scaled = make_pipeline(MinMaxScaler(), model).fit(X_train, y_train)
    return share_of(scaled.predict(X_test)[y_test == 1])


@wrong("final_sensitivity", "settings_lost")
def new_model_of_the_same_kind(model, X_train, X_test, y_train, y_test):
    return share_of(type(model)().fit(X_train, y_train).predict(X_test)[y_test == 1])


@wrong("final_sensitivity", "all_or_nothing")
def lowers_the_threshold(model, X_train, X_test, y_train, y_test):
    return share_of(model.fit(X_train, y_train).predict_proba(X_test)[y_test == 1, 1] >= 0.3)


@right("final_sensitivity")
def thresholds_at_a_half(model, X_train, X_test, y_train, y_test):
    return share_of(model.fit(X_train, y_train).predict_proba(X_test)[y_test == 1, 1] >= 0.5)


@wrong("final_sensitivity", "interval_not_asked_for")
def ends_of_the_test(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    test = binomtest(int(found.sum()), len(found))
    return found.mean(), test.low, test.high


@wrong("final_sensitivity", "level_in_percent")
def ninety_five(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    return found.mean(), *wilson_2(found.sum(), len(found), confidence_level=95)
