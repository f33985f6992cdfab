"""Model-labelled answers, as learners might write them."""

import copy
import itertools
import math
import random
import statistics

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.base import clone
from sklearn.metrics import accuracy_score
from sklearn.model_selection import (
    GridSearchCV,
    ParameterGrid,
    cross_val_predict,
    cross_val_score,
    cross_validate,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import resample

from tests.chapters.answers import right, wrong


# pick_from_curve ----------------------------------------------------------------------------------
@right("pick_from_curve")
def by_best_so_far(values, table):
    best, top = None, -1
    for value, row in zip(values, table):
        if sum(row) / len(row) > top:
            best, top = value, sum(row) / len(row)
    return best


@right("pick_from_curve")
def by_idxmax(values, table):
    return pd.DataFrame(table, index=values).mean(axis="columns").idxmax()


@right("pick_from_curve")
def by_max_with_key(values, table):
    return max(values, key=lambda value: table[values.index(value)].sum())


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


@wrong("pick_from_curve", "score_for_value")
def the_mean(values, table):
    return table.mean(axis=1).max()


@wrong("pick_from_curve", "position_for_value")
def the_position(values, table):
    return table.mean(axis=1).argmax()


@wrong("pick_from_curve", "later_of_a_tie")
def largest_pair(values, table):
    return max(zip(table.mean(axis=1), values))[1]


@wrong("pick_from_curve", "rounded_means")
def two_decimals(values, table):
    return values[table.mean(axis=1).round(2).argmax()]


@wrong("pick_from_curve", "winner_of_one_fold")
def first_column(values, table):
    return values[table[:, 0].argmax()]


@wrong("pick_from_curve", "position_in_whole_table")
def flat_argmax(values, table):
    return values[table.argmax()]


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


def beating(best, values, val_scores, choice):
    for value, row in zip(values, val_scores):
        if row.mean() > best:
            best, choice = row.mean(), value
    return choice


@right("pick_from_curve")
def starts_at_minus_infinity(values, val_scores):
    return beating(-np.inf, values, val_scores, None)


@wrong("pick_from_curve", "first_when_negative")
def starts_at_zero(values, val_scores):
    return beating(0, values, val_scores, values[0])


@wrong("pick_from_curve", "unset_when_negative")
def sets_the_choice_only_above_zero(values, val_scores):
    best = 0
    for value, row in zip(values, val_scores):
        if row.mean() > best:
            best, choice = row.mean(), value
    return choice


@wrong("pick_from_curve", "another_position")
def position_of_the_lowest(values, val_scores):
    return int(val_scores.mean(axis=1).argmin())


@wrong("pick_from_curve", "end_row_skipped")
def loops_from_one(values, val_scores):
    return values[1 + val_scores[1:].mean(axis=1).argmax()]


@wrong("pick_from_curve", "one_place_off")
def counts_from_one(values, val_scores):
    return values[val_scores.mean(axis=1).argmax() - 1]


@wrong("pick_from_curve", "value_truncated")
def as_an_integer(values, val_scores):
    return int(values[val_scores.mean(axis=1).argmax()])


# grid_by_hand -------------------------------------------------------------------------------------
@right("grid_by_hand")
def by_product_and_loops(model, grid, X, y, cv):
    best, top = None, 0
    for values in itertools.product(*grid.values()):
        scores = []
        for train, val in cv.split(X, y):
            fresh = copy.deepcopy(model)
            for name, value in zip(grid, values):
                fresh.set_params(**{name: value})
            fresh.fit(X[train], y[train])
            scores.append(accuracy_score(y[val], fresh.predict(X[val])))
        if np.mean(scores) >= top:
            best, top = dict(zip(grid, values)), np.mean(scores)
    return best, top


def mean_of(model, params, X, y, cv):
    return cross_val_score(clone(model).set_params(**params), X, y, cv=cv).mean()


@right("grid_by_hand")
def by_max(model, grid, X, y, cv):
    scored = [(p, mean_of(model, p, X, y, cv)) for p in ParameterGrid(grid)]
    return max(scored, key=lambda pair: pair[1])


@right("grid_by_hand")
def by_table(model, grid, X, y, cv):
    one = clone(model)
    table = pd.DataFrame({"params": list(ParameterGrid(grid))})
    table["mean"] = [
        cross_validate(one.set_params(**p), X, y, cv=cv, scoring="accuracy")["test_score"].mean()
        for p in table["params"]
    ]
    return tuple(table.sort_values("mean").iloc[-1])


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


@wrong("grid_by_hand", "model_altered")
def no_clone(model, grid, X, y, cv):
    scored = [(p, mean_of(model.set_params(**p), {}, X, y, cv)) for p in ParameterGrid(grid)]
    return max(scored, key=lambda pair: pair[1])


@wrong("grid_by_hand", "model_fitted")
def fits_the_original(model, grid, X, y, cv):
    return by_max(model.fit(X, y), grid, X, y, cv)


@wrong("grid_by_hand", "scores_seen_rows")
def no_folds(model, grid, X, y, cv):
    params, _ = by_max(model, grid, X, y, cv)
    return params, clone(model).set_params(**params).fit(X, y).score(X, y)


@wrong("grid_by_hand", "other_names")
def all_settings(model, grid, X, y, cv):
    params, score = by_max(model, grid, X, y, cv)
    return model.get_params() | params, score


@wrong("grid_by_hand", "settings_of_another")
def loop_variable(model, grid, X, y, cv):
    return list(ParameterGrid(grid))[-1], by_max(model, grid, X, y, cv)[1]


@wrong("grid_by_hand", "sum_of_folds")
def summed(model, grid, X, y, cv):
    params, score = by_max(model, grid, X, y, cv)
    return params, score * cv.n_splits


@wrong("grid_by_hand", "score_of_something_else")
def last_score(model, grid, X, y, cv):
    last = list(ParameterGrid(grid))[-1]
    return by_max(model, grid, X, y, cv)[0], mean_of(model, last, X, y, cv)


@wrong("grid_by_hand", "dict_not_unpacked")
def no_stars(model, grid, X, y, cv):
    return [clone(model).set_params(p) for p in ParameterGrid(grid)]


@wrong("grid_by_hand", "name_not_from_grid")
def literal_name(model, grid, X, y, cv):
    return [clone(model).set_params(name=values[0]) for name, values in grid.items()]


@wrong("grid_by_hand", "pipeline_from_class")
def rebuilt(model, grid, X, y, cv):
    return by_max(type(model)(**{**model.get_params()}), grid, X, y, cv)


@wrong("grid_by_hand", "folds_used_up")
def one_generator(model, grid, X, y, cv):
    splits = cv.split(X, y)
    return [cross_val_score(model, X, y, cv=splits) for _ in ParameterGrid(grid)]


@wrong("grid_by_hand", "library_call")
def library_search(model, grid, X, y, cv):
    search = GridSearchCV(model, grid, cv=cv).fit(X, y)
    return search.best_params_, search.best_score_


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


def best_of(model, candidates, X, y, cv):
    scores = [cross_val_score(clone(model).set_params(**p), X, y, cv=cv).mean() for p in candidates]
    return candidates[np.argmax(scores)], max(scores)


@wrong("grid_by_hand", "one_at_a_time")
def tunes_in_turn_from_the_defaults(model, grid, X, y, cv):
    best = {}
    for name, values in grid.items():
        best, score = best_of(model, [best | {name: value} for value in values], X, y, cv)
    return best, score


@wrong("grid_by_hand", "one_at_a_time")
def tunes_in_turn_from_the_first_values(model, grid, X, y, cv):
    best = {name: values[0] for name, values in grid.items()}
    for name in sorted(grid):
        best, score = best_of(model, [best | {name: value} for value in grid[name]], X, y, cv)
    return best, score


@wrong("grid_by_hand", "other_folds")
def makes_its_own_folds(model, grid, X, y, cv):
    return best_of(model, list(ParameterGrid(grid)), X, y, 3)


@wrong("grid_by_hand", "split_without_labels")
def splits_the_rows_alone(model, grid, X, y, cv):
    return best_of(model, list(ParameterGrid(grid)), X, y, list(cv.split(X)))


@wrong("grid_by_hand", "a_loser_wins")
def first_candidate_averaged_twice(model, grid, X, y, cv):
    params = ParameterGrid(grid)[0]
    scores = cross_val_score(clone(model).set_params(**params), X, y, cv=cv)
    return params, scores.mean() / len(scores)


@wrong("grid_by_hand", "score_beyond_the_best")
def first_candidate_with_the_total(model, grid, X, y, cv):
    candidates = list(ParameterGrid(grid))
    scores = [cross_val_score(clone(model).set_params(**p), X, y, cv=cv) for p in candidates]
    return candidates[0], np.sum(scores)


# neighbour_search ---------------------------------------------------------------------------------
KEY = "kneighborsclassifier__n_neighbors"


def chain(scaler, **settings):
    return make_pipeline(scaler, KNeighborsClassifier(**settings))


@right("neighbour_search")
def by_make_pipeline(scaler, ks, cv):
    return GridSearchCV(chain(clone(scaler)), {KEY: ks}, cv=cv, scoring="accuracy", n_jobs=-1)


@right("neighbour_search")
def by_whole_steps(scaler, ks, cv):
    pipeline = Pipeline([("s", scaler), ("m", KNeighborsClassifier())])
    return GridSearchCV(pipeline, {"m": [KNeighborsClassifier(k) for k in ks]}, cv=cv)


@right("neighbour_search")
def by_list_of_grids(scaler, ks, cv):
    pipeline = Pipeline([("prepare", make_pipeline(scaler)), ("vote", KNeighborsClassifier(9))])
    return GridSearchCV(pipeline, [{"vote__n_neighbors": [k]} for k in reversed(ks)], cv=cv)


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


@wrong("neighbour_search", "not_a_search")
def just_the_pipeline(scaler, ks, cv):
    return chain(scaler)


@wrong("neighbour_search", "search_inside_pipeline")
def renamed_steps(scaler, ks, cv):
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=cv)
    return Pipeline([("scale", scaler), ("search", search)])


