"""Chapter 9's references against scikit-learn, its data, and the numbers that it quotes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, TimeSeriesSplit, cross_val_score
from sklearn.preprocessing import TargetEncoder

from course_checks.capstone.flights_hand_in import CARRIER_AUC, flights_hand_in
from course_utils import load_flights
from course_utils.catalog import chapters
from course_utils.checking.observe import visible
from tests.chapters.answers import capstone as answers
from tests.support import verdict_of

REFERENCE = chapters()["09_capstone"].references
small_numbers = st.lists(st.integers(0, 6), max_size=30)


@given(st.lists(st.tuples(st.sampled_from([np.nan, -1.0, 0.0, 2.5]), st.integers(0, 1))))
def test_lone_auc_is_the_better_direction(rows):
    rows = [(1.0, 0), (0.0, 1), *rows]
    values, y = map(np.array, zip(*rows))
    scores, labels = map(np.array, zip(*(row for row in rows if not np.isnan(row[0]))))
    best = max(roc_auc_score(labels, scores), roc_auc_score(labels, -scores))
    assert REFERENCE["lone_column_auc"](values, y) == pytest.approx(best)


@given(small_numbers)
def test_group_folds_share_no_day(days):
    days = np.array([0, 1, *days])
    assert not any(REFERENCE["seen_day_share"](days, LeaveOneGroupOut().split(days, groups=days)))


@given(st.integers(2, 6), st.integers(1, 4))
def test_equal_months_give_time_series_split(n_folds, size):
    months = np.repeat(np.arange(8), size)
    expected = list(TimeSeriesSplit(n_folds, test_size=size).split(months))
    np.testing.assert_equal(REFERENCE["forward_month_folds"](months, n_folds), expected)


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.integers(0, 1))))
def test_baseline_is_target_encoding(rows):
    carriers, late = map(np.array, zip(("A", 0), ("A", 1), *rows))
    new = np.array(list("CZAB"))
    expected = TargetEncoder(smooth=0).fit(carriers[:, None], late).transform(new[:, None])
    assert REFERENCE["carrier_baseline"](carriers, late, new) == pytest.approx(expected.ravel())


def test_the_future_follows_the_past():
    (X, y), (X_future, y_future) = load_flights(), load_flights(future=True)
    assert (len(X), len(X_future)) == (len(y), len(y_future)) == (14_890, 5_110)
    assert X["scheduled"].is_monotonic_increasing and X_future["scheduled"].is_monotonic_increasing
    assert X["scheduled"].max() < X_future["scheduled"].min()
    assert X.dtypes.equals(X_future.dtypes)


@pytest.mark.slow
def test_quoted_scores():
    (X, y), (X_future, y_future) = load_flights(), load_flights(future=True)
    columns = (column.to_numpy() for column in (X["carrier"], y, X_future["carrier"]))
    baseline = roc_auc_score(y_future, REFERENCE["carrier_baseline"](*columns))
    assert round(baseline, 3) == CARRIER_AUC

    model, forecast = REFERENCE["flights_hand_in"]()
    folds = REFERENCE["forward_month_folds"](X["month"].to_numpy(), 6)
    assert round(cross_val_score(model, X, y, cv=folds, scoring="roc_auc").mean(), 2) == forecast
    assert round(roc_auc_score(y_future, model.fit(X, y).predict_proba(X_future)[:, 1]), 2) == 0.68


def test_future_labels_go_to_the_judge_alone():
    for [case] in flights_hand_in.draw_cases(2):
        assert list(visible(case)) == ["X", "y", "X_future"]
        assert "late" not in case["X_future"]


@pytest.mark.parametrize(
    ("name", "answer", "points"),
    [
        ("known_at_departure", answers.resets_the_index, 1),
        ("flights_hand_in", answers.fits_before_handing_in, 5),
        ("flights_hand_in", answers.takes_carrier_rates_from_the_notebook, 0),
    ],
)
def test_a_leak_costs_everything_and_a_side_effect_one_point(name, answer, points):
    assert verdict_of(name, answer).points == points
