"""Sensitivity on the test rows, with its interval."""

from typing import Any

import numpy as np
from scipy.stats import binomtest

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.metrics.shared import (
    COUNTS,
    RATES,
    Cells,
    cells_of,
    explain_helper_unfinished,
    explain_rows_and_labels_differ,
    outcomes,
    some_sizes,
)
from course_checks.models import NearbyRows

final_sensitivity = Exercise(
    "final_sensitivity",
    tolerance=1e-4,  # lets a hand-made interval use z = 1.96
    section="The final evaluation",
    returns=shapes.several(sensitivity=shapes.number, low=shapes.number, high=shapes.number),
    hints=[
        "Fit, predict, count. Sensitivity is `k` out of `n`: which counts are those?",
        "`k` is the number of positive test rows that are flagged, and `n` is the number of "
        "positive test rows. Give both to `binomtest`, as the lesson did for the accuracy.",
    ],
)


def train_and_test(rng: Rng, sizes: Any) -> dict[str, Any]:
    """Each test row lies beside one training row, whose label decides its prediction."""
    rows = outcomes(rng, sizes)
    places = rng.permutation(sum(sizes)).astype(float)
    return dict(
        model=NearbyRows(),
        X_train=np.r_[-2, -1, places][:, np.newaxis],
        X_test=places[::-1, np.newaxis] + 0.1,
        y_train=np.r_[0, 0, rows["y_pred"]],
        y_test=rows["y_true"][::-1].copy(),
    )


@final_sensitivity.cases("Some positives found")
def some_found(rng: Rng) -> Cases:
    for sizes in (3, 1, 2, 3), some_sizes(rng), some_sizes(rng):
        yield train_and_test(rng, sizes)


@final_sensitivity.cases("All found, or none")
def all_or_none(rng: Rng) -> Cases:
    yield train_and_test(rng, (3, 1, 0, rng.randint(2, 6)))
    yield train_and_test(rng, (3, 2, rng.randint(2, 6), 0))
    yield train_and_test(rng, (0, 0, 0, rng.randint(2, 6)))


def _tested(model: Any, X_train: Array, X_test: Array, y_train: Array, y_test: Array) -> Cells:
    return cells_of(y_test, model.fit(X_train, y_train).predict(X_test))


def _report(k: int, n: int, method: Any = "wilson", level: float = 0.95) -> tuple[float, ...]:
    # With Python's integers, n = 0 raises here. SciPy's versions differ on it.
    return int(k) / int(n), *binomtest(k, n).proportion_ci(level, method)


@final_sensitivity.mistake(
    "The test rows reach `fit`, so the model is judged on rows that it has seen, and this one "
    "remembers them all. Fit on the training rows alone."
)
def fitted_on_test_rows(
    model: Any, X_train: Array, X_test: Array, y_train: Array, y_test: Array
) -> tuple[float, ...]:
    return _report(y_test.sum(), y_test.sum())


@final_sensitivity.mistake(
    "You judge the model on its training rows, which measures its memory. Predict `X_test`, and "
    "compare with `y_test`."
)
def judged_on_training_rows(
    model: Any, X_train: Array, X_test: Array, y_train: Array, y_test: Array
) -> tuple[float, ...]:
    return _report(y_train.sum(), y_train.sum())


@final_sensitivity.mistake(
    "You report the accuracy and its interval. Sensitivity looks only at the positive test rows: "
    "TP out of TP + FN."
)
def reports_accuracy(*given: Any) -> tuple[float, ...]:
    cells = _tested(*given)
    return _report(cells.tn + cells.tp, sum(cells))


@final_sensitivity.mistake(
    "You report the precision, TP out of TP + FP. Sensitivity is TP out of TP + FN. Check whether "
    "FP and FN, or the truth and the predictions, are swapped.",
    see=RATES,
)
def reports_precision(*given: Any) -> tuple[float, ...]:
    tn, fp, fn, tp = _tested(*given)
    return _report(tp, tp + fp)


@final_sensitivity.mistake(
    "You report the specificity, the recall of class 0. The positive class here is 1.", see=RATES
)
def reports_specificity(*given: Any) -> tuple[float, ...]:
    tn, fp, fn, tp = _tested(*given)
    return _report(tn, tn + fp)


