"""The share of the negative rows that are cleared."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, shapes
from course_checks.metrics.shared import (
    COUNTS,
    IGNORES_POS_LABEL,
    RATES,
    WHICH,
    add_label_cases,
    cells_of,
    explain_helper_unfinished,
    explain_label_slips,
    explain_no_share,
    is_whole,
    with_empty_cells,
)

specificity_of = Exercise(
    "specificity_of",
    section=RATES,
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    form="the specificity, as one number from 0 to 1",
    hints=[
        "Only the rows that are really negative matter. What share of them did the model clear?",
        "Two of the four results of `confusion_counts` are enough. Pass `pos_label` on to it.",
    ],
)

add_label_cases(specificity_of)


@specificity_of.cases("A class that is missing")
def missing_class_but_a_negative(rng: Rng) -> Cases:
    yield from with_empty_cells(rng, (1, 0, 0, 0), (1, 1, 0, 0), (1, 0, 1, 0), (0, 1, 0, 1))


explain_label_slips(specificity_of)


@specificity_of.mistake(IGNORES_POS_LABEL, see=WHICH)
def always_specificity_of_one(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_pred[y_true != 1] != 1)


@specificity_of.mistake(
    "This is the sensitivity, TP / (TP + FN). `pos_label` names the positive class, and "
    "specificity is about the other one: the share of the negatives that are cleared."
)
def sensitivity_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tp / (tp + fn)


@specificity_of.mistake(
    "This is the false positive rate, the share of the negatives that are flagged. Specificity is "
    "the share that are cleared, so TN goes on top."
)
def fpr_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return fp / (tn + fp)


@specificity_of.mistake(
    "This is 1 minus the sensitivity, the share of the positives that are missed. Specificity is "
    "about the negatives, and cannot be worked out from the sensitivity."
)
def miss_rate_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return fn / (tp + fn)


@specificity_of.mistake(
    "You compute TN / (TN + FN), dividing by the rows that are predicted negative. Divide by those "
    "that really are negative, TN + FP. Check whether FP and FN, or the two arrays, are swapped."
)
def share_of_cleared(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tn / (tn + fn)


@specificity_of.mistake(
    "You compute TP / (TP + FP), the precision, where TN belongs. If you unpack the four counts, "
    "their order is `tn, fp, fn, tp`, not the textbook's.",
    see=COUNTS,
)
def precision_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tp / (tp + fp)


@specificity_of.mistake(
    "You divide TN by the number of all rows, so even a perfect model would not score 1. Divide by "
    "the number of negatives, TN + FP."
)
def tn_over_all_rows(*given: Any) -> float:
    cells = cells_of(*given)
    return cells.tn / sum(cells)


@specificity_of.mistake(
    "Your numerator counts every cleared row, the missed positives included. TN counts only the "
    "rows that are both cleared and really negative."
)
def all_cleared_on_top(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return (tn + fn) / (tn + fp)


@specificity_of.mistake("This is the count TN. Divide it by the number of negatives, TN + FP.")
def tn_alone(*given: Any) -> float:
    return cells_of(*given).tn


@specificity_of.mistake(
    "Division comes before addition, so `tn / tn + fp` is 1 + FP. Put the denominator in brackets."
)
def no_brackets(*given: Any) -> float:
    return 1 + cells_of(*given).fp


@specificity_of.mistake(
    "This is the accuracy, which mixes both classes. Specificity looks only at the rows that are "
    "really negative."
)
def accuracy_instead(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_true == y_pred)


@specificity_of.mistake(
    "You divide TN by FP alone, which gives odds and not a share. The negatives are TN + FP."
)
def tn_over_fp(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return tn / fp


@specificity_of.mistake(
    "You take 1 minus FP over all the rows. The false positive rate is a share of the negatives "
    "alone, so divide by TN + FP."
)
def fp_over_all_rows(*given: Any) -> float:
    cells = cells_of(*given)
    return 1 - cells.fp / sum(cells)


@specificity_of.mistake(
    "You divide FP by the number of all rows. Specificity has TN on top, and the number of "
    "negatives, TN + FP, below."
)
def fp_share_of_all_rows(*given: Any) -> float:
    return 1 - fp_over_all_rows(*given)


@specificity_of.mistake(
    "This is the share of all the rows that are cleared. Specificity looks only at the rows that "
    "are really negative."
)
def share_cleared(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_pred != pos_label)


@specificity_of.mistake(
    "This is the balanced accuracy, the mean of sensitivity and specificity. Return the "
    "specificity alone."
)
def balanced_instead(*given: Any) -> float:
    tn, fp, fn, tp = cells_of(*given)
    return (tp / (tp + fn) + tn / (tn + fp)) / 2


@specificity_of.symptom(
    "You get it right when both classes occur in both arrays, and not here. With at least one "
    "negative, TN / (TN + FP) needs no special case: it is 1 if no negative is flagged and 0 if "
    "all are. `pos_label` is positive even if no row has it."
)
def special_case_not_needed(_kind: str) -> bool:
    return _kind == "empty"


explain_no_share(specificity_of)


@specificity_of.symptom(
    "You divide TN by a count, but not by the number of negatives. That is TN + FP: the rows that "
    "are really negative, whatever was predicted for them."
)
def tn_over_another_count(yours: float, y_true: Array, y_pred: Array) -> bool:
    return yours != 1 and is_whole(np.sum(y_true + y_pred == 0) / yours)


@specificity_of.symptom(
    "Your result is a count over the number of negatives, but that count is not TN. Count the "
    "rows that are both really negative and cleared.",
    fallback=True,
)
def another_count_on_top(yours: float, y_true: Array) -> bool:
    return is_whole(yours * np.sum(y_true == 0))


explain_helper_unfinished(specificity_of, see=COUNTS)
