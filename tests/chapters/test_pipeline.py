"""Chapter 4's references against scikit-learn, and its agreement with chapter 3's loop."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler

from course_utils import load_wdbc
from course_utils.catalog import chapters

REFERENCE = chapters()["04_pipeline"].references
STEPS = [StandardScaler(), MinMaxScaler(), Normalizer(), SelectKBest(k=3)]
seeds = st.integers(0, 2**32 - 1)
few = settings(max_examples=20, deadline=None, derandomize=True)


def rows(seed):
    rng = np.random.RandomState(seed)
    return rng.normal(size=(30, 5)), np.arange(30) % 2, rng.normal(size=(20, 5))


@few
@given(seeds, st.lists(st.sampled_from(STEPS), max_size=3))
def test_chain_by_hand_matches_a_pipeline(seed, steps):
    X, y, new = rows(seed)
    expected = make_pipeline(*clone(steps), GaussianNB()).fit(X, y).predict(new)
    predicted = REFERENCE["chain_predictions"](clone(steps), GaussianNB(), X, y, new)
    np.testing.assert_array_equal(predicted, expected)


@few
@given(seeds, st.floats(0, 0.5))
def test_clipper_treats_a_row_alone_as_in_a_batch(seed, share):
    X, y, new = rows(seed)
    clipper = clone(REFERENCE["make_clipper"](share)).fit(X, y)
    alone = [clipper.transform(row[np.newaxis])[0] for row in new]
    np.testing.assert_array_equal(alone, clipper.transform(new))


def test_pipeline_gives_the_scores_of_the_hand_loop():
    X, y = (part.to_numpy() for part in load_wdbc())
    X, _, y, _ = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
    folds, by_hand = StratifiedKFold(5, shuffle=True, random_state=0), []
    for train, val in folds.split(X, y):
        scaled = StandardScaler().fit(X[train]).transform(X)
        by_hand.append(LogisticRegression().fit(scaled[train], y[train]).score(scaled[val], y[val]))
    assert cross_val_score(REFERENCE["build_pipeline"](), X, y, cv=folds).tolist() == by_hand
