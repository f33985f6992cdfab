"""Chapter 1's by-hand references against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.dummy import DummyClassifier
from sklearn.metrics import recall_score
from sklearn.model_selection import ShuffleSplit, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier

from course_checks.models import ThreeNeighbours
from course_utils.catalog import chapters

REFERENCE = chapters()["01_split"].references
seeds = st.integers(0, 2**31)
shares = st.floats(0.05, 0.7)
label = st.sampled_from(["cat", "dog", "owl"])


@given(st.lists(st.tuples(label, label), min_size=1))
def test_share_caught_is_recall(pairs):
    y_true, y_pred = np.array(pairs).T
    recall = recall_score(y_true, y_pred, labels=y_true[:1], average=None)[0]
    assert REFERENCE["share_caught"](y_true, y_pred, y_true[0]) == pytest.approx(recall)


@given(st.integers(4, 300), shares, seeds)
def test_split_indices_partitions_with_the_librarys_sizes(n, test_size, seed):
    parts = REFERENCE["split_indices"](n, test_size, seed)
    library = train_test_split(range(n), test_size=test_size, random_state=seed)
    assert list(map(len, parts)) == list(map(len, library))
    assert sorted(np.concatenate(parts)) == list(range(n))


@given(st.integers(15, 90), st.integers(15, 90), shares, seeds)
def test_stratified_split_is_within_a_row_of_the_library(negatives, positives, test_size, seed):
    y = np.repeat([0, 1], [negatives, positives])
    X = np.arange(len(y))[:, np.newaxis]
    _, X_test, _, y_test = REFERENCE["stratified_split"](X, y, test_size, seed)
    _, library = train_test_split(y, test_size=test_size, stratify=y, random_state=seed)
    assert np.array_equal(y[X_test[:, 0]], y_test)
    assert abs(np.bincount(y_test) - np.bincount(library, minlength=2)).max() <= 1


@given(st.lists(label, min_size=1), st.lists(label, min_size=1))
def test_majority_accuracy_is_the_dummys(y_train, y_test):
    dummy = DummyClassifier().fit(np.zeros(len(y_train)), y_train)
    ours = REFERENCE["majority_accuracy"](np.array(y_train), np.array(y_test))
    assert ours == pytest.approx(dummy.score(np.zeros(len(y_test)), y_test))


@given(seeds)
def test_gains_and_the_stand_in_model_match_the_library(seed):
    rng = np.random.RandomState(seed)
    X, y = rng.normal(size=(30, 2)), rng.permutation(30) % 2
    splits = list(ShuffleSplit(2, test_size=9, random_state=seed).split(X))
    model, dummy = (
        cross_val_score(estimator, X, y, cv=splits)
        for estimator in (KNeighborsClassifier(3), DummyClassifier())
    )
    ours = REFERENCE["gain_over_baseline"](ThreeNeighbours(), X, y, splits)
    assert ours == pytest.approx(model - dummy)
