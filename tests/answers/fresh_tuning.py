"""A fresh set of answers: model-labelled, written without sight of the known mistakes."""

import copy
import itertools
import math
import random
import statistics

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import (
    GridSearchCV,
    ParameterGrid,
    cross_val_predict,
    cross_val_score,
    cross_validate,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils import resample

from tests.answers import right, wrong


@wrong("pick_from_curve", "highest_median")
def best_median(values, val_scores):
    return values[np.argmax(np.median(val_scores, axis=1))]


@wrong("pick_from_curve", "later_of_a_tie")
def max_of_pairs(values, val_scores):
    return max(zip(val_scores.mean(axis=1), values))[1]


@wrong("pick_from_curve", "always_last_value")
def best_never_updated(values, val_scores):
    best, winner = 0, None
    for value, row in zip(values, val_scores):
        if row.mean() > best:
            winner = value
    return winner


@wrong("pick_from_curve", "stops_at_first_dip")
def stops_at_first_dip(values, val_scores):
    means = val_scores.mean(axis=1)
    for i in range(len(values) - 1):
        if means[i + 1] <= means[i]:
            return values[i]
    return values[-1]


@wrong("pick_from_curve", "rounded_means")
def rounded_means(values, val_scores):
    return values[np.argmax(val_scores.mean(axis=1).round(2))]


@wrong("pick_from_curve", "position_for_value")
def position_plus_one(values, val_scores):
    return np.argmax(val_scores.mean(axis=1)) + 1


@right("pick_from_curve")
def stable_sort(values, val_scores):
    return sorted(zip(values, val_scores), key=lambda pair: -pair[1].mean())[0][0]


@right("pick_from_curve")
def row_totals(values, val_scores):
    totals = [sum(row) for row in val_scores]
    return values[totals.index(max(totals))]


@right("pick_from_curve")
def melted_table(values, val_scores):
    long = pd.DataFrame(val_scores.T, columns=values).melt()
    return long.groupby("variable", sort=False)["value"].mean().idxmax()


@wrong("grid_by_hand", "score_of_something_else")
def returns_last_score(model, grid, X, y, cv):
    best = -1
    for params in ParameterGrid(grid):
        score = cross_val_score(clone(model).set_params(**params), X, y, cv=cv).mean()
        if score > best:
            best, winner = score, params
    return winner, score


@wrong("grid_by_hand", "zipped_grid")
def zips_the_lists(model, grid, X, y, cv):
    candidates = [dict(zip(grid, values)) for values in zip(*grid.values())]
    means = [cross_val_score(clone(model).set_params(**p), X, y, cv=cv).mean() for p in candidates]
    return candidates[np.argmax(means)], max(means)


@wrong("grid_by_hand", "scores_pile_up")
def fold_scores_pile_up(model, grid, X, y, cv):
    best, scores = -1, []
    for params in ParameterGrid(grid):
        for train, val in cv.split(X, y):
            trial = clone(model).set_params(**params).fit(X[train], y[train])
            scores.append(trial.score(X[val], y[val]))
        if np.mean(scores) > best:
            best, winner = np.mean(scores), params
    return winner, best


@wrong("grid_by_hand", "pooled_folds")
def pooled_predictions(model, grid, X, y, cv):
    candidates = list(ParameterGrid(grid))
    means = [
        np.mean(cross_val_predict(clone(model).set_params(**p), X, y, cv=cv) == y)
        for p in candidates
    ]
    return candidates[np.argmax(means)], max(means)


@wrong("grid_by_hand", "keeps_first")
def settings_go_to_another_clone(model, grid, X, y, cv):
    best = -1
    for params in ParameterGrid(grid):
        clone(model).set_params(**params)
        score = cross_val_score(model, X, y, cv=cv).mean()
        if score > best:
            best, winner = score, params
    return winner, best


@wrong("grid_by_hand", "keeps_last")
def best_score_never_raised(model, grid, X, y, cv):
    best = 0
    for params in ParameterGrid(grid):
        score = cross_val_score(clone(model).set_params(**params), X, y, cv=cv).mean()
        if score > best:
            result = params, score
    return result


@right("grid_by_hand")
def product_and_deepcopy(model, grid, X, y, cv):
    results = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid, values))
        shares = [
            np.mean(copy.deepcopy(model).set_params(**params).fit(X[a], y[a]).predict(X[b]) == y[b])
            for a, b in cv.split(X, y)
        ]
        results.append((params, sum(shares) / len(shares)))
    return max(results, key=lambda result: result[1])