@wrong("neighbour_search", "search_already_fitted")
def fitted_inside(scaler, ks, cv):
    return by_make_pipeline(scaler, ks, cv).fit(np.random.rand(40, 2), np.arange(40) % 2)


@wrong("neighbour_search", "scaler_left_out")
def no_scaler(scaler, ks, cv):
    return GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=cv)


@wrong("neighbour_search", "scaler_left_out")
def own_scaler(scaler, ks, cv):
    return GridSearchCV(chain(StandardScaler()), {KEY: ks}, cv=cv)


@wrong("neighbour_search", "other_folds")
def number_of_folds(scaler, ks, cv):
    return GridSearchCV(chain(scaler), {KEY: ks}, cv=cv.n_splits)


@wrong("neighbour_search", "other_ks")
def own_values(scaler, ks, cv):
    return GridSearchCV(chain(scaler), {KEY: [1, 7]}, cv=cv)


@wrong("neighbour_search", "no_refit")
def refit_off(scaler, ks, cv):
    return GridSearchCV(chain(scaler), {KEY: ks}, cv=cv, refit=False)


@wrong("neighbour_search", "other_settings")
def weighted(scaler, ks, cv):
    return GridSearchCV(chain(scaler, weights="distance"), {KEY: ks}, cv=cv)


