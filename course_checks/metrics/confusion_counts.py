"""The four cells of a confusion matrix."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.metrics.shared import (
    COUNTS,
    IGNORES_POS_LABEL,
    WHICH,
    Cells,
    add_label_cases,
    cells_of,
    explain_label_slips,
    with_empty_cells,
)

confusion_counts = Exercise(
    "confusion_counts",
    section=COUNTS,
    returns=shapes.several(tn=shapes.number, fp=shapes.number, fn=shapes.number, tp=shapes.number),
    by_hand=["sklearn.metrics"],
    picture="confusion",
    form="the four counts `tn, fp, fn, tp`",
    hints=[
        "Ask two questions of each row: is it really positive, and was it flagged? Each count is "
        "one combination of the answers.",
        "`y_true == pos_label` answers the first question for all rows at once, whatever the "
        "labels are. Do the same for `y_pred`.",
        "On arrays of True and False, `&` means and, `~` means not, and `np.sum` counts the True.",
    ],
)

add_label_cases(confusion_counts)


@confusion_counts.cases("A class that is missing")
def missing_class(rng: Rng) -> Cases:
    yield from with_empty_cells(
        rng, (1, 0, 0, 0), (0, 0, 0, 1), (1, 1, 0, 0), (0, 0, 1, 1), (1, 0, 1, 0), (0, 1, 0, 1)
    )


explain_label_slips(confusion_counts)


@confusion_counts.mistake(IGNORES_POS_LABEL, see=WHICH)
def ignores_pos_label(y_true: Array, y_pred: Array, pos_label: Any = 1) -> Cells:
    return cells_of(y_true, y_pred)


@confusion_counts.mistake(
    "TP and TN have changed places, which gives the order of many textbooks. scikit-learn puts the "
    "negatives first, and so does this task: `tn, fp, fn, tp`."
)
def textbook_order(*given: Any) -> tuple[int, ...]:
    tn, fp, fn, tp = cells_of(*given)
    return tp, fp, fn, tn


@confusion_counts.mistake(
    "FP and FN have changed places, so misses are reported as false alarms. The second word is "
    "what the model said: a false positive is predicted positive and really negative. Check that, "
    "the roles of `y_true` and `y_pred`, and the order `tn, fp, fn, tp`."
)
def errors_swapped(y_true: Array, y_pred: Array, pos_label: Any = 1) -> Cells:
    return cells_of(y_pred, y_true, pos_label)


@confusion_counts.mistake(
    "Your counts come as `tp, fn, fp, tn`. Either you return them backwards, or you treat "
    "`pos_label` as the negative class. The order is `tn, fp, fn, tp`."
)
def positives_first(*given: Any) -> tuple[int, ...]:
    return cells_of(*given)[::-1]


@confusion_counts.mistake(
    "The counts are right, but you return a 2 by 2 table. Return four separate numbers, "
    "`tn, fp, fn, tp`: `ravel()` flattens a table in that order."
)
def as_table(*given: Any) -> Array:
    return np.reshape(cells_of(*given), (2, 2))


@confusion_counts.mistake(
    "Your table has rows and columns only for the labels that occur, as `crosstab` does. Return "
    "all four counts, with 0 for an empty cell."
)
def table_shrinks(*given: Any) -> Array:
    table = np.reshape(cells_of(*given), (2, 2))
    return table[table.any(axis=1)][:, table.any(axis=0)].ravel()


@confusion_counts.mistake(
    "Cells at the end are lost when they are empty, as happens with `np.bincount` unless it has "
    "`minlength=4`. Return all four counts, with 0 for an empty cell."
)
def last_cells_lost(*given: Any) -> Array:
    return np.trim_zeros(np.array(cells_of(*given)), "b")


@confusion_counts.mistake(
    "Only the first row is counted. If `return` is inside your loop, move it out."
)
def first_row_only(y_true: Array, y_pred: Array, pos_label: Any = 1) -> Cells:
    return cells_of(y_true[:1], y_pred[:1], pos_label)


@confusion_counts.mistake(
    "Only the last row is counted. Set the counts to 0 before the loop, and add to them inside it "
    "with `+=`."
)
def last_row_only(y_true: Array, y_pred: Array, pos_label: Any = 1) -> Cells:
    return cells_of(y_true[-1:], y_pred[-1:], pos_label)


@confusion_counts.symptom("These are shares, not whole numbers. Return the counts themselves.")
def shares_for_counts(yours: Any) -> bool:
    return not same(yours, np.round(yours))


@confusion_counts.symptom(
    "A count is negative. If you use `~` on the labels, it turns 0 into -1 and 1 into -2. Compare "
    "with `pos_label` first, so that it has True and False to flip. Check any subtraction too."
)
def negative_count(yours: Any) -> bool:
    return min(yours) < 0


@confusion_counts.symptom(
    "Each count is the number of all rows. `len` of an array of True and False counts both. Use "
    "`np.sum` to count the True."
)
def length_of_mask(yours: Any, y_true: Array) -> bool:
    return same(yours, [len(y_true)] * 4)


@confusion_counts.symptom(
    "You get it right when both classes occur in both arrays, and not here. Do not work out the "
    "labels from the data: `pos_label` is positive even if no row has it, and an empty cell is 0."
)
def labels_from_data(_kind: str) -> bool:
    return _kind == "empty"


@confusion_counts.symptom(
    "Your counts add up to more than the number of rows, so some rows are counted twice. Each cell "
    "needs two conditions, one on the truth and one on the prediction, joined by `&` or `and`."
)
def rows_counted_twice(yours: Any, y_true: Array) -> bool:
    return sum(yours) > len(y_true)


@confusion_counts.symptom(
    "Every count is 1, whatever the rows. `np.where(mask)` gives a tuple that holds one array, so "
    "its length is always 1. Sum the mask instead."
)
def length_of_a_tuple(yours: Any) -> bool:
    return tuple(yours) == (1, 1, 1, 1)


@confusion_counts.symptom(
    "Your counts add up to fewer than the number of rows, so some rows are never counted. Every "
    "row belongs in exactly one cell: check your four conditions, and the range of any loop."
)
def rows_not_counted(yours: Any, y_true: Array) -> bool:
    return sum(yours) < len(y_true)


@confusion_counts.symptom(
    "Your counts do not add up to the number of rows. Every row belongs in exactly one cell, so "
    "check each of your four conditions.",
    fallback=True,
)
def total_differs(yours: Any, y_true: Array) -> bool:
    return sum(yours) != len(y_true)
