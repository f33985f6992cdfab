import copy
import itertools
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
    cross_val_score,
    cross_validate,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import resample

from tests.answers import right, wrong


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


def mean_of(model, params, X, y, cv):
    return cross_val_score(clone(model).set_params(**params), X, y, cv=cv).mean()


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


@wrong("nested_scores", "other_scores")
def error_rates(search, X, y, outer):
    scores, winners = by_cross_validate(search, X, y, outer)
    return 1 - scores, winners


@wrong("nested_scores", "chosen_on_other_rows")
def test_for_train(search, X, y, outer):
    return rounds(search, X, y, [(test, train) for train, test in outer.split(X, y)])


@wrong("nested_scores", "asks_unfitted_search")
def asks_the_original(search, X, y, outer):
    return cross_val_score(search, X, y, cv=outer), [search.best_params_]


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


def draws(y, n, seed, fewer=0, short=0):
    return np.random.RandomState(seed).randint(len(y) - fewer, size=(n, len(y) - short))


def results_on(metric, y, s, positions):
    return [metric(y[rows], s[rows]) for rows in positions]


def middle(metric, y, s, positions, level):
    return np.quantile(results_on(metric, y, s, positions), [0.5 - level / 2, 0.5 + level / 2])


@wrong("bootstrap_interval", "nothing_resampled")
def whole_arrays(metric, y, s, n, level, seed):
    return middle(metric, y, s, [slice(None)] * n, level)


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


@wrong("bootstrap_interval", "other_ends")
def extremes(metric, y, s, n, level, seed):
    results = results_on(metric, y, s, draws(y, n, seed))
    return min(results), max(results)


@wrong("bootstrap_interval", "other_ends")
def normal_curve(metric, y, s, n, level, seed):
    results = results_on(metric, y, s, draws(y, n, seed))
    return stats.norm.interval(level, np.mean(results), np.std(results))


@wrong("bootstrap_interval", "quantile_out_of_range")
def quantile_of_percent(metric, y, s, n, level, seed):
    return np.quantile(results_on(metric, y, s, draws(y, n, seed)), [2.5, 97.5])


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