@wrong("neighbour_search", "other_settings")
def by_auc(scaler, ks, cv):
    return GridSearchCV(chain(scaler), {KEY: ks}, cv=cv, scoring="roc_auc")


@wrong("neighbour_search", "key_without_step")
def bare_key(scaler, ks, cv):
    return GridSearchCV(chain(scaler), {"n_neighbors": ks}, cv=cv)


@wrong("neighbour_search", "key_misspelt")
def other_step_name(scaler, ks, cv):
    return GridSearchCV(chain(scaler), {"knn__n_neighbors": ks}, cv=cv)


@wrong("neighbour_search", "classifier_first")
def scaler_last(scaler, ks, cv):
    return GridSearchCV(make_pipeline(KNeighborsClassifier(), scaler), {KEY: ks}, cv=cv)


@wrong("neighbour_search", "scaler_called")
def brackets(scaler, ks, cv):
    return GridSearchCV(chain(scaler()), {KEY: ks}, cv=cv)


@wrong("neighbour_search", "class_as_step")
def no_brackets(scaler, ks, cv):
    pipeline = Pipeline([("s", scaler), ("m", KNeighborsClassifier)])
    return GridSearchCV(pipeline, {"m__n_neighbors": ks}, cv=cv)


@wrong("neighbour_search", "list_in_a_list")
def wrapped_list(scaler, ks, cv):
    return GridSearchCV(chain(scaler), {KEY: [ks]}, cv=cv)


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


