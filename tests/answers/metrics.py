from collections import Counter
from copy import deepcopy

import numpy as np
import pandas as pd
from scipy.stats import binomtest, norm
from sklearn import metrics
from sklearn.base import clone
from sklearn.metrics import make_scorer, precision_score, recall_score, roc_auc_score
from sklearn.model_selection import cross_val_predict, cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline

from tests.answers import right, wrong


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
declare_label_slips("specificity_of", specificity_by_mask)
declare_label_slips("precision_of", precision_by_mask)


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


def fitted_folds(model, X, y, cv):
    return [(clone(model).fit(X[a], y[a]), X[b], y[b]) for a, b in cv.split(X, y)]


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


@wrong("cv_auc", "auc_of_hard_labels")
def tutorial_scorer(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring=make_scorer(roc_auc_score))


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


def wilson(k, n):
    return binomtest(k, n).proportion_ci(method="wilson")


def held_out_counts(model, X_train, X_test, y_train, y_test):
    return by_loop(y_test, deepcopy(model).fit(X_train, y_train).predict(X_test))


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


@right("final_sensitivity")
def by_formula(*given):
    tn, fp, fn, tp = held_out_counts(*given)
    n, z = tp + fn, norm.ppf(0.975)
    centre, half = tp + z * z / 2, z * np.sqrt(tp * fn / n + z * z / 4)
    return tp / n, (centre - half) / (n + z * z), (centre + half) / (n + z * z)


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


@wrong("specificity_of", "helper_unfinished")
@wrong("precision_of", "helper_unfinished")
@wrong("final_sensitivity", "helper_unfinished")
def leans_on_a_starter(*given):
    def confusion_counts(*given): ...

    tn, fp, fn, tp = confusion_counts(*given)
