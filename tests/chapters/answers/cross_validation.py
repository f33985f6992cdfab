"""Model-labelled answers, as learners might write them."""

import copy
import math

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
)
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.tree import DecisionTreeClassifier

from tests.chapters.answers import right, wrong


# selection_fit_count ------------------------------------------------------------------------------
@right("selection_fit_count")
def by_counting(n, k):
    fits = 1
    for _ in range(n):
        fits += k
    return fits


@right("selection_fit_count")
def by_listing(n, k):
    return len([(c, f) for c in range(n) for f in range(k)] + ["refit"])


@right("selection_fit_count")
def by_grid(n, k):
    return np.ones((n, k)).sum() + 1


@right("selection_fit_count")
def counts_in_loops(n_candidates, k):
    return len([(c, f) for c in range(n_candidates) for f in range(k)] + ["refit"])


@right("selection_fit_count")
def a_float_sum(n_candidates, k):
    return np.ones((n_candidates, k)).sum() + 1


@right("selection_fit_count")
def a_table_of_steps(n_candidates, k):
    return pd.Series({"select": n_candidates * k, "refit": 1, "test": 0}).sum()


def variant(exercise, diagnosis, function):
    """Register a one-line wrong answer, under a name that a test report can show."""

    def answer(*given):
        return function(*given)

    answer.__name__ = diagnosis
    wrong(exercise, diagnosis)(answer)


variant("selection_fit_count", "training_folds_counted", lambda n, k: n * (k - 1) + 1)


variant("selection_fit_count", "not_multiplied", lambda n, k: n + k + 1)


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


# kfold_indices ------------------------------------------------------------------------------------
def with_rest(n, folds):
    return [([row for row in range(n) if row not in fold], list(fold)) for fold in folds]


def cut(n, k):
    return np.array_split(np.arange(n), k)


@right("kfold_indices")
def by_array_split(n, k):
    return with_rest(n, cut(n, k))


@right("kfold_indices")
def by_generator(n, k):
    size, extra = divmod(n, k)
    for i in range(k):
        fold = range(i * size + min(i, extra), (i + 1) * size + min(i + 1, extra))
        yield set(range(n)) - set(fold), fold


@right("kfold_indices")
def by_fold_number(n, k):
    fold = pd.Series(np.sort(np.arange(n) % k))
    return [[fold.index[fold != i], fold.index[fold == i]] for i in range(k)]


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


@right("kfold_indices")
def kf_r_yield(n, k):
    q, r = divmod(n, k)
    for i in range(k):
        a, b = i * q + min(i, r), (i + 1) * q + min(i + 1, r)
        yield [*range(b, n), *range(a)], list(range(a, b))


@right("kfold_indices")
def kf_r_groupby(n, k):
    s = pd.Series(sorted(i % k for i in range(n)))
    return tuple([s.index.difference(g.index).values, g.index.values] for _, g in s.groupby(s))


