"""Sensitivity on the test rows, with its interval."""

from typing import Any

import numpy as np
from scipy.stats import binomtest

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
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
from course_checks.models import NearbyRows, recording

final_sensitivity = Exercise(
    "final_sensitivity",
    tolerance=1e-4,  # lets a hand-made interval use z = 1.96
    section="The final evaluation",
    returns=shapes.several(sensitivity=shapes.number, low=shapes.number, high=shapes.number),
    form="three numbers, `sensitivity, low, high`",
    hints=[
        "Fit, predict, count. Sensitivity is `k` out of `n`: which counts are those?",
        "`k` is the number of positive test rows that are flagged, and `n` is the number of "
        "positive test rows. Give both to `binomtest`, as the lesson did for the accuracy.",
    ],
)


class HesitantNeighbour(NearbyRows):
    """Its probabilities stay near 0.5, so that any other threshold shows."""

    def chances(self, X: Array) -> Array:
        return 0.5 + (super().chances(X) - 0.5) / 50


def train_and_test(rng: Rng, sizes: Any) -> dict[str, Any]:
    """Each test row lies beside one training row, whose label decides its prediction."""
    rows = outcomes(rng, sizes)
    places = rng.permutation(sum(sizes)).astype(float)
    return dict(
        model=HesitantNeighbour(reach=0.001),
        X_train=np.r_[-2, -1, places][:, np.newaxis],
        X_test=places[::-1, np.newaxis] + 0.1,
        y_train=np.r_[0, 0, rows["y_pred"]],
        y_test=rows["y_true"][::-1].copy(),
        _cells=Cells(*sizes),
    )


@final_sensitivity.cases("Some positives found")
def some_found(rng: Rng) -> Cases:
    for sizes in (5, 1, 2, 3), some_sizes(rng), some_sizes(rng):
        yield train_and_test(rng, sizes)


@final_sensitivity.cases("All found, or none")
def all_or_none(rng: Rng) -> Cases:
    yield train_and_test(rng, (3, 1, 0, rng.randint(2, 6)))
    yield train_and_test(rng, (3, 2, rng.randint(2, 6), 0))
    yield train_and_test(rng, (0, 0, 0, rng.randint(2, 6)))


@final_sensitivity.probe()
def watch_the_fit(answer: Answer, **case: Any) -> Facts:
    with recording() as fits:
        result = answer(*case.values())
    training = np.sort(case["X_train"], axis=None)
    return dict(
        result=result,
        saw_test=any(np.isin(case["X_test"], fit.X).sum() > 1 for fit in fits),  # one can be chance
        saw_training=[np.array_equal(np.sort(fit.X, axis=None), training) for fit in fits],
        asked_test=any(np.isin(case["X_test"], X).any() for fit in fits for X in fit.asked),
        reaches=[fit.attributes["reach"] for fit in fits],
    )


@final_sensitivity.fault(
    "The test rows reach `fit`, so the model is judged on rows that it has seen, and this one "
    "remembers them all. Fit on the training rows alone.",
    central=True,
)
def fitted_on_test_rows(saw_test: bool) -> bool:
    return saw_test


@final_sensitivity.fault(
    "The model is not fitted on all the training rows as they are given. The choices are made, so "
    "hold no rows back and add no steps."
)
def other_training_rows(saw_training: list[bool]) -> bool:
    return bool(saw_training) and not any(saw_training)


@final_sensitivity.fault(
    "Your copy of the model has the default settings, not those of `model`. `clone` keeps them."
)
def settings_lost(reaches: list[float], model: NearbyRows) -> bool:
    return bool(reaches) and model.reach not in reaches


def _report(*given: Any, method: Any = "wilson", level: float = 0.95) -> tuple[float, ...]:
    model, X_train, X_test, y_train, y_test = given
    _, _, fn, tp = cells_of(y_test, model.fit(X_train, y_train).predict(X_test))
    return tp / (tp + fn), *binomtest(tp, tp + fn).proportion_ci(level, method)


@final_sensitivity.mistake(
    "This is SciPy's default interval, which is wider than Wilson's. Pass `method='wilson'` to "
    "`proportion_ci`."
)
def default_interval(*given: Any) -> tuple[float, ...]:
    return _report(*given, method="exact")