@wrong("neighbour_search", "scaler_settings_lost")
def remakes_the_scaler(scaler, ks, cv):
    return GridSearchCV(chain(type(scaler)()), {KEY: ks}, cv=cv)


# nested_scores ------------------------------------------------------------------------------------
@right("nested_scores")
def by_cross_validate(search, X, y, outer):
    result = cross_validate(search, X, y, cv=outer, return_estimator=True)
    return result["test_score"], [fitted.best_params_ for fitted in result["estimator"]]


@right("nested_scores")
def by_own_search(search, X, y, outer):
    scores, winners = [], []
    for train, test in outer.split(X, y):
        params, _ = by_max(search.estimator, search.param_grid, X[train], y[train], search.cv)
        model = clone(search.estimator).set_params(**params).fit(X[train], y[train])
        scores.append(np.mean(model.predict(X[test]) == y[test]))
        winners.append(params)
    return scores, winners


@right("nested_scores")
def by_zip(search, X, y, outer):
    one = copy.deepcopy(search)
    return zip(
        *[
            (one.fit(X[a], y[a]).best_estimator_.score(X[b], y[b]), one.best_params_)
            for a, b in outer.split(X, y)
        ]
    )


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


def rounds(search, X, y, parts, copier=clone):
    scores, winners = [], []
    for fit_on, score_on in parts:
        fitted = copier(search).fit(X[fit_on], y[fit_on])
        scores.append(fitted.score(X[score_on], y[score_on]))
        winners.append(fitted.best_params_)
    return scores, winners


@wrong("nested_scores", "search_fitted")
def same_search(search, X, y, outer):
    return rounds(search, X, y, outer.split(X, y), lambda search: search)


@wrong("nested_scores", "not_one_per_fold")
def returns_early(search, X, y, outer):
    return rounds(search, X, y, list(outer.split(X, y))[:1])


@wrong("nested_scores", "not_best_params")
def every_setting(search, X, y, outer):
    scores, winners = by_cross_validate(search, X, y, outer)
    return scores, [search.estimator.get_params() | winner for winner in winners]


@wrong("nested_scores", "judged_on_seen_rows")
def still_all_rows(search, X, y, outer):
    return rounds(search, X, y, [(slice(None), test) for _, test in outer.split(X, y)])


@wrong("nested_scores", "chosen_once")
def winner_cross_validated(search, X, y, outer):
    fitted = clone(search).fit(X, y)
    scores = cross_val_score(fitted.best_estimator_, X, y, cv=outer)
    return scores, [fitted.best_params_] * len(scores)


@wrong("nested_scores", "judged_on_all_rows")
def scored_on_everything(search, X, y, outer):
    return rounds(search, X, y, [(train, slice(None)) for train, _ in outer.split(X, y)])


@wrong("nested_scores", "one_minus")
def error_rates(search, X, y, outer):
    scores, winners = by_cross_validate(search, X, y, outer)
    return 1 - scores, winners


@wrong("nested_scores", "parts_swapped")
def test_for_train(search, X, y, outer):
    return rounds(search, X, y, [(test, train) for train, test in outer.split(X, y)])