@right("grid_by_hand")
def restores_the_settings(model, grid, X, y, cv):
    old = {name: model.get_params()[name] for name in grid}
    results = [
        [
            p,
            cross_validate(model.set_params(**p), X, y, cv=cv, scoring="accuracy")[
                "test_score"
            ].mean(),
        ]
        for p in ParameterGrid(grid)
    ]
    model.set_params(**old)
    return sorted(results, key=lambda result: result[1])[-1]


@right("grid_by_hand")
def scores_as_keys(model, grid, X, y, cv):
    trial, splits = clone(model), list(cv.split(X, y))
    found = {
        cross_val_score(trial.set_params(**p), X, y, cv=splits).mean(): p
        for p in ParameterGrid(grid)
    }
    return found[max(found)], max(found)


@wrong("neighbour_search", "search_inside_pipeline")
def scaler_on_both_sides(scaler, ks, cv):
    model = make_pipeline(clone(scaler), KNeighborsClassifier())
    return make_pipeline(
        scaler, GridSearchCV(model, {"kneighborsclassifier__n_neighbors": ks}, cv=cv)
    )


@wrong("neighbour_search", "key_misspelt")
def one_underscore(scaler, ks, cv):
    return GridSearchCV(
        make_pipeline(scaler, KNeighborsClassifier()),
        {"kneighborsclassifier_n_neighbors": ks},
        cv=cv,
    )


@wrong("neighbour_search", "list_in_a_list")
def list_in_a_list(scaler, ks, cv):
    return GridSearchCV(
        make_pipeline(scaler, KNeighborsClassifier()),
        {"kneighborsclassifier__n_neighbors": [ks]},
        cv=cv,
    )


@wrong("neighbour_search", "splitter_not_named")
def splitter_as_third_argument(scaler, ks, cv):
    return GridSearchCV(
        make_pipeline(scaler, KNeighborsClassifier()), {"kneighborsclassifier__n_neighbors": ks}, cv
    )


@wrong("neighbour_search", "other_folds")
def only_the_number_of_folds(scaler, ks, cv):
    return GridSearchCV(
        make_pipeline(scaler, KNeighborsClassifier()),
        {"kneighborsclassifier__n_neighbors": ks},
        cv=cv.get_n_splits(),
    )


@wrong("neighbour_search", "classifier_first")
def classifier_before_scaler(scaler, ks, cv):
    return GridSearchCV(
        make_pipeline(KNeighborsClassifier(), scaler),
        {"kneighborsclassifier__n_neighbors": ks},
        cv=cv,
    )


@right("neighbour_search")
def one_grid_for_each_k(scaler, ks, cv):
    model = Pipeline([("a", clone(scaler)), ("b", KNeighborsClassifier())])
    return GridSearchCV(model, [{"b__n_neighbors": [k]} for k in ks], cv=cv, scoring="accuracy")


@right("neighbour_search")
def whole_classifiers_in_the_grid(scaler, ks, cv):
    model = Pipeline([("scale", scaler), ("vote", KNeighborsClassifier())])
    return GridSearchCV(model, {"vote": [KNeighborsClassifier(k) for k in ks]}, cv=cv)


@right("neighbour_search")
def nested_pipelines(scaler, ks, cv):
    model = Pipeline([("prepare", make_pipeline(scaler)), ("knn", KNeighborsClassifier())])
    return GridSearchCV(model, {"knn__n_neighbors": np.array(sorted(ks))}, cv=cv)


@wrong("nested_scores", "judged_on_seen_rows")
def search_on_all_rows_each_round(search, X, y, outer):
    scores, winners = [], []
    for _, test in outer.split(X, y):
        fitted = clone(search).fit(X, y)
        scores.append(fitted.score(X[test], y[test]))
        winners.append(fitted.best_params_)
    return scores, winners


@wrong("nested_scores", "judged_on_seen_rows")
def winner_refitted_on_test(search, X, y, outer):
    scores, winners = [], []
    for train, test in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        scores.append(fitted.best_estimator_.fit(X[test], y[test]).score(X[test], y[test]))
        winners.append(fitted.best_params_)
    return scores, winners