@final_sensitivity.mistake(
    "You report TN out of TN + FN, where TP belongs. If you unpack the four counts, their order is "
    "`tn, fp, fn, tp`, not the textbook's.",
    see=COUNTS,
)
def unpacks_as_textbook(*given: Any) -> tuple[float, ...]:
    tn, fp, fn, tp = _tested(*given)
    return _report(tn, tn + fn)


@final_sensitivity.mistake(
    "You divide TP by the number of all test rows. Sensitivity is a share of the positives alone, "
    "TP + FN.",
    see=RATES,
)
def share_of_test_set(*given: Any) -> tuple[float, ...]:
    cells = _tested(*given)
    return _report(cells.tp, sum(cells))


@final_sensitivity.mistake(
    "This is SciPy's default interval, which is wider than Wilson's. Pass `method='wilson'` to "
    "`proportion_ci`."
)
def default_interval(*given: Any) -> tuple[float, ...]:
    tn, fp, fn, tp = _tested(*given)
    return _report(tp, tp + fn, "exact")


@final_sensitivity.mistake(
    "This is a 5% interval, which is far too narrow. `confidence_level` is the share of test sets "
    "in which the interval should capture the truth: 0.95."
)
def five_percent_interval(*given: Any) -> tuple[float, ...]:
    tn, fp, fn, tp = _tested(*given)
    return _report(tp, tp + fn, level=0.05)


@final_sensitivity.symptom(
    "This is an interval from the lesson, for 55 of 57 or 19 of 21. Count `k` and `n` in the test "
    "rows that your function is given."
)
def interval_from_lesson(yours: Any) -> bool:
    return any(same(yours[1:], ends, 0.005) for ends in [(0.881, 0.990), (0.711, 0.973)])


@final_sensitivity.symptom(
    "You use the estimate plus or minus a margin. With few rows that rule is unreliable, and can "
    "leave the range from 0 to 1. Wilson's interval is lopsided: take it from `binomtest`."
)
def plus_or_minus(yours: Any, expected: Any) -> bool:
    middle = expected.sensitivity
    margin = max(middle - yours.low, yours.high - middle)
    ends = middle - margin, middle, middle + margin
    given = yours.low, yours.sensitivity, yours.high
    return margin > 0 and same(np.clip(given, 0, 1), np.clip(ends, 0, 1))


@final_sensitivity.symptom(
    "Your numbers are very close, but something is rounded. Take the interval from `binomtest`, "
    "and return all three in full."
)
def nearly_right(yours: Any, expected: Any) -> bool:
    return same(yours, expected, 0.0051)


@final_sensitivity.symptom(
    "The sensitivity is right, but the interval is not its 95% Wilson interval. In `binomtest`, "
    "`k` is TP and `n` is TP + FN. The negative test rows say nothing about sensitivity, so they "
    "belong in neither. If the counts are right, check `method` and `confidence_level`."
)
def interval_of_something_else(yours: Any, expected: Any) -> bool:
    return same(yours.sensitivity, expected.sensitivity) and yours.low <= yours.high


TWO_COUNTS = (
    "`binomtest` takes two whole counts, `k` successes out of `n`, with `k` no larger than `n`. "
    "Here they are TP and TP + FN."
)

final_sensitivity.error_with(
    "must be an integer",
    "must not be greater than",
    id="not_two_counts",
    message=TWO_COUNTS,
)


@final_sensitivity.error(
    "Every test row here is positive and is found, so a table of the labels that occur has one "
    "cell. Give `confusion_matrix` `labels=[0, 1]`, or count TP and FN yourself.",
    see=COUNTS,
)
def one_cell_matrix(error: str, y_test: Array) -> bool:
    return all(y_test) and ("not enough values to unpack" in error or "out of bounds" in error)


# Newer SciPy gives nan where older SciPy raises. It is one slip, so it has one id.
@final_sensitivity.symptom(TWO_COUNTS, id="not_two_counts")
def interval_is_nan(yours: Any) -> bool:
    return np.isnan(yours.low)


final_sensitivity.error_with(
    raised="NotFittedError",
    id="never_fitted",
    message="The model arrives unfitted. Fit it on the training rows first.",
)
explain_rows_and_labels_differ(final_sensitivity)
explain_helper_unfinished(final_sensitivity, see=COUNTS)
