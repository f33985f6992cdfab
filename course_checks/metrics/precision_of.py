"""The share of the flagged rows that are positive."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, shapes
from course_checks.metrics.shared import (
    COUNTS,
    IGNORES_POS_LABEL,
    WHICH,
    add_label_cases,
    cells_of,
    explain_helper_unfinished,
    explain_label_slips,
    explain_no_share,
    is_whole,
    with_empty_cells,
)

precision_of = Exercise(
    "precision_of",
    section="Precision",
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    form="the precision, as one number from 0 to 1",
    hints=[
        "Only the flagged rows matter. What share of them are really positive?",
        "Get TP and FP from `confusion_counts`, passing `pos_label` on. Before you divide, use "
        "an `if` to deal with a denominator of 0.",
    ],
)

add_label_cases(precision_of)


@precision_of.cases("Nothing flagged, or a class that is missing")
def nothing_flagged(rng: Rng) -> Cases:
    yield from with_empty_cells(
        rng, (1, 0, 1, 0), (1, 0, 0, 0), (0, 0, 0, 1), (1, 1, 0, 0), (0, 0, 1, 1), (0, 1, 0, 1)
    )


explain_label_slips(precision_of)


@precision_of.mistake(
    "Division comes before addition, so `tp / tp + fp` is 1 + FP. Put the denominator in brackets."
)
def no_brackets(*given: Any) -> float:
    return 1 + cells_of(*given).fp


@precision_of.mistake(
    "This is the accuracy, which counts every right prediction. Precision looks only at the "
    "flagged rows."
)
def accuracy_instead(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_true == y_pred)


explain_no_share(precision_of)


@precision_of.mistake(IGNORES_POS_LABEL, see=WHICH)
def always_precision_of_one(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_true[y_pred == 1] == 1)


@precision_of.mistake(
    "This is the recall, TP / (TP + FN). Precision divides by the rows that are flagged, TP + FP. "
    "Check whether FP and FN, or the two arrays, are swapped."
)
def recall_for_precision(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tp / (tp + fn)


@precision_of.mistake(
    "You compute TN / (TN + FP), the specificity, where TP belongs. If you unpack the four counts, "
    "their order is `tn, fp, fn, tp`, not the textbook's.",
    see=COUNTS,
)
def specificity_for_precision(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tn / (tn + fp)


@precision_of.mistake(
    "This is TN / (TN + FN), the precision of the negative class. Look at the rows that are "
    "predicted to be `pos_label`."
)
def precision_of_negatives(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tn / (tn + fn)


@precision_of.mistake(
    "This is the share of the flags that are false alarms. Precision is the share that are right, "
    "so TP goes on top."
)
def share_of_false_alarms(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return fp / (tp + fp)


@precision_of.mistake(
    "You divide TP by the number of all rows, so even a perfect model would not score 1. Divide by "
    "the number of flagged rows, TP + FP."
)
def tp_over_all_rows(*given: Any) -> float:
    cells = cells_of(*given)
    return cells.tp / sum(cells)


@precision_of.mistake(
    "Your numerator counts every right prediction, the true negatives included. TP counts only the "
    "rows that are both flagged and really positive."
)
def all_right_on_top(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return (tn + tp) / (tp + fp)


@precision_of.mistake(
    "Your numerator counts every positive, the missed ones included. TP counts only the rows that "
    "are both flagged and really positive."
)
def all_positives_on_top(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return (fn + tp) / (tp + fp)


@precision_of.mistake("This is the count TP. Divide it by the number of flagged rows, TP + FP.")
def tp_alone(*given: Any) -> float:
    return cells_of(*given).tp


@precision_of.mistake(
    "You divide TP by FP alone, which gives odds and not a share. The flagged rows are TP + FP."
)
def tp_over_fp(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tp / fp


@precision_of.mistake(
    "This is the F1 score, which mixes precision with recall. Precision alone is TP / (TP + FP)."
)
def f1_for_precision(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return 2 * tp / (2 * tp + fp + fn)


@precision_of.mistake(
    "This is the share of all the rows that are flagged. Precision asks how many of those flagged "
    "rows are really positive."
)
def share_flagged(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_pred == pos_label)


@precision_of.error(
    "When nothing is flagged, TP + FP is 0 and you divide 0 by 0. Test that sum with an `if` "
    "first, and return 0."
)
def divides_by_zero(error: str, _kind: str) -> bool:
    return _kind == "empty" and error.startswith("ZeroDivisionError")


@precision_of.symptom(
    "When nothing is flagged, the task asks for 0. You give `nan`, which is what NumPy makes of "
    "0 / 0 or of the mean of no rows, and it raises no `ZeroDivisionError` to catch. Test TP + FP "
    "with an `if` before you divide."
)
def nan_when_nothing_flagged(yours: float, y_pred: Array, _kind: str) -> bool:
    return _kind == "empty" and np.isnan(yours) and len(set(y_pred)) == 1


@precision_of.symptom(
    "You give a precision of 1 to a model that has found nothing. When nothing is flagged, or no "
    "flag is right, the result is 0. `pos_label` is positive even if no row has it."
)
def perfect_for_nothing(yours: float, expected: float, _kind: str) -> bool:
    return _kind == "empty" and (yours, expected) == (1, 0)


@precision_of.symptom(
    "You return 0 although some flags are right. The only special case is TP + FP being 0. No "
    "false alarms, or only one class in an array, is not a problem for the formula."
)
def guard_too_wide(yours: float, _kind: str) -> bool:
    return _kind == "empty" and yours == 0


@precision_of.symptom(
    "You get it right when both classes occur in both arrays, and not here. Return 0 exactly when "
    "TP + FP is 0, and use the formula otherwise. `pos_label` is positive even if no row has it."
)
def wrong_special_case(_kind: str) -> bool:
    return _kind == "empty"


@precision_of.symptom(
    "You divide TP by a count, but not by the number of flagged rows. That is exactly TP + FP, "
    "with nothing added. Use an `if` to keep clear of 0 / 0."
)
def tp_over_another_count(yours: float, y_true: Array, y_pred: Array) -> bool:
    return yours != 1 and is_whole(np.sum(y_true + y_pred == 2) / yours)


@precision_of.symptom(
    "Your result is a count over the number of flagged rows, but that count is not TP. Count the "
    "rows that are both flagged and really positive.",
    fallback=True,
)
def another_count_on_top(yours: float, y_pred: Array) -> bool:
    return is_whole(yours * np.sum(y_pred == 1))


explain_helper_unfinished(precision_of, see=COUNTS)