@wrong("nested_scores", "chosen_once")
def honest_scores_one_winner(search, X, y, outer):
    scores = cross_val_score(search, X, y, cv=outer)
    return scores, [clone(search).fit(X, y).best_params_] * len(scores)


@wrong("nested_scores", "chosen_once")
def searches_first_fold_only(search, X, y, outer):
    splits = list(outer.split(X, y))
    fitted = clone(search).fit(X[splits[0][0]], y[splits[0][0]])
    return cross_val_score(fitted.best_estimator_, X, y, cv=splits), [fitted.best_params_] * len(
        splits
    )


@wrong("nested_scores", "not_one_per_fold")
def appends_after_the_loop(search, X, y, outer):
    scores, winners = [], []
    for train, test in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
    scores.append(fitted.score(X[test], y[test]))
    winners.append(fitted.best_params_)
    return scores, winners


@wrong("nested_scores", "other_scores")
def scores_the_untuned_model(search, X, y, outer):
    scores, winners = [], []
    for train, test in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        scores.append(clone(fitted.estimator).fit(X[train], y[train]).score(X[test], y[test]))
        winners.append(fitted.best_params_)
    return scores, winners


@right("nested_scores")
def one_clone_refitted(search, X, y, outer):
    mine = copy.deepcopy(search)
    pairs = [
        (np.mean(mine.fit(X[a], y[a]).predict(X[b]) == y[b]), mine.best_params_)
        for a, b in outer.split(X, y)
    ]
    return tuple(zip(*pairs))


@right("nested_scores")
def inner_loop_by_hand(search, X, y, outer):
    scores, winners = [], []
    for a, b in outer.split(X, y):
        best = max(
            ParameterGrid(search.param_grid),
            key=lambda p: cross_val_score(
                clone(search.estimator).set_params(**p), X[a], y[a], cv=search.cv
            ).mean(),
        )
        scores.append(clone(search.estimator).set_params(**best).fit(X[a], y[a]).score(X[b], y[b]))
        winners.append(best)
    return scores, winners


@right("nested_scores")
def two_passes(search, X, y, outer):
    winners = np.array([clone(search).fit(X[a], y[a]).best_params_ for a, _ in outer.split(X, y)])
    return cross_val_score(search, X, y, cv=outer), winners


@wrong("bootstrap_interval", "resamples_the_resample")
def resample_of_the_resample(metric, y_true, scores, n_resamples, level, seed):
    rng, results = np.random.RandomState(seed), []
    for _ in range(n_resamples):
        rows = rng.choice(len(y_true), len(y_true))
        y_true, scores = y_true[rows], scores[rows]
        results.append(metric(y_true, scores))
    return np.quantile(results, [(1 - level) / 2, (1 + level) / 2])


@wrong("bootstrap_interval", "row_never_drawn")
def last_row_never_drawn(metric, y_true, scores, n_resamples, level, seed):
    draws = np.random.RandomState(seed).randint(0, len(y_true) - 1, (n_resamples, len(y_true)))
    return np.quantile(
        [metric(y_true[r], scores[r]) for r in draws], [(1 - level) / 2, (1 + level) / 2]
    )


@wrong("bootstrap_interval", "other_ends")
def unsorted_results(metric, y_true, scores, n_resamples, level, seed):
    draws = np.random.RandomState(seed).choice(len(y_true), (n_resamples, len(y_true)))
    results = [metric(y_true[r], scores[r]) for r in draws]
    cut = int(n_resamples * (1 - level) / 2)
    return results[cut], results[-cut - 1]


@wrong("bootstrap_interval", "labels_as_positions")
def labels_used_as_positions(metric, y_true, scores, n_resamples, level, seed):
    draws = np.random.RandomState(seed).choice(y_true, (n_resamples, len(y_true)))
    return np.quantile(
        [metric(y_true[r], scores[r]) for r in draws], [(1 - level) / 2, (1 + level) / 2]
    )


@wrong("bootstrap_interval", "other_ends")
def upper_end_at_level(metric, y_true, scores, n_resamples, level, seed):
    draws = np.random.RandomState(seed).choice(len(y_true), (n_resamples, len(y_true)))
    return np.quantile([metric(y_true[r], scores[r]) for r in draws], [(1 - level) / 2, level])


