"""Model-labelled answers, written without sight of the known mistakes."""

import copy
import math

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import accuracy_score
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
)
from sklearn.pipeline import Pipeline

from tests.answers import right, wrong


@wrong("selection_fit_count", "training_folds_counted")
def a_fit_for_each_training_fold(n_candidates, k):
    return n_candidates * (k - 1) + 1


@wrong("selection_fit_count", "refit_in_folds")
def winner_cross_validated_again(n_candidates, k):
    return n_candidates * k + k


@wrong("selection_fit_count", "every_step_cross_validated")
def three_steps_three_times(n_candidates, k):
    return 3 * n_candidates * k


@wrong("selection_fit_count", "not_multiplied")
def adds_them(n_candidates, k):
    return n_candidates + k + 1


@wrong("selection_fit_count", "not_multiplied")
def a_power(n_candidates, k):
    return k**n_candidates + 1


@wrong("selection_fit_count", "all_refitted")
def all_refitted_and_one_more(n_candidates, k):
    return n_candidates * k + n_candidates + 1


@right("selection_fit_count")
def counts_in_loops(n_candidates, k):
    return len([(c, f) for c in range(n_candidates) for f in range(k)] + ["refit"])


@right("selection_fit_count")
def a_float_sum(n_candidates, k):
    return np.ones((n_candidates, k)).sum() + 1


@right("selection_fit_count")
def a_table_of_steps(n_candidates, k):
    return pd.Series({"select": n_candidates * k, "refit": 1, "test": 0}).sum()


def with_the_rest(n, folds):
    return [([i for i in range(n) if i not in fold], list(fold)) for fold in folds]


