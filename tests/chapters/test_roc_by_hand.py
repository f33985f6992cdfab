"""Chapter 6's by-hand references against scikit-learn, and its hours-studied table."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from course_utils import load_hours
from course_utils.catalog import chapters

REFERENCE = chapters()["06_roc_by_hand"].references
score = st.one_of(st.sampled_from([0.0, 0.5, 1.0]), st.floats(-5, 5))


@st.composite
def labelled_scores(draw):
    y = [0, 1, *draw(st.lists(st.integers(0, 1), max_size=30))]
    return np.array(y), np.array([draw(score) for _ in y])


@given(labelled_scores())
def test_curve_and_both_areas_match_the_library(rows):
    fpr, tpr, thresholds = roc_curve(*rows, drop_intermediate=False)
    np.testing.assert_allclose(REFERENCE["roc_points"](*rows), (fpr, tpr))
    assert REFERENCE["rates_at"](*rows, thresholds[1]) == pytest.approx((fpr[1], tpr[1]))
    assert REFERENCE["auc_trapezoid"](fpr, tpr) == pytest.approx(roc_auc_score(*rows))
    assert REFERENCE["auc_by_pairs"](*rows) == pytest.approx(roc_auc_score(*rows))


def test_hours_studied_table():
    students = load_hours()
    minutes, passed = students[["hours"]] * 60, students["passed"]
    scores = LogisticRegression().fit(minutes, passed).predict_proba(minutes)[:, 1]
    table = {
        cut: confusion_matrix(passed, scores >= cut).ravel().tolist()
        for cut in (0.125, 0.25, 0.5, 0.75)
    }
    assert table == {
        0.125: [4, 6, 0, 10],
        0.25: [6, 4, 1, 9],
        0.5: [8, 2, 2, 8],
        0.75: [9, 1, 4, 6],
    }
    assert roc_auc_score(passed, scores) == pytest.approx(0.895)
