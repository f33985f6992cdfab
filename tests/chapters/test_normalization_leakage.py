"""Chapter 3's references against scikit-learn, and the fold scores that chapter 4 repeats."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from course_utils import load_wdbc
from course_utils.catalog import chapters

REFERENCE = chapters()["03_normalization_leakage"].references


@st.composite
def two_tables(draw):
    """Integers, or tenths, whose constant columns have a deviation that is not quite 0."""
    columns, unit = draw(st.integers(1, 4)), draw(st.sampled_from([1, 0.1]))
    shape = st.tuples(st.integers(1, 9), st.just(columns))
    return [draw(arrays(int, shape, elements=st.integers(-99, 99))) * unit for _ in range(2)]


@given(two_tables())
def test_standardize_matches_the_library(tables):
    scaler = StandardScaler().fit(tables[0])
    for ours, table in zip(REFERENCE["standardize"](*tables), tables, strict=True):
        np.testing.assert_allclose(ours, scaler.transform(table), atol=1e-9)


def test_standardize_is_not_fooled_by_rounding():
    _, scaled = REFERENCE["standardize"](np.full((3, 1), 0.1), np.array([[0.3]]))
    np.testing.assert_allclose(scaled, [[0.2]])


@given(two_tables())
def test_min_max_matches_the_library(tables):
    X_train, X_new = np.vstack([tables[0], tables[0][0] + 1]), tables[1]
    library = MinMaxScaler().fit(X_train).transform(X_new)
    np.testing.assert_allclose(REFERENCE["min_max_new_rows"](X_train, X_new), library, atol=1e-9)


@settings(max_examples=15)
@given(st.integers(0, 10_000), st.integers(2, 4))
def test_loop_matches_a_pipeline(seed, k):
    X, y = np.random.RandomState(seed).normal(size=(24, 3)) * [1, 100, 0.01], np.arange(24) % 2
    model, cv = KNeighborsClassifier(3), StratifiedKFold(k, shuffle=True, random_state=seed)
    library = cross_val_score(make_pipeline(StandardScaler(), model), X, y, cv=cv)
    np.testing.assert_allclose(REFERENCE["scaled_cv_scores"](model, X, y, cv), library)


def test_fold_scores_on_the_tumours():
    X, y = (part.to_numpy() for part in load_wdbc())
    X_train, _, y_train, _ = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
    cv = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = REFERENCE["scaled_cv_scores"](LogisticRegression(), X_train, y_train, cv)
    assert np.round(scores, 3).tolist() == [0.951, 0.981, 0.971, 1.0, 0.98]
