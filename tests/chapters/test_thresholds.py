"""Chapter 8's references against scikit-learn, and its interactive figure against the formula."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve
from sklearn.metrics import (
    average_precision_score,
    precision_recall_curve,
    recall_score,
    roc_curve,
)

from course_utils.catalog import chapters
from course_utils.figures.thresholds import at_costs

REFERENCE = chapters()["08_thresholds"].references
probability = st.one_of(st.sampled_from([0.0, 0.25, 0.5, 1.0]), st.floats(0, 1))


@st.composite
def labelled_scores(draw):
    y = [0, 1, *draw(st.lists(st.integers(0, 1), max_size=30))]
    return np.array(y), np.array([draw(probability) for _ in y])


@given(labelled_scores())
def test_curve_and_average_precision_match_the_library(rows):
    precision, recall, _ = precision_recall_curve(*rows)
    curve = np.array(REFERENCE["pr_points"](*rows))
    np.testing.assert_allclose(curve, (recall[-2::-1], precision[-2::-1]))
    assert REFERENCE["ap_from_points"](*curve) == pytest.approx(average_precision_score(*rows))


@given(labelled_scores(), st.integers(1, 9), st.integers(1, 9))
def test_cheapest_threshold_is_the_cheapest_roc_point(rows, cost_fp, cost_fn):
    fpr, tpr, thresholds = roc_curve(*rows, drop_intermediate=False)
    negatives, positives = np.bincount(rows[0])
    costs = np.round(cost_fp * fpr * negatives + cost_fn * (1 - tpr) * positives)
    assert REFERENCE["cheapest_threshold"](*rows, cost_fp, cost_fn) == thresholds[costs.argmin()]


@given(labelled_scores(), st.integers(1, 12))
def test_reliability_points_match_the_library(rows, n_bins):
    expected = calibration_curve(*rows, n_bins=n_bins, strategy="uniform")[::-1]
    np.testing.assert_allclose(REFERENCE["reliability_points"](*rows, n_bins), expected, atol=1e-12)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), max_size=30))
def test_both_averages_match_the_library(pairs):
    y_true, y_pred = np.transpose([("a", "a"), ("b", "a"), ("c", "a"), *pairs])
    expected = [recall_score(y_true, y_pred, average=kind) for kind in ("macro", "micro")]
    assert REFERENCE["macro_micro_recall"](y_true, y_pred) == pytest.approx(expected)


@pytest.mark.parametrize("percent_faulty", [0.2, 2, 50])
@pytest.mark.parametrize("cost_of_a_miss", [1, 20, 100])
def test_marked_threshold_is_the_bottom_of_the_cost_curve(percent_faulty, cost_of_a_miss):
    curve, runner = at_costs(percent_faulty, cost_of_a_miss).axes[0].lines
    assert runner.get_ydata()[0] <= curve.get_ydata().min()
