"""Answers for chapter 5: model-labelled, written without sight of the known mistakes."""

from collections import Counter

import numpy as np
import pandas as pd
from scipy.stats import binomtest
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
from sklearn.model_selection import cross_val_predict, cross_val_score, cross_validate

from tests.answers import right, wrong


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


@right("specificity_of")
def one_minus_fpr(y_true, y_pred, pos_label=1):
    return 1 - np.average(y_pred == pos_label, weights=y_true != pos_label)


@right("specificity_of")
def grouped(y_true, y_pred, pos_label=1):
    return pd.Series(y_true == y_pred).groupby(y_true == pos_label).mean().loc[False]


@right("specificity_of")
def sets_of_rows(y_true, y_pred, pos_label=1):
    negatives = {i for i, label in enumerate(y_true) if label != pos_label}
    return len(negatives - set(np.flatnonzero(y_pred == pos_label))) / len(negatives)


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


def wilson(k, n, **options):
    return binomtest(int(k), int(n)).proportion_ci(method="wilson", **options)


@wrong("final_sensitivity", "interval_from_lesson")
def numbers_from_the_lesson(model, X_train, X_test, y_train, y_test):
    guess = model.fit(X_train, y_train).predict(X_test)
    return recall_score(y_test, guess), *wilson(19, 21)


@wrong("final_sensitivity", "interval_of_something_else")
def n_is_the_flagged(model, X_train, X_test, y_train, y_test):
    guess = model.fit(X_train, y_train).predict(X_test)
    return recall_score(y_test, guess), *wilson(guess[y_test == 1].sum(), guess.sum())


@wrong("final_sensitivity", "interval_of_something_else")
def scales_the_share_to_all_rows(model, X_train, X_test, y_train, y_test):
    share = recall_score(y_test, model.fit(X_train, y_train).predict(X_test))
    return share, *wilson(share * len(y_test), len(y_test))


@wrong("final_sensitivity", "interval_of_something_else")
def continuity_correction(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    return found.mean(), *binomtest(int(found.sum()), len(found)).proportion_ci(method="wilsoncc")


@wrong("final_sensitivity", "five_percent_interval")
def five_percent_confidence(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    return found.mean(), *wilson(found.sum(), len(found), confidence_level=0.05)


@wrong("final_sensitivity", "unused_argument")
def cross_validates_the_test_rows(model, X_train, X_test, y_train, y_test):
    found = cross_val_predict(model, X_test, y_test, cv=2)[y_test == 1]
    return found.mean(), *wilson(found.sum(), len(found))


@wrong("final_sensitivity", "wrong_order")
def estimate_in_the_middle(model, X_train, X_test, y_train, y_test):
    found = model.fit(X_train, y_train).predict(X_test)[y_test == 1]
    low, high = wilson(found.sum(), len(found))
    return low, found.mean(), high


@wrong("final_sensitivity", "one_cell_matrix")
def matrix_without_labels(model, X_train, X_test, y_train, y_test):
    guess = model.fit(X_train, y_train).predict(X_test)
    _, _, fn, tp = confusion_matrix(y_test, guess).ravel()
    return tp / (tp + fn), *wilson(tp, tp + fn)


@right("final_sensitivity")
def predicts_only_the_positives(model, X_train, X_test, y_train, y_test):
    found = clone(model).fit(X_train, y_train).predict(X_test[y_test == 1])
    test = binomtest(int(found.sum()), len(found))
    return [test.statistic, *test.proportion_ci(0.95, "wilson")]


@right("final_sensitivity")
def interval_of_the_misses(model, X_train, X_test, y_train, y_test):
    missed = model.fit(X_train, y_train).predict(X_test)[y_test == 1] == 0
    low, high = wilson(missed.sum(), len(missed))
    return 1 - np.array([missed.mean(), high, low])


@right("final_sensitivity")
def frames_and_a_series(model, X_train, X_test, y_train, y_test):
    model.fit(pd.DataFrame(X_train), pd.Series(y_train))
    rows = pd.DataFrame({"t": y_test, "p": model.predict(pd.DataFrame(X_test))}).query("t == 1")
    low, high = wilson(rows.p.sum(), len(rows))
    return pd.Series({"sensitivity": rows.p.mean(), "low": low, "high": high})
