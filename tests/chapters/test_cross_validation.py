"""Chapter 2's references against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    ShuffleSplit,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier

from course_checks.cross_validation.shared import listed
from course_checks.models import Neighbours, recording
from course_utils.catalog import chapters

REFERENCE = chapters()["02_cross_validation"].references
seeds = st.integers(0, 1000)
splitters = st.sampled_from(
    [KFold(3), StratifiedKFold(2), ShuffleSplit(2, random_state=0), TimeSeriesSplit(2, gap=2)]
)


def noise(seed, n=40):
    rng = np.random.RandomState(seed)
    return rng.normal(size=(n, 1)), rng.permutation(n) % 2


@given(st.integers(2, 12), st.integers(0, 50))
def test_folds_match_kfold(k, more):
    n = k + more
    assert listed(REFERENCE["kfold_indices"](n, k)) == listed(KFold(k).split(range(n)))


@given(seeds, splitters)
def test_tables_match_arrays_whatever_the_index(seed, cv):
    X, y = noise(seed)
    index = np.random.RandomState(seed).randint(30, size=len(y))
    train, held = next(cv.split(X, y))
    parts = REFERENCE["fold_tables"](pd.DataFrame(X, index), pd.Series(y, index), train, held)
    for part, expected in zip(parts, (X[train], X[held], y[train], y[held]), strict=True):
        np.testing.assert_array_equal(part, expected)


@settings(max_examples=15)
@given(seeds, splitters)
def test_scores_and_the_stand_in_model_match_the_library(seed, cv):
    X, y = noise(seed)
    expected = cross_val_score(KNeighborsClassifier(3), X, y, cv=cv)
    for model in KNeighborsClassifier(3), Neighbours(3):
        np.testing.assert_allclose(REFERENCE["cv_scores"](model, X, y, cv), expected)
        assert not hasattr(model, "classes_")


@given(st.lists(st.integers(0, 9), max_size=30), st.integers(2, 4))
def test_subject_folds_are_kfold_on_the_subjects(more, k):
    subjects = np.array([*more, 3, 1, 2, 0])
    ids = np.unique(subjects)
    pairs = REFERENCE["subject_folds"](subjects, k)
    for pair, expected in zip(pairs, KFold(k).split(ids), strict=True):
        assert [set(subjects[rows]) for rows in pair] == [set(ids[part]) for part in expected]
        assert sorted(np.concatenate(pair)) == list(range(len(subjects)))


@settings(max_examples=10)
@given(seeds, splitters)
def test_procedure_and_its_cost_match_a_grid_search(seed, cv):
    (X, y), test = noise(seed), noise(seed + 1)
    with recording() as fits:
        search = GridSearchCV(Neighbours(), {"n_neighbors": [1, 3, 5]}, cv=cv).fit(X, y)
    assert REFERENCE["selection_fit_count"](3, cv.get_n_splits()) == len(fits)
    result = REFERENCE["select_then_test"]([Neighbours(n) for n in (1, 3, 5)], X, y, *test, cv)
    assert result == pytest.approx((search.best_index_, search.score(*test)))