@wrong("bootstrap_interval", "repeats_dropped")
def mask_drops_repeats(metric, y_true, scores, n_resamples, level, seed):
    draws = np.random.RandomState(seed).choice(len(y_true), (n_resamples, len(y_true)))
    masks = [np.isin(np.arange(len(y_true)), r) for r in draws]
    return np.quantile(
        [metric(y_true[m], scores[m]) for m in masks], [(1 - level) / 2, (1 + level) / 2]
    )


@right("bootstrap_interval")
def standard_library_draws(metric, y_true, scores, n_resamples, level, seed):
    rng, rows = random.Random(seed), list(zip(y_true, scores))
    results = sorted(
        metric(*map(np.array, zip(*rng.choices(rows, k=len(rows))))) for _ in range(n_resamples)
    )
    cut = int(n_resamples * (1 - level) / 2)
    return results[cut], results[-cut - 1]


@right("bootstrap_interval")
def multinomial_counts(metric, y_true, scores, n_resamples, level, seed):
    n = len(y_true)
    counts = np.random.default_rng(seed).multinomial(n, np.full(n, 1 / n), n_resamples)
    results = [metric(np.repeat(y_true, c), np.repeat(scores, c)) for c in counts]
    return np.percentile(results, [50 - 50 * level, 50 + 50 * level])


@right("bootstrap_interval")
def a_seed_for_each_resample(metric, y_true, scores, n_resamples, level, seed):
    results = [metric(*resample(y_true, scores, random_state=seed + i)) for i in range(n_resamples)]
    return [np.quantile(results, 0.5 - level / 2), np.quantile(results, 0.5 + level / 2)]


@wrong("corrected_gap", "root_misplaced")
def root_of_first_term_only(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std(ddof=1) * (np.sqrt(1 / len(gaps)) + n_val / n_train)


@wrong("corrected_gap", "wrong_count")
def j_minus_one_in_the_root(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std(ddof=1) * np.sqrt(1 / (len(gaps) - 1) + n_val / n_train)


@wrong("corrected_gap", "still_divides")
def corrects_the_naive_error(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std(ddof=1) / np.sqrt(len(gaps)) * np.sqrt(
        1 / len(gaps) + n_val / n_train
    )


@wrong("corrected_gap", "unpaired")
def difference_of_spreads(scores_a, scores_b, n_train, n_val):
    spread = abs(scores_a.std(ddof=1) - scores_b.std(ddof=1))
    return scores_a.mean() - scores_b.mean(), spread * np.sqrt(1 / len(scores_a) + n_val / n_train)


@wrong("corrected_gap", "still_divides")
def divides_by_the_root(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std(ddof=1) / np.sqrt(1 / len(gaps) + n_val / n_train)


@wrong("corrected_gap", "wrong_count")
def j_is_the_number_of_rows(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std(ddof=1) * np.sqrt(1 / (n_train + n_val) + n_val / n_train)


@right("corrected_gap")
def statistics_module(scores_a, scores_b, n_train, n_val):
    gaps = [float(a - b) for a, b in zip(scores_a, scores_b)]
    return [
        statistics.mean(gaps),
        math.sqrt(statistics.variance(gaps) * (1 / len(gaps) + n_val / n_train)),
    ]


@right("corrected_gap")
def from_the_covariance(scores_a, scores_b, n_train, n_val):
    c = np.cov(scores_a, scores_b)
    variance = max(c[0, 0] + c[1, 1] - 2 * c[0, 1], 0)
    return scores_a.mean() - scores_b.mean(), np.sqrt(
        variance / len(scores_a) + variance * n_val / n_train
    )


@right("corrected_gap")
def widened_sem(scores_a, scores_b, n_train, n_val):
    gaps = pd.Series(scores_a - scores_b)
    return np.array([gaps.mean(), gaps.sem() * np.sqrt(1 + len(gaps) * n_val / n_train)])


# From solving the chapter as a beginner, and not counted with the set above.
@wrong("bootstrap_interval", "one_row_drawn")
def size_left_out(metric, y_true, scores, n_resamples, level, seed):
    rng = np.random.RandomState(seed)
    draws = [rng.choice(len(y_true)) for _ in range(n_resamples)]
    return np.quantile([metric(y_true[r], scores[r]) for r in draws], [0.025, 0.975])