@wrong("nested_scores", "asks_unfitted_search")
def asks_the_original(search, X, y, outer):
    return cross_val_score(search, X, y, cv=outer), [search.best_params_]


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


@wrong("nested_scores", "inner_folds_replaced")
def uses_the_outer_splitter_twice(search, X, y, outer):
    runs = cross_validate(clone(search).set_params(cv=outer), X, y, cv=outer, return_estimator=True)
    return runs["test_score"], [fitted.best_params_ for fitted in runs["estimator"]]


@wrong("nested_scores", "split_without_labels")
def splits_without_labels(search, X, y, outer):
    runs = cross_validate(search, X, y, cv=list(outer.split(X)), return_estimator=True)
    return runs["test_score"], [fitted.best_params_ for fitted in runs["estimator"]]


@wrong("nested_scores", "chosen_on_other_rows")
def searches_on_the_test_rows(search, X, y, outer):
    scores, winners = [], []
    for train, test in outer.split(X, y):
        fitted = clone(search).fit(X[test], y[test])
        scores.append(clone(fitted.best_estimator_).fit(X[train], y[train]).score(X[test], y[test]))
        winners.append(fitted.best_params_)
    return scores, winners


@wrong("nested_scores", "other_scores")
def sorts_the_scores(search, X, y, outer):
    scores, winners = by_cross_validate(search, X, y, outer)
    return sorted(scores), winners


# bootstrap_interval -------------------------------------------------------------------------------
@right("bootstrap_interval")
def by_plain_python(metric, y, s, n, level, seed):
    random.seed(seed)
    results = []
    for _ in range(n):
        rows = random.choices(list(zip(y, s)), k=len(y))
        results.append(metric([row[0] for row in rows], [row[1] for row in rows]))
    results.sort()
    return results[int(n * (1 - level) / 2)], results[int(n * (1 + level) / 2)]


@right("bootstrap_interval")
def by_sample(metric, y, s, n, level, seed):
    rows = pd.DataFrame({"y": y, "s": s})
    samples = (rows.sample(frac=1, replace=True, random_state=seed + i) for i in range(n))
    results = pd.Series([metric(one["y"], one["s"]) for one in samples])
    return results.quantile([0.5 - level / 2, 0.5 + level / 2])


@right("bootstrap_interval")
def by_resample(metric, y, s, n, level, seed):
    print("estimate", metric(y, s))
    np.random.seed(seed)
    results = [metric(*resample(y, s)) for _ in range(n)]
    return np.percentile(results, [50 - 50 * level, 50 + 50 * level], method="inverted_cdf")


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


def results_on(metric, y, s, positions):
    return [metric(y[rows], s[rows]) for rows in positions]


def middle(metric, y, s, positions, level):
    return np.quantile(results_on(metric, y, s, positions), [0.5 - level / 2, 0.5 + level / 2])


@wrong("bootstrap_interval", "nothing_resampled")
def whole_arrays(metric, y, s, n, level, seed):
    return middle(metric, y, s, [slice(None)] * n, level)


def draws(y, n, seed, fewer=0, short=0):
    return np.random.RandomState(seed).randint(len(y) - fewer, size=(n, len(y) - short))


@wrong("bootstrap_interval", "metric_backwards")
def scores_first(metric, y, s, n, level, seed):
    return middle(metric, s, y, draws(y, n, seed), level)


@wrong("bootstrap_interval", "rows_torn_apart")
def two_draws(metric, y, s, n, level, seed):
    return middle(lambda _, scores: metric(y, scores), y, s, draws(y, n, seed), level)


@wrong("bootstrap_interval", "no_replacement")
def shuffles(metric, y, s, n, level, seed):
    rng = np.random.default_rng(seed)
    return middle(metric, y, s, [rng.permutation(len(y)) for _ in range(n)], level)


@wrong("bootstrap_interval", "resample_size")
def smaller(metric, y, s, n, level, seed):
    return middle(metric, y, s, draws(y, n, seed, short=1), level)


