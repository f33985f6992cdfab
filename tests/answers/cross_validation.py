import copy

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import accuracy_score, f1_score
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

from tests.answers import right, wrong


def variant(exercise, diagnosis, function):
    """Register a one-line wrong answer, under a name that a test report can show."""

    def answer(*given):
        return function(*given)

    answer.__name__ = diagnosis
    wrong(exercise, diagnosis)(answer)


def with_rest(n, folds):
    return [([row for row in range(n) if row not in fold], list(fold)) for fold in folds]


def cut(n, k):
    return np.array_split(np.arange(n), k)


def of_sizes(n, sizes):
    return with_rest(n, [range(sum(sizes[:i]), sum(sizes[: i + 1])) for i in range(len(sizes))])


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


variant("selection_fit_count", "training_folds_counted", lambda n, k: n * (k - 1) + 1)
variant("selection_fit_count", "not_multiplied", lambda n, k: n + k + 1)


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


def rows_of(subjects, shares):
    return with_rest(len(subjects), [np.flatnonzero(np.isin(subjects, s)) for s in shares])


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


def procedure(pick=np.argmax, summary=np.mean, scores=by_deepcopy, finish=None):
    def answer(models, X, y, X_test, y_test, cv):
        best = pick([summary(scores(m, X, y, cv)) for m in models])
        if finish:
            return finish(models, best, X, y, X_test, y_test)
        return best, models[best].fit(X, y).score(X_test, y_test)

    return answer


def chosen_on_test(models, X, y, X_test, y_test, cv):
    scores = [m.fit(X, y).score(X_test, y_test) for m in models]
    return np.argmax(scores), max(scores)


def pooled(m, X, y, cv):
    return cross_val_predict(m, X, y, cv=cv) == y


for diagnosis, finish in [
    ("fits_test_rows", lambda m, i, X, y, T, t: (i, m[i].fit(T, t).score(T, t))),
    ("never_tested", lambda m, i, X, y, T, t: (i, m[i].fit(X, y).score(X, y))),
    ("not_refitted", lambda m, i, X, y, T, t: (i, m[i].fit(X[4:], y[4:]).score(T, t))),
    ("another_candidate_tested", lambda m, i, X, y, T, t: (i, m[-1].fit(X, y).score(T, t))),
    ("another_candidate_tested", lambda m, i, X, y, T, t: (i + 1, m[i].fit(X, y).score(T, t))),
    ("not_the_test_accuracy", lambda m, i, X, y, T, t: (i, 1 - m[i].fit(X, y).score(T, t))),
    ("wrong_order", lambda m, i, X, y, T, t: (m[i].fit(X, y).score(T, t), i)),
    ("winner_not_fitted", lambda m, i, X, y, T, t: (i, m[i].score(T, t))),
]:
    variant("select_then_test", diagnosis, procedure(finish=finish))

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