@right("kfold_indices")
def kf_r_recursive(n, k):
    def cut(rows, left):
        if not left:
            return []
        m = -(-len(rows) // left)
        return [rows[:m]] + cut(rows[m:], left - 1)

    return [(list(set(range(n)) - set(v)), v) for v in cut(list(range(n)), k)]


@right("kfold_indices")
def kf_r_zip(n, k):
    vals = np.array_split(np.arange(n, dtype=np.int32), k)
    return zip((np.delete(np.arange(n), v) for v in vals), vals)


@right("kfold_indices")
def kf_r_rotate(n, k):
    rows, out = np.arange(n), []
    for i in range(k):
        m = len(range(i, n, k))
        out.append((rows[m:], rows[:m]))
        rows = np.roll(rows, -m)
    return out


def of_sizes(n, sizes):
    return with_rest(n, [range(sum(sizes[:i]), sum(sizes[: i + 1])) for i in range(len(sizes))])


for diagnosis, function in [
    ("k_as_fold_size", lambda n, k: of_sizes(n, [k] * (n // k))),
    ("extra_fold", lambda n, k: with_rest(n, np.split(np.arange(n), range(n // k, n, n // k)))),
    ("size_rounded_up", lambda n, k: of_sizes(n, [-(-n // k)] * k)),
    ("wrong_number_of_pairs", lambda n, k: by_array_split(n, k)[1:]),
    ("pair_swapped", lambda n, k: [(b, a) for a, b in by_array_split(n, k)]),
    ("counts_from_one", lambda n, k: with_rest(n, [f + 1 for f in cut(n, k)])),
    ("trains_on_the_fold", lambda n, k: [(range(n), fold) for fold in cut(n, k)]),
    ("training_rows_not_the_rest", lambda n, k: [(range(f[0]), f) for f in cut(n, k)]),
    ("folds_out_of_order", lambda n, k: by_array_split(n, k)[::-1]),
    ("dealt_like_cards", lambda n, k: with_rest(n, [range(i, n, k) for i in range(k)])),
    ("shuffled_folds", lambda n, k: with_rest(n, np.array_split(np.random.permutation(n), k))),
    ("leftovers_dropped", lambda n, k: of_sizes(n, [n // k] * k)),
    ("leftovers_heaped", lambda n, k: of_sizes(n, [n // k] * (k - 1) + [n // k + n % k])),
    ("leftovers_heaped", lambda n, k: of_sizes(n, [n // k + n % k] + [n // k] * (k - 1))),
    ("wrong_folds_larger", lambda n, k: of_sizes(n, [len(f) for f in cut(n, k)][::-1])),
    (
        "wrong_starts",
        lambda n, k: with_rest(n, [f - f[0] + i * len(f) for i, f in enumerate(cut(n, k))]),
    ),
    ("folds_overlap", lambda n, k: of_sizes(n, [n // k + (i <= n % k) for i in range(k)])),
    ("rows_between_folds", lambda n, k: with_rest(n, [f[:-1] for f in cut(n, k)])),
    ("float_fold_size", lambda n, k: of_sizes(n, [n / k] * k)),
    ("equal_folds_assumed", lambda n, k: with_rest(n, np.split(np.arange(n), k))),
    ("plus_does_not_join", lambda n, k: [(range(f[0]) + range(f[-1], n), f) for f in cut(n, k)]),
    ("library_call", lambda n, k: KFold(k).split(range(n))),
]:
    variant("kfold_indices", diagnosis, function)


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


@wrong("kfold_indices", "leftovers_heaped")
def kf_last_takes_rest(n, k):
    fold = np.minimum(np.arange(n) // (n // k), k - 1)
    return [(np.where(fold != i)[0], np.where(fold == i)[0]) for i in range(k)]


@wrong("kfold_indices", "leftovers_dropped")
def kf_drops_rest(n, k):
    rows, s = list(range(n)), n // k
    return [(rows[: i * s] + rows[(i + 1) * s :], rows[i * s : (i + 1) * s]) for i in range(k)]


@wrong("kfold_indices", "dealt_like_cards")
def kf_strided(n, k):
    s = pd.Series(range(n))
    return [(s[s % k != i].tolist(), s[s % k == i].tolist()) for i in range(k)]


@wrong("kfold_indices", "training_rows_not_the_rest")
def kf_pool_shrinks(n, k):
    pool, out = list(range(n)), []
    for i in range(k):
        val = [pool.pop(0) for _ in range(n // k + (i < n % k))]
        out.append((pool[:], val))
    return out


@wrong("kfold_indices", "size_rounded_up")
def kf_ceil_chunks(n, k):
    s = math.ceil(n / k)
    return [
        ([j for j in range(n) if j // s != i], [j for j in range(n) if j // s == i])
        for i in range(k)
    ]


@wrong("kfold_indices", "wrong_folds_larger")
def kf_qcut(n, k):
    fold = pd.qcut(np.arange(n), k, labels=False)
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


@wrong("kfold_indices", "wrong_starts")
def kf_start_times_size(n, k):
    out = []
    for i in range(k):
        size = n // k + (1 if i < n % k else 0)
        val = list(range(i * size, (i + 1) * size))
        out.append(([j for j in range(n) if j not in val], val))
    return out


@wrong("kfold_indices", "wrong_shape")
def kf_float_concat(n, k):
    return [
        (np.concatenate([list(range(v[0])), list(range(v[-1] + 1, n))]), v)
        for v in np.array_split(np.arange(n), k)
    ]


# fold_tables --------------------------------------------------------------------------------------
@right("fold_tables")
def by_take(X, y, a, b):
    return [part.take(rows) for part in (X, y) for rows in (a, b)]


@right("fold_tables")
def by_arrays(X, y, a, b):
    return X.values[a], X.values[b], y.to_numpy()[a], y.to_numpy()[b]


@right("fold_tables")
def by_new_index(X, y, a, b):
    X, y = X.reset_index(drop=True), y.reset_index(drop=True)
    return X.loc[a], X.loc[b], y[a], y[b]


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


for diagnosis, function in [
    ("y_by_label", lambda X, y, a, b: (X.iloc[a], X.iloc[b], y[a], y[b])),
    ("y_by_label", lambda X, y, a, b: (X.iloc[a], X.iloc[b], y.iloc[a], y[b])),
    ("x_by_label", lambda X, y, a, b: (X.loc[a], X.loc[b], y.iloc[a], y.iloc[b])),
    ("x_by_label", lambda X, y, a, b: (X.iloc[a], X.loc[b], y.iloc[a], y.iloc[b])),
    ("sorted_by_index", lambda X, y, a, b: by_take(X.sort_index(), y.sort_index(), a, b)),
    ("index_became_a_column", lambda X, y, a, b: by_take(X.reset_index(), y, a, b)),
    ("order_lost", lambda X, y, a, b: by_take(X, y, sorted(a), sorted(b))),
    ("other_part_is_the_rest", lambda X, y, a, b: by_take(X, y, *with_rest(len(y), [b])[0])),
    ("positions_as_columns", lambda X, y, a, b: (X[a], X[b], y[a], y[b])),
    ("missing_label", lambda X, y, a, b: (X.iloc[a], X.iloc[b], y.loc[a + 9], y.loc[b])),
    ("indexer_called", lambda X, y, a, b: (X.iloc(a), X.iloc(b), y.iloc(a), y.iloc(b))),
    ("wrong_order", lambda X, y, a, b: (X.iloc[b], X.iloc[a], y.iloc[b], y.iloc[a])),
]:
    variant("fold_tables", diagnosis, function)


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


# cv_scores ----------------------------------------------------------------------------------------
def loop(model, X, y, splits, fresh=clone, metric=accuracy_score):
    return [metric(y[b], fresh(model).fit(X[a], y[a]).predict(X[b])) for a, b in splits]


@right("cv_scores")
def by_deepcopy(model, X, y, cv):
    return loop(model, X, y, cv.split(X, y), copy.deepcopy)


@right("cv_scores")
def by_rebuilding(model, X, y, cv):
    X, y = pd.DataFrame(X), pd.Series(y)
    for a, b in cv.split(X, y):
        new = type(model)(**model.get_params())
        new.fit(X.iloc[a[::-1]], y.iloc[a[::-1]])
        yield (new.predict_proba(X.iloc[b]).argmax(axis=1) == y.iloc[b]).mean()


@right("cv_scores")
def by_fitting_first(model, X, y, cv):
    splits = list(cv.split(X, y))
    models = [clone(make_pipeline(model)).fit(X[a], y[a]) for a, _ in splits]
    return pd.Series([(m.predict(X) == y)[b].mean() for m, (_, b) in zip(models, splits)])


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


@right("cv_scores")
def cv_abs_error(model, X, y, cv):
    return [
        1 - np.abs(clone(model).fit(X[a], y[a]).predict(X[b]) - y[b]).mean()
        for a, b in cv.split(X, y)
    ]


@right("cv_scores")
def cv_r_joblib(model, X, y, cv):
    def one(a, b):
        return clone(model).fit(X[a], y[a]).score(X[b], y[b])

    return Parallel(n_jobs=2)(delayed(one)(a, b) for a, b in cv.split(X, y))


@right("cv_scores")
def cv_r_deepcopy_series(model, X, y, cv):
    out = {}
    for i, (a, b) in enumerate(cv.split(X=X, y=y), 1):
        m = copy.deepcopy(model)
        m.fit(X[a], y[a])
        print("train", m.score(X[a], y[a]))
        out[f"fold {i}"] = accuracy_score(y[b], m.predict(X[b]))
    return pd.Series(out)


@right("cv_scores")
def cv_r_rowwise(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        m = type(model)(**model.get_params()).fit(X[a], y[a])
        out.append(sum(m.predict(X[[i]])[0] == y[i] for i in b) / len(b))
    return out


@right("cv_scores")
def cv_r_predict_all(model, X, y, cv):
    return np.fromiter(
        ((clone(model).fit(X[a], y[a]).predict(X) == y)[b].mean() for a, b in cv.split(X, y)), float
    )


@right("cv_scores")
def cv_r_two_pass(model, X, y, cv):
    folds = list(cv.split(X, y))
    fitted = [make_pipeline(clone(model)).fit(X[a], y[a]) for a, _ in folds]
    return tuple(
        np.trace(confusion_matrix(y[b], m.predict(X[b]))) / len(b)
        for m, (_, b) in zip(fitted, folds)
    )


def one_copy(model, X, y, splits):
    return loop(clone(model), X, y, splits, lambda same: same)


def fitted_once(model, X, y, cv, rows):
    fitted = clone(model).fit(X[rows], y[rows])
    return [fitted.score(X[b], y[b]) for _, b in cv.split(X, y)]


def on_sides(change):
    return lambda m, X, y, cv: loop(m, X, y, [change(a, b, len(y)) for a, b in cv.split(X, y)])


def mislabelled(model, X, y, cv):
    return [clone(model).fit(X[a], y[: len(a)]).score(X[b], y[b]) for a, b in cv.split(X, y)]


def scored_by(metric):
    return lambda m, X, y, cv: loop(m, X, y, cv.split(X, y), metric=metric)


for diagnosis, function in [
    ("fits_the_original", lambda m, X, y, cv: loop(m, X, y, cv.split(X, y), lambda same: same)),
    ("model_never_fitted", lambda m, X, y, cv: by_deepcopy(DecisionTreeClassifier(), X, y, cv)),
    ("settings_lost", lambda m, X, y, cv: by_deepcopy(type(m)(), X, y, cv)),
    ("fitted_on_all_rows", lambda m, X, y, cv: fitted_once(m, X, y, cv, slice(None))),
    ("fitted_on_all_rows", on_sides(lambda a, b, n: (np.arange(n), b))),
    ("one_score", lambda m, X, y, cv: by_deepcopy(m, X, y, cv)[-1:]),
    ("one_fit_for_all_folds", lambda m, X, y, cv: fitted_once(m, X, y, cv, next(cv.split(X))[0])),
    ("scores_training_rows", on_sides(lambda a, b, n: (a, a))),
    ("sides_swapped", on_sides(lambda a, b, n: (b, a))),
    ("scores_all_rows", on_sides(lambda a, b, n: (a, np.arange(n)))),
    ("trains_on_the_rest", on_sides(lambda a, b, n: (np.delete(np.arange(n), b), b))),
    ("rows_altered", lambda m, X, y, cv: by_deepcopy(m, np.sin(X), y, cv)),
    ("other_folds", lambda m, X, y, cv: loop(m, X, y, by_array_split(len(y), cv.n_splits))),
    ("other_folds", lambda m, X, y, cv: one_copy(m, X, y, KFold(5).split(X))),
    ("one_copy_reused", lambda m, X, y, cv: one_copy(m, X, y, cv.split(X, y))),
    ("labels_of_other_rows", mislabelled),
    ("counts_for_accuracy", scored_by(lambda a, b: np.sum(a == b))),
    ("error_rates", scored_by(lambda a, b: np.mean(a != b))),
    ("scores_out_of_order", lambda m, X, y, cv: sorted(by_deepcopy(m, X, y, cv))),
    ("wrong_number_of_scores", lambda m, X, y, cv: [0, *by_deepcopy(m, X, y, cv)]),
    ("not_accuracy", scored_by(f1_score)),
    ("rounded", lambda m, X, y, cv: np.round(by_deepcopy(m, X, y, cv), 3)),
    ("split_without_labels", lambda m, X, y, cv: loop(m, X, y, cv.split(X))),
    ("splitter_misused", lambda m, X, y, cv: loop(m, X, y, cv)),
    ("splitter_misused", lambda m, X, y, cv: loop(m, X, y, KFold(cv).split(X))),
    ("scores_an_unfitted_model", lambda m, X, y, cv: [m.score(X, y)]),
    ("arrays_have_no_iloc", lambda m, X, y, cv: [X.iloc[a] for a, _ in cv.split(X, y)]),
    ("rows_and_labels_differ", lambda m, X, y, cv: [m.fit(X[a], y) for a, _ in cv.split(X, y)]),
    ("clone_as_a_method", lambda m, X, y, cv: by_deepcopy(m.clone(), X, y, cv)),
    ("library_call", lambda m, X, y, cv: cross_val_score(m, X, y, cv=cv)),
]:
    variant("cv_scores", diagnosis, function)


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


@wrong("cv_scores", "one_copy_reused")
def cv_clone_once(model, X, y, cv):
    m = clone(model)
    return [np.mean(m.fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in cv.split(X, y)]


@wrong("cv_scores", "fitted_on_all_rows")
def cv_fit_all(model, X, y, cv):
    hit = pd.Series(clone(model).fit(X, y).predict(X) == y)
    return [hit.iloc[b].mean() for _, b in cv.split(X, y)]


@wrong("cv_scores", "sides_swapped")
def cv_swapped(model, X, y, cv):
    return [clone(model).fit(X[tr], y[tr]).score(X[va], y[va]) for va, tr in cv.split(X, y)]


@wrong("cv_scores", "one_score")
def cv_append_outside(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        m = clone(model).fit(X[a], y[a])
        acc = m.score(X[b], y[b])
    out.append(acc)
    return out


@wrong("cv_scores", "trains_on_the_rest")
def cv_complement(model, X, y, cv):
    return [
        clone(model).fit(np.delete(X, b, 0), np.delete(y, b)).score(X[b], y[b])
        for _, b in cv.split(X, y)
    ]


@wrong("cv_scores", "settings_lost")
def cv_type_new(model, X, y, cv):
    return [type(model)().fit(X[a], y[a]).score(X[b], y[b]) for a, b in cv.split(X, y)]


@wrong("cv_scores", "not_accuracy")
def cv_nominal_size(model, X, y, cv):
    size = len(y) // cv.get_n_splits()
    return [
        (clone(model).fit(X[a], y[a]).predict(X[b]) == y[b]).sum() / size for a, b in cv.split(X, y)
    ]


# subject_folds ------------------------------------------------------------------------------------
@right("subject_folds")
def by_dealing(subjects, k):
    fold = {}
    for subject in subjects:
        fold.setdefault(subject, len(fold) % k)
    folds = [[row for row, s in enumerate(subjects) if fold[s] == i] for i in range(k)]
    return with_rest(len(subjects), folds)


@right("subject_folds")
def by_factorize(subjects, k):
    fold = pd.factorize(subjects)[0] % k
    return [(np.where(fold != i)[0], np.where(fold == i)[0]) for i in range(k)]


@right("subject_folds")
def by_kfold_on_ids(subjects, k):
    ids, rows = np.unique(subjects), pd.Series(subjects)
    for pair in KFold(k, shuffle=True).split(ids):
        yield [rows.index[rows.isin(ids[part])] for part in pair]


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


def rows_of(subjects, shares):
    return with_rest(len(subjects), [np.flatnonzero(np.isin(subjects, s)) for s in shares])


def shares(s, k):
    return np.array_split(np.unique(s), k)


for diagnosis, function in [
    ("not_k_pairs", lambda s, k: rows_of(s, np.unique(s))),
    ("ids_for_positions", lambda s, k: [(s[a], s[b]) for a, b in by_dealing(s, k)]),
    ("positions_of_subjects", lambda s, k: by_array_split(len(set(s)), k)),
    ("not_rows", lambda s, k: [(a + 1, b + 1) for a, b in by_factorize(s, k)]),
    ("row_on_both_sides", lambda s, k: [(range(len(s)), b) for _, b in by_dealing(s, k)]),
    ("assumes_sorted_rows", lambda s, k: by_dealing(np.sort(s), k)),
    ("subject_on_both_sides", lambda s, k: by_array_split(len(s), k)),
    ("subject_pair_swapped", lambda s, k: [(b, a) for a, b in by_dealing(s, k)]),
    ("validated_twice", lambda s, k: by_dealing(s, k)[:1] * k),
    ("never_validated", lambda s, k: rows_of(s, [p[: len(set(s)) // k] for p in shares(s, k)])),
    ("training_side_incomplete", lambda s, k: [(a[1:], b) for a, b in by_dealing(s, k)]),
    ("uneven_shares", lambda s, k: rows_of(s, [s[s % k == i] for i in range(k)])),
    ("membership_test", lambda s, k: [np.where(s == part) for part in shares(s, k)]),
    ("library_call", lambda s, k: GroupKFold(k).split(s, groups=s)),
]:
    variant("subject_folds", diagnosis, function)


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


@wrong("subject_folds", "wrong_shape")
def where_gives_a_tuple(subjects, k):
    fold = pd.factorize(subjects)[0] % k
    return [(np.where(fold != i), np.where(fold == i)) for i in range(k)]


# select_then_test ---------------------------------------------------------------------------------
@right("select_then_test")
def by_best_so_far(models, X, y, X_test, y_test, cv):
    top = -1
    for place, model in enumerate(models):
        score = cross_validate(model, X, y, cv=cv, n_jobs=-1, return_train_score=True)
        if score["test_score"].mean() > top:
            best, top = place, score["test_score"].mean()
    models[best].fit(X, y)
    return [best, accuracy_score(y_test, models[best].predict(X_test))]


@right("select_then_test")
def by_grid_search(models, X, y, X_test, y_test, cv):
    search = GridSearchCV(Pipeline([("model", models[0])]), {"model": models}, cv=cv).fit(X, y)
    return search.best_index_, search.score(X_test, y_test)


@right("select_then_test")
def by_fitting_in_place(models, X, y, X_test, y_test, cv):
    table = [[m.fit(X[a], y[a]).score(X[b], y[b]) for m in models] for a, b in cv.split(X, y)]
    best = pd.DataFrame(table).mean().idxmax()
    return best, np.mean(models[best].fit(X, y).predict(X_test) == y_test)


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


def finish(candidates, best, X_train, y_train, X_test, y_test):
    return best, clone(candidates[best]).fit(X_train, y_train).score(X_test, y_test)


@right("select_then_test")
def folds_outside_candidates_inside(candidates, X_train, y_train, X_test, y_test, cv):
    table = pd.DataFrame(
        [
            [clone(c).fit(X_train[a], y_train[a]).score(X_train[b], y_train[b]) for c in candidates]
            for a, b in cv.split(X_train, y_train)
        ]
    )
    return finish(candidates, table.mean().idxmax(), X_train, y_train, X_test, y_test)


def procedure(pick=np.argmax, summary=np.mean, scores=by_deepcopy, finish=None):
    def answer(models, X, y, X_test, y_test, cv):
        best = pick([summary(scores(m, X, y, cv)) for m in models])
        if finish:
            return finish(models, best, X, y, X_test, y_test)
        return best, models[best].fit(X, y).score(X_test, y_test)

    return answer


for diagnosis, ending in [
    ("fits_test_rows", lambda m, i, X, y, T, t: (i, m[i].fit(T, t).score(T, t))),
    ("never_tested", lambda m, i, X, y, T, t: (i, m[i].fit(X, y).score(X, y))),
    ("not_refitted", lambda m, i, X, y, T, t: (i, m[i].fit(X[4:], y[4:]).score(T, t))),
    ("another_candidate_tested", lambda m, i, X, y, T, t: (i, m[-1].fit(X, y).score(T, t))),
    ("another_candidate_tested", lambda m, i, X, y, T, t: (i + 1, m[i].fit(X, y).score(T, t))),
    ("one_minus", lambda m, i, X, y, T, t: (i, 1 - m[i].fit(X, y).score(T, t))),
    ("not_the_test_accuracy", lambda m, i, X, y, T, t: (i, m[i].fit(X, y).predict(T).mean())),
    ("wrong_order", lambda m, i, X, y, T, t: (m[i].fit(X, y).score(T, t), i)),
    ("winner_not_fitted", lambda m, i, X, y, T, t: (i, m[i].score(T, t))),
]:
    variant("select_then_test", diagnosis, procedure(finish=ending))


def chosen_on_test(models, X, y, X_test, y_test, cv):
    scores = [m.fit(X, y).score(X_test, y_test) for m in models]
    return np.argmax(scores), max(scores)


def pooled(m, X, y, cv):
    return cross_val_predict(m, X, y, cv=cv) == y


for diagnosis, function in [
    ("several_candidates_tested", chosen_on_test),
    ("chosen_on_training_scores", procedure(scores=lambda m, X, y, cv: m.fit(X, y).score(X, y))),
    ("not_the_given_folds", procedure(scores=lambda m, X, y, cv: by_deepcopy(m, X, y, KFold(4)))),
    ("picks_the_worst", procedure(pick=np.argmin)),
    ("later_of_a_tie", procedure(pick=lambda means: max(zip(means, range(9)))[1])),
    ("not_the_highest_mean", procedure(summary=max)),
    ("not_the_highest_mean", procedure(summary=min)),
    ("not_the_highest_mean", procedure(summary=np.median)),
    ("not_the_highest_mean", procedure(summary=lambda scores: scores[-1])),
    ("not_the_highest_mean", procedure(scores=pooled)),
]:
    variant("select_then_test", diagnosis, function)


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


@wrong("cv_scores", "fits_the_original")
def no_clone_and_no_labels_for_the_splitter(model, X, y, cv):
    return [model.fit(X[a], y[a]).score(X[b], y[b]) for a, b in cv.split(X)]