@wrong("bootstrap_interval", "same_resample")
def seeded_in_loop(metric, y, s, n, level, seed):
    return middle(metric, y, s, [draws(y, 1, seed)[0] for _ in range(n)], level)


@wrong("bootstrap_interval", "resample_count")
def one_short(metric, y, s, n, level, seed):
    return middle(metric, y, s, draws(y, n - 1, seed), level)


@wrong("bootstrap_interval", "row_never_drawn")
def last_row_lost(metric, y, s, n, level, seed):
    return middle(metric, y, s, draws(y, n, seed, fewer=1), level)


@wrong("bootstrap_interval", "not_repeatable")
def unseeded(metric, y, s, n, level, seed):
    return middle(metric, y, s, draws(y, n, None), level)


@wrong("bootstrap_interval", "seed_ignored")
def own_seed(metric, y, s, n, level, seed):
    return middle(metric, y, s, draws(y, n, 42), level)


@wrong("bootstrap_interval", "ends_swapped")
def high_first(metric, y, s, n, level, seed):
    return middle(metric, y, s, draws(y, n, seed), level)[::-1]


@wrong("bootstrap_interval", "shares_as_percent")
def percentile_of_shares(metric, y, s, n, level, seed):
    results = results_on(metric, y, s, draws(y, n, seed))
    return np.percentile(results, [0.5 - level / 2, 0.5 + level / 2])


@wrong("bootstrap_interval", "tails_not_halved")
def whole_tails(metric, y, s, n, level, seed):
    return np.quantile(results_on(metric, y, s, draws(y, n, seed)), [1 - level, level])


@wrong("bootstrap_interval", "always_95")
def lesson_level(metric, y, s, n, level, seed):
    return middle(metric, y, s, draws(y, n, seed), 0.95)


@wrong("bootstrap_interval", "whole_range")
def extremes(metric, y, s, n, level, seed):
    results = results_on(metric, y, s, draws(y, n, seed))
    return min(results), max(results)


@wrong("bootstrap_interval", "mean_and_spread")
def normal_curve(metric, y, s, n, level, seed):
    results = results_on(metric, y, s, draws(y, n, seed))
    return stats.norm.interval(level, np.mean(results), np.std(results))


@wrong("bootstrap_interval", "quantile_out_of_range")
def quantile_of_percent(metric, y, s, n, level, seed):
    return np.quantile(results_on(metric, y, s, draws(y, n, seed)), [2.5, 97.5])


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


@wrong("bootstrap_interval", "one_sided")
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


@wrong("bootstrap_interval", "one_row_drawn")
def size_left_out(metric, y_true, scores, n_resamples, level, seed):
    rng = np.random.RandomState(seed)
    draws = [rng.choice(len(y_true)) for _ in range(n_resamples)]
    return np.quantile([metric(y_true[r], scores[r]) for r in draws], [0.025, 0.975])


def resampled_results(metric, y_true, scores, n_resamples, seed):
    draws = np.random.RandomState(seed).choice(len(y_true), (n_resamples, len(y_true)))
    return [metric(y_true[rows], scores[rows]) for rows in draws]


@wrong("bootstrap_interval", "scores_altered")
def turns_scores_into_decisions(metric, y_true, scores, n_resamples, level, seed):
    results = resampled_results(metric, y_true, (scores > 0.5).astype(int), n_resamples, seed)
    return np.quantile(results, [0.5 - level / 2, 0.5 + level / 2])


@wrong("bootstrap_interval", "classes_drawn_apart")
def stratifies(metric, y_true, scores, n_resamples, level, seed):
    rng = np.random.RandomState(seed)
    draws = (
        resample(y_true, scores, stratify=y_true, random_state=rng) for _ in range(n_resamples)
    )
    return np.quantile([metric(*draw) for draw in draws], [0.5 - level / 2, 0.5 + level / 2])


# corrected_gap ------------------------------------------------------------------------------------
@right("corrected_gap")
def by_statistics(a, b, n_train, n_val):
    d = [float(x - y) for x, y in zip(a, b)]
    return [statistics.mean(d), (statistics.variance(d) * (1 / len(d) + n_val / n_train)) ** 0.5]