@final_sensitivity.mistake(
    "This is a 5% interval, which is far too narrow. `confidence_level` is the share of test sets "
    "in which the interval should capture the truth: 0.95."
)
def five_percent_interval(*given: Any) -> tuple[float, ...]:
    return _report(*given, level=0.05)


def estimate_is(share: float, yours: Any, expected: Any) -> bool:
    """Whatever the interval, and even if rounded."""
    return same(yours.sensitivity, share, 0.0051) and not same(share, expected.sensitivity)


@final_sensitivity.symptom(
    "You judge the model on its training rows, which measures its memory. Predict `X_test`, and "
    "compare with `y_test`.",
    central=True,
)
def judged_on_training_rows(asked_test: bool, saw_training: list[bool]) -> bool:
    return bool(saw_training) and not asked_test


@final_sensitivity.symptom(
    "You report the accuracy. Sensitivity looks only at the positive test rows: TP out of TP + FN."
)
def reports_accuracy(yours: Any, expected: Any, _cells: Cells) -> bool:
    return estimate_is((_cells.tn + _cells.tp) / sum(_cells), yours, expected)


@final_sensitivity.symptom(
    "You report the precision, TP out of TP + FP. Sensitivity is TP out of TP + FN. Check whether "
    "FP and FN, or the truth and the predictions, are swapped.",
    see=RATES,
)
def reports_precision(yours: Any, expected: Any, _cells: Cells) -> bool:
    return estimate_is(_cells.tp / (_cells.tp + _cells.fp), yours, expected)


@final_sensitivity.symptom(
    "You report the specificity, the recall of class 0. The positive class here is 1.", see=RATES
)
def reports_specificity(yours: Any, expected: Any, _cells: Cells) -> bool:
    return estimate_is(_cells.tn / (_cells.tn + _cells.fp), yours, expected)


@final_sensitivity.symptom(
    "You report TN out of TN + FN, where TP belongs. If you unpack the four counts, their order is "
    "`tn, fp, fn, tp`, not the textbook's.",
    see=COUNTS,
)
def unpacks_as_textbook(yours: Any, expected: Any, _cells: Cells) -> bool:
    return estimate_is(_cells.tn / (_cells.tn + _cells.fn), yours, expected)


@final_sensitivity.symptom(
    "You divide TP by the number of all test rows. Sensitivity is a share of the positives alone, "
    "TP + FN.",
    see=RATES,
)
def share_of_test_set(yours: Any, expected: Any, _cells: Cells) -> bool:
    return estimate_is(_cells.tp / sum(_cells), yours, expected)


@final_sensitivity.symptom(
    "You report the share of the positives that are missed. Sensitivity is the share that are "
    "found, so TP goes on top.",
    see=RATES,
)
def reports_miss_rate(yours: Any, expected: Any) -> bool:
    return estimate_is(1 - expected.sensitivity, yours, expected)


@final_sensitivity.symptom(
    "Your sensitivity is always 0, or always 1, though the model finds some positives and misses "
    "others. Use `predict`, with no threshold of your own, and divide TP by TP + FN with `/`."
)
def all_or_nothing(yours: Any, expected: Any) -> bool:
    return yours.sensitivity in (0, 1) and 0 < expected.sensitivity < 1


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
    return same(yours.sensitivity, expected.sensitivity, 0.0051) and yours.low <= yours.high


@final_sensitivity.symptom(
    "Your first number is not the sensitivity. Of the test rows whose label is 1, it is the share "
    "that the model predicts as 1.",
    see=RATES,
    fallback=True,
)
def not_sensitivity(yours: Any, expected: Any) -> bool:
    return not same(yours.sensitivity, expected.sensitivity)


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

final_sensitivity.error_with(
    "'BinomTestResult' object",
    "non-iterable BinomTestResult",
    id="interval_not_asked_for",
    message="`binomtest` gives a test result, not an interval. Call its `proportion_ci` with "
    "`method='wilson'`, and that has `low` and `high`.",
)

final_sensitivity.error_with(
    "confidence_level (95",
    id="level_in_percent",
    message="`confidence_level` is a share, not percent. Its default is 0.95.",
)
