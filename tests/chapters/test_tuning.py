"""Chapter 7's references against scikit-learn and SciPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_validate, validation_curve
from sklearn.tree import DecisionTreeClassifier

from course_utils.catalog import chapters

REFERENCE = chapters()["07_tuning"].references
TREE = DecisionTreeClassifier(random_state=0)
GRID = {"max_depth": [1, 3], "min_samples_leaf": [1, 5]}
seeds = st.integers(0, 10_000)
few = settings(max_examples=8, deadline=None, derandomize=True)


def problem(seed):
    rng = np.random.RandomState(seed)
    y = rng.permutation(41) % 2
    X = rng.normal(size=(41, 3)) + y[:, np.newaxis]
    return X, y, StratifiedKFold(3, shuffle=True, random_state=seed)


@pytest.mark.slow
@few
@given(seeds)
def test_grid_by_hand_matches_the_library(seed):
    X, y, cv = problem(seed)
    search = GridSearchCV(TREE, GRID, cv=cv).fit(X, y)
    params, score = REFERENCE["grid_by_hand"](TREE, GRID, X, y, cv)
    assert params == search.best_params_
    assert score == pytest.approx(search.best_score_)


@pytest.mark.slow
@few
@given(seeds)
def test_pick_from_curve_matches_a_search(seed):
    X, y, cv = problem(seed)
    depths = [4, 1, 2]
    _, scores = validation_curve(TREE, X, y, param_name="max_depth", param_range=depths, cv=cv)
    search = GridSearchCV(TREE, {"max_depth": depths}, cv=cv).fit(X, y)
    assert REFERENCE["pick_from_curve"](depths, scores) == search.best_params_["max_depth"]


@pytest.mark.slow
@few
@given(seeds)
def test_nested_scores_match_the_library(seed):
    X, y, cv = problem(seed)
    search = GridSearchCV(TREE, GRID, cv=2)
    library = cross_validate(search, X, y, cv=cv, return_estimator=True)
    scores, winners = REFERENCE["nested_scores"](search, X, y, cv)
    np.testing.assert_allclose(scores, library["test_score"])
    assert winners == [fitted.best_params_ for fitted in library["estimator"]]


@pytest.mark.slow
@few
@given(seeds, st.sampled_from([0.6, 0.8, 0.95]))
def test_bootstrap_interval_is_close_to_scipys(seed, level):
    X, y, _ = problem(seed)

    def error(y_true, scores):
        return np.mean(np.abs(y_true - scores))

    options = dict(paired=True, method="percentile", n_resamples=2000, confidence_level=level)
    library = stats.bootstrap((y, X[:, 0]), error, rng=seed + 1, **options)
    ours = REFERENCE["bootstrap_interval"](error, y, X[:, 0], 2000, level, seed)
    assert ours == pytest.approx(library.confidence_interval, abs=0.3 * library.standard_error)


@few
@given(seeds, st.integers(2, 30))
def test_corrected_gap_widens_the_paired_t_test(seed, splits):
    a, b = np.random.RandomState(seed).uniform(size=(2, splits))
    gap, error = REFERENCE["corrected_gap"](a, b, 80, 20)
    assert gap / error * np.sqrt(1 + splits / 4) == pytest.approx(stats.ttest_rel(a, b).statistic)
