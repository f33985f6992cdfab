"""Chapter 5's by-hand references against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from course_utils.catalog import chapters

REFERENCE = chapters()["05_metrics"].references
LABELS = [(0, 1), (1, 0), (-1, 1), (2, 1), ("healthy", "cancer"), ("benign", "malignant")]


@st.composite
def predictions(draw):
    labels = draw(st.sampled_from(LABELS))
    label = st.sampled_from(labels)
    y_true, y_pred = np.array(draw(st.lists(st.tuples(label, label), min_size=1, max_size=30))).T
    return y_true, y_pred, *labels


@given(predictions())
def test_counts_and_rates_match_the_library(rows):
    y_true, y_pred, negative, positive = rows
    ours = (y_true, y_pred) if positive == 1 else (y_true, y_pred, positive)
    matrix = confusion_matrix(y_true, y_pred, labels=[negative, positive])
    assert list(REFERENCE["confusion_counts"](*ours)) == matrix.ravel().tolist()

    precision = precision_score(y_true, y_pred, pos_label=positive, zero_division=0)
    assert REFERENCE["precision_of"](*ours) == pytest.approx(precision)
    if negative in y_true:
        specificity = recall_score(y_true, y_pred, pos_label=negative)
        assert REFERENCE["specificity_of"](*ours) == pytest.approx(specificity)