@right("corrected_gap")
def by_widening(a, b, n_train, n_val):
    return a.mean() - b.mean(), stats.sem(a - b) * np.sqrt(1 + len(a) * n_val / n_train)


@right("corrected_gap")
def by_agg(a, b, n_train, n_val):
    return pd.Series(a).sub(b).agg(["mean", "std"]) * [1, np.sqrt(1 / len(a) + n_val / n_train)]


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


@wrong("corrected_gap", "b_minus_a")
def reversed_gap(a, b, n_train, n_val):
    return by_widening(b, a, n_train, n_val)


@wrong("corrected_gap", "signs_dropped")
def absolute_differences(a, b, n_train, n_val):
    return by_widening(abs(a - b), 0 * b, n_train, n_val)


@wrong("corrected_gap", "signs_dropped")
def absolute_gap(a, b, n_train, n_val):
    return np.abs(by_widening(a, b, n_train, n_val))


@wrong("corrected_gap", "uncorrected")
def naive(a, b, n_train, n_val):
    return np.mean(a - b), stats.sem(a - b)


@wrong("corrected_gap", "population_deviation")
def default_std(a, b, n_train, n_val):
    return np.mean(a - b), np.std(a - b) * np.sqrt(1 / len(a) + n_val / n_train)


@wrong("corrected_gap", "unpaired")
def two_variances(a, b, n_train, n_val):
    return np.mean(a - b), np.sqrt((a.var(ddof=1) + b.var(ddof=1)) * (1 / len(a) + n_val / n_train))


@wrong("corrected_gap", "wrong_ratio")
def upside_down(a, b, n_train, n_val):
    return by_widening(a, b, n_val, n_train)


@wrong("corrected_gap", "root_misplaced")
def no_root(a, b, n_train, n_val):
    return np.mean(a - b), np.std(a - b, ddof=1) * (1 / len(a) + n_val / n_train)


@wrong("corrected_gap", "margin_for_error")
def doubled(a, b, n_train, n_val):
    return np.multiply(by_widening(a, b, n_train, n_val), [1, 2])


@wrong("corrected_gap", "lesson_factor")
def pasted(a, b, n_train, n_val):
    return np.mean(a - b), np.std(a - b, ddof=1) * 0.532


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


@wrong("corrected_gap", "wrong_ratio")
def ratio_upside_down_and_no_ddof(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std() * np.sqrt(1 / len(gaps) + n_train / n_val)


@wrong("corrected_gap", "uncorrected")
def naive_and_swapped(scores_a, scores_b, n_train, n_val):
    return stats.sem(scores_a - scores_b), np.mean(scores_a - scores_b)


@wrong("corrected_gap", "lesson_factor")
def widens_as_the_lesson_did(scores_a, scores_b, n_train, n_val):
    return np.mean(scores_a - scores_b), 2.9 * stats.sem(scores_a - scores_b)


@wrong("corrected_gap", "spread_for_error")
def spread_alone(scores_a, scores_b, n_train, n_val):
    return np.mean(scores_a - scores_b), np.std(scores_a - scores_b, ddof=1)


@wrong("corrected_gap", "gap_not_a_mean")
def median_gap(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return np.median(gaps), gaps.std(ddof=1) * np.sqrt(1 / len(gaps) + n_val / n_train)


@wrong("corrected_gap", "variance_for_deviation")
def takes_the_variance(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.var(ddof=1) * np.sqrt(1 / len(gaps) + n_val / n_train)


@wrong("corrected_gap", "other_error")
def multiplies_the_terms(scores_a, scores_b, n_train, n_val):
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std(ddof=1) * np.sqrt(1 / len(gaps) * n_val / n_train)


@wrong("corrected_gap", "caret_for_power")
def caret_as_in_matlab(scores_a, scores_b, n_train, n_val):
    gaps = np.subtract(scores_a, scores_b)
    return gaps.mean(), (gaps.var(ddof=1) * (1 / len(gaps) + n_val / n_train)) ^ 0.5