@wrong("kfold_indices", "wrong_starts")
def start_is_fold_times_size(n, k):
    sizes = [n // k + (i < n % k) for i in range(k)]
    return with_the_rest(n, [range(i * size, (i + 1) * size) for i, size in enumerate(sizes)])


@wrong("kfold_indices", "folds_overlap")
def one_large_fold_too_many(n, k):
    edges = np.cumsum([0] + [n // k + (i <= n % k) for i in range(k)])
    return with_the_rest(n, [range(edges[i], edges[i + 1]) for i in range(k)])


@wrong("kfold_indices", "wrong_folds_larger")
def evenly_spaced_edges(n, k):
    edges = np.linspace(0, n, k + 1).round().astype(int)
    return with_the_rest(n, [range(edges[i], edges[i + 1]) for i in range(k)])


@wrong("kfold_indices", "size_rounded_up")
def chunks_rounded_up(n, k):
    size = math.ceil(n / k)
    return with_the_rest(n, [range(s, min(n, s + size)) for s in range(0, n, size)])


@wrong("kfold_indices", "training_rows_not_the_rest")
def training_skips_the_row_after_the_fold(n, k):
    return [([*range(v[0]), *range(v[-1] + 2, n)], v) for v in np.array_split(np.arange(n), k)]


@wrong("kfold_indices", "training_folds_not_joined")
def training_is_a_list_of_folds(n, k):
    folds = [fold.tolist() for fold in np.array_split(np.arange(n), k)]
    return [(folds[:i] + folds[i + 1 :], folds[i]) for i in range(k)]


@wrong("kfold_indices", "two_lists")
def two_lists_in_place_of_pairs(n, k):
    folds = np.array_split(np.arange(n), k)
    return [np.setdiff1d(np.arange(n), v) for v in folds], folds


@right("kfold_indices")
def sorted_remainders(n, k):
    fold = np.sort(np.arange(n) % k)
    return zip(
        [np.flatnonzero(fold != i) for i in range(k)], [np.flatnonzero(fold == i) for i in range(k)]
    )


@right("kfold_indices")
def rotates_the_rows(n, k):
    rows = list(range(n))
    for i in range(k):
        size = math.ceil((n - i) / k)
        yield rows[size:], rows[:size]
        rows = rows[size:] + rows[:size]


@right("kfold_indices")
def ranges(n, k):
    at = [i * (n // k) + min(i, n % k) for i in range(k + 1)]
    return tuple([[*range(a), *range(b, n)], range(a, b)] for a, b in zip(at, at[1:]))


@wrong("fold_tables", "sorted_by_index")
def sorts_the_index_first(X, y, train_idx, val_idx):
    X, y = X.sort_index(), y.sort_index()
    return X.iloc[train_idx], X.iloc[val_idx], y.iloc[train_idx], y.iloc[val_idx]


@wrong("fold_tables", "repeated_labels")
def labels_found_by_the_index_of_X(X, y, train_idx, val_idx):
    X_train, X_val = X.iloc[train_idx], X.iloc[val_idx]
    return X_train, X_val, y.loc[X_train.index], y.loc[X_val.index]


@wrong("fold_tables", "index_became_a_column")
def reset_keeps_the_old_index(X, y, train_idx, val_idx):
    X = X.reset_index()
    return X.loc[train_idx], X.loc[val_idx], y.iloc[train_idx], y.iloc[val_idx]


@wrong("fold_tables", "sliced")
def slices_from_first_to_last(X, y, train_idx, val_idx):
    train, val = slice(min(train_idx), max(train_idx) + 1), slice(min(val_idx), max(val_idx) + 1)
    return X.iloc[train], X.iloc[val], y.iloc[train], y.iloc[val]


@wrong("fold_tables", "y_from_other_rows")
def training_labels_twice(X, y, train_idx, val_idx):
    return X.iloc[train_idx], X.iloc[val_idx], y.iloc[train_idx], y.iloc[train_idx]


@wrong("fold_tables", "both_by_label")
def reindexes(X, y, train_idx, val_idx):
    return X.reindex(train_idx), X.reindex(val_idx), y.reindex(train_idx), y.reindex(val_idx)


@wrong("fold_tables", "x_by_label")
def index_isin(X, y, train_idx, val_idx):
    train, val = X.index.isin(train_idx), X.index.isin(val_idx)
    return X[train], X[val], y[train], y[val]


@right("fold_tables")
def renumbers_copies(X, y, train_idx, val_idx):
    X, y = X.set_axis(range(len(X))), y.set_axis(range(len(y)))
    return X.loc[train_idx], X.loc[val_idx], y[train_idx], y[val_idx]


@right("fold_tables")
def row_by_row(X, y, train_idx, val_idx):
    return [pd.concat([t[i : i + 1] for i in idx]) for t in (X, y) for idx in (train_idx, val_idx)]


@right("fold_tables")
def one_table_then_pop(X, y, train_idx, val_idx):
    both = X.assign(the_label=y.to_numpy())
    train, val = both.take(train_idx), both.take(val_idx)
    y_train, y_val = train.pop("the_label"), val.pop("the_label")
    return train, val, y_train, y_val


@wrong("cv_scores", "fits_the_original")
def clone_made_and_not_used(model, X, y, cv):
    scores = []
    for a, b in cv.split(X, y):
        clone(model)
        scores.append(model.fit(X[a], y[a]).score(X[b], y[b]))
    return scores


@wrong("cv_scores", "settings_lost")
def new_model_with_default_settings(model, X, y, cv):
    return [type(model)().fit(X[a], y[a]).score(X[b], y[b]) for a, b in cv.split(X, y)]


@wrong("cv_scores", "scores_all_rows")
def scores_every_row(model, X, y, cv):
    return [clone(model).fit(X[a], y[a]).score(X, y) for a, _ in cv.split(X, y)]


@wrong("cv_scores", "trains_on_the_rest")
def trains_on_all_but_the_fold(model, X, y, cv):
    return [
        clone(model).fit(np.delete(X, b, 0), np.delete(y, b)).score(X[b], y[b])
        for _, b in cv.split(X, y)
    ]


@wrong("cv_scores", "other_folds")
def restarts_the_splitter(model, X, y, cv):
    splits = [next(cv.split(X, y)) for _ in range(cv.get_n_splits(X, y))]
    return [clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in splits]


@wrong("cv_scores", "not_accuracy")
def hits_over_all_rows(model, X, y, cv):
    return [
        np.sum(clone(model).fit(X[a], y[a]).predict(X[b]) == y[b]) / len(y)
        for a, b in cv.split(X, y)
    ]


@wrong("cv_scores", "scores_an_unfitted_model")
def scores_with_the_original(model, X, y, cv):
    scores = []
    for a, b in cv.split(X, y):
        clone(model).fit(X[a], y[a])
        scores.append(model.score(X[b], y[b]))
    return scores


@right("cv_scores")
def deep_copies(model, X, y, cv):
    for a, b in cv.split(X=X, y=y):
        yield accuracy_score(y[b], copy.deepcopy(model).fit(X[a], y[a]).predict(X[b]))


@right("cv_scores")
def rebuilt_from_its_settings(model, X, y, cv):
    splits = list(cv.split(X, y))
    fitted = [type(model)(**model.get_params()).fit(X[a], y[a]) for a, _ in splits]
    return [m.score(X[b], y[b]) for m, (_, b) in zip(fitted, splits)]


@right("cv_scores")
def predicts_all_and_keeps_the_fold(model, X, y, cv):
    return np.array(
        [(clone(model).fit(X[a], y[a]).predict(X) == y)[b].mean() for a, b in cv.split(X, y)]
    )


def by_number(fold, k):
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


@wrong("subject_folds", "subject_on_both_sides")
def a_new_subject_at_every_change(subjects, k):
    return by_number(np.r_[0, np.cumsum(subjects[1:] != subjects[:-1])] % k, k)


@wrong("subject_folds", "uneven_shares")
def a_random_fold_for_each_subject(subjects, k):
    ids, code = np.unique(subjects, return_inverse=True)
    return by_number(np.random.default_rng(0).integers(k, size=len(ids))[code], k)


@wrong("subject_folds", "assumes_sorted_rows")
def positions_in_the_sorted_array(subjects, k):
    return by_number(np.unique(np.sort(subjects), return_inverse=True)[1] % k, k)


@wrong("subject_folds", "never_validated")
def first_row_of_each_subject(subjects, k):
    first = np.unique(subjects, return_index=True)[1]
    return [(np.setdiff1d(first, v), v) for v in np.array_split(first, k)]


@wrong("subject_folds", "never_validated")
def first_k_subjects_one_each(subjects, k):
    return by_number(pd.factorize(subjects)[0], k)


@wrong("subject_folds", "uneven_shares")
def fills_the_fold_with_fewest_rows(subjects, k):
    fold, rows = np.zeros(len(subjects)), np.zeros(k)
    for subject, count in pd.Series(subjects).value_counts().items():
        fold[subjects == subject] = rows.argmin()
        rows[rows.argmin()] += count
    return by_number(fold, k)


@wrong("subject_folds", "validated_twice")
def validation_list_never_emptied(subjects, k):
    fold = pd.factorize(subjects)[0] % k
    return [(np.flatnonzero(fold > i), np.flatnonzero(fold <= i)) for i in range(k)]


@right("subject_folds")
def kfold_over_the_ids(subjects, k):
    ids = np.unique(subjects)
    return [
        tuple(np.flatnonzero(np.isin(subjects, ids[p])) for p in pair)
        for pair in KFold(k, shuffle=True).split(ids)
    ]


@right("subject_folds")
def deals_the_groups(subjects, k):
    groups = list(pd.Series(subjects).groupby(subjects).indices.values())
    folds = [np.concatenate(groups[i::k]) for i in range(k)]
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]) for i in range(k)]


@right("subject_folds")
def a_dict_and_a_generator(subjects, k):
    seen = {}
    fold = [seen.setdefault(s, len(seen) % k) for s in subjects]
    for i in reversed(range(k)):
        yield [r for r, f in enumerate(fold) if f != i], [r for r, f in enumerate(fold) if f == i]


def finish(candidates, best, X_train, y_train, X_test, y_test):
    return best, clone(candidates[best]).fit(X_train, y_train).score(X_test, y_test)


@wrong("select_then_test", "not_the_highest_mean")
def median_of_the_folds(candidates, X_train, y_train, X_test, y_test, cv):
    best = np.argmax([np.median(cross_val_score(c, X_train, y_train, cv=cv)) for c in candidates])
    return finish(candidates, best, X_train, y_train, X_test, y_test)


@wrong("select_then_test", "not_the_highest_mean")
def compares_lists_of_scores(candidates, X_train, y_train, X_test, y_test, cv):
    scores = [list(cross_val_score(c, X_train, y_train, cv=cv)) for c in candidates]
    return finish(candidates, scores.index(max(scores)), X_train, y_train, X_test, y_test)


@wrong("select_then_test", "not_the_highest_mean")
def best_score_never_updated(candidates, X_train, y_train, X_test, y_test, cv):
    best, best_score = 0, 0
    for i, c in enumerate(candidates):
        if cross_val_score(c, X_train, y_train, cv=cv).mean() > best_score:
            best = i
    return finish(candidates, best, X_train, y_train, X_test, y_test)


@wrong("select_then_test", "another_candidate_tested")
def refits_the_loop_variable(candidates, X_train, y_train, X_test, y_test, cv):
    means = []
    for c in candidates:
        means.append(cross_val_score(c, X_train, y_train, cv=cv).mean())
    return np.argmax(means), clone(c).fit(X_train, y_train).score(X_test, y_test)


@wrong("select_then_test", "not_the_highest_mean")
def rounds_the_means(candidates, X_train, y_train, X_test, y_test, cv):
    best = np.argmax(
        [cross_val_score(c, X_train, y_train, cv=cv).mean().round(2) for c in candidates]
    )
    return finish(candidates, best, X_train, y_train, X_test, y_test)


@wrong("select_then_test", "fits_test_rows")
def cross_validates_the_winner_on_the_test_rows(candidates, X_train, y_train, X_test, y_test, cv):
    best = np.argmax([cross_val_score(c, X_train, y_train, cv=cv).mean() for c in candidates])
    return best, cross_val_score(candidates[best], X_test, y_test, cv=cv).mean()


@wrong("select_then_test", "not_the_given_folds")
def passes_only_the_number_of_splits(candidates, X_train, y_train, X_test, y_test, cv):
    best = np.argmax(
        [cross_val_score(c, X_train, y_train, cv=cv.get_n_splits()).mean() for c in candidates]
    )
    return finish(candidates, best, X_train, y_train, X_test, y_test)


@wrong("select_then_test", "not_the_highest_mean")
def pools_the_predictions(candidates, X_train, y_train, X_test, y_test, cv):
    best = np.argmax(
        [np.mean(cross_val_predict(c, X_train, y_train, cv=cv) == y_train) for c in candidates]
    )
    return finish(candidates, best, X_train, y_train, X_test, y_test)


@right("select_then_test")
def a_grid_search(candidates, X_train, y_train, X_test, y_test, cv):
    search = GridSearchCV(Pipeline([("m", candidates[0])]), {"m": candidates}, cv=cv).fit(
        X_train, y_train
    )
    return search.best_index_, search.score(X_test, y_test)


@right("select_then_test")
def refits_each_new_leader(candidates, X_train, y_train, X_test, y_test, cv):
    top = -1
    for i, c in enumerate(candidates):
        mean = cross_validate(
            c, X_train, y_train, cv=cv, scoring="accuracy", return_train_score=True
        )["test_score"].mean()
        if mean > top:
            top, best, final = mean, i, c.fit(X_train, y_train)
    return [best, accuracy_score(y_test, final.predict(X_test))]


@right("select_then_test")
def folds_outside_candidates_inside(candidates, X_train, y_train, X_test, y_test, cv):
    table = pd.DataFrame(
        [
            [clone(c).fit(X_train[a], y_train[a]).score(X_train[b], y_train[b]) for c in candidates]
            for a, b in cv.split(X_train, y_train)
        ]
    )
    return finish(candidates, table.mean().idxmax(), X_train, y_train, X_test, y_test)


# From working through the chapter as a learner.


@wrong("subject_folds", "wrong_shape")
def where_gives_a_tuple(subjects, k):
    fold = pd.factorize(subjects)[0] % k
    return [(np.where(fold != i), np.where(fold == i)) for i in range(k)]
