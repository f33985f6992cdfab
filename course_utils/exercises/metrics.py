"""Chapter 5: Metrics."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.stats import binomtest
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import average_precision_score, check_scoring, roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes

COUNTS = "Four counts"
RATES = "Sensitivity and specificity"
WHICH = "Which class is positive?"
SCORES = "Judging the scores"
SCORERS = "Several metrics at once"


def some_sizes(rng: Rng) -> Array:
    """Sizes for the cells TN, FP, FN and TP. They are distinct primes, so no two ratios agree."""
    return rng.permutation([2, *rng.choice([3, 5, 7, 11, 13], 3, replace=False)])


def outcomes(rng: Rng, sizes: Any, negative: Any = 0, positive: Any = 1) -> dict[str, Any]:
    """Shuffled rows that fill the four cells."""
    cell = rng.permutation(np.repeat(np.arange(4), sizes))
    labels = np.array([negative, positive])
    return dict(y_true=labels[cell // 2], y_pred=labels[cell % 2], pos_label=positive)


def by_default(case: dict[str, Any]) -> dict[str, Any]:
    return dict(y_true=case["y_true"], y_pred=case["y_pred"], _kind="default")


# ---------------------------------------------------------------------------------------------
# Three exercises take the same inputs, so they share their cases and their slips with labels.
confusion_counts = Exercise(
    "confusion_counts",
    section=COUNTS,
    returns=shapes.several(tn=shapes.number, fp=shapes.number, fn=shapes.number, tp=shapes.number),
    by_hand=["sklearn.metrics"],
    picture="confusion",
    hints=[
        "Ask two questions of each row: is it really positive, and was it flagged? Each count is "
        "one combination of the answers.",
        "`y_true == pos_label` answers the first question for all rows at once, whatever the "
        "labels are. Do the same for `y_pred`.",
        "On arrays of True and False, `&` means and, `~` means not, and `np.sum` counts the True.",
    ],
)
specificity_of = Exercise(
    "specificity_of",
    section=RATES,
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    hints=[
        "Only the rows that are really negative matter. What share of them did the model clear?",
        "Two of the four results of `confusion_counts` are enough. Pass `pos_label` on to it.",
    ],
)
precision_of = Exercise(
    "precision_of",
    section="Precision",
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    hints=[
        "Only the flagged rows matter. What share of them are really positive?",
        "Get TP and FP from `confusion_counts`, passing `pos_label` on. Before you divide, use "
        "an `if` to deal with a denominator of 0.",
    ],
)


def for_all_three(kind: str, text: str, **options: Any) -> Callable[[Any], Any]:
    """The decorator `kind`, such as "cases" or "symptom", on each of the exercises above."""

    def register(function: Any) -> Any:
        for exercise in confusion_counts, specificity_of, precision_of:
            getattr(exercise, kind)(text, **options)(function)
        return function

    return register


@for_all_three("cases", "Labels 0 and 1")
def zeros_and_ones(rng: Rng) -> Cases:
    y_true, y_pred = np.array([[1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0, 0]])
    yield dict(y_true=y_true, y_pred=y_pred, pos_label=1, _kind="ordinary")
    # The same rows both ways, so that only a wrong default can fail the second call alone.
    for sizes in some_sizes(rng), some_sizes(rng), (7, 11, 3, 2):
        case = outcomes(rng, sizes)
        yield case | dict(_kind="ordinary")
        yield by_default(case)


@for_all_three("cases", "0 as the positive label")
def zero_is_positive(rng: Rng) -> Cases:
    for sizes in (4, 2, 1, 3), some_sizes(rng), some_sizes(rng):
        yield outcomes(rng, sizes, 1, 0) | dict(_kind="zero")


@for_all_three("cases", "Other labels")
def other_labels(rng: Rng) -> Cases:
    yield outcomes(rng, (1, 2, 1, 3), "ham", "spam") | dict(_kind="other")
    for labels in ("healthy", "cancer"), ("benign", "malignant"), (1, 2):
        yield outcomes(rng, some_sizes(rng), *labels) | dict(_kind="other")
    for negative in -1, 2:
        yield by_default(outcomes(rng, some_sizes(rng), negative)) | dict(_kind="other")


def with_empty_cells(rng: Rng, *patterns: tuple[int, int, int, int]) -> Cases:
    """Each pattern says which of TN, FP, FN and TP occur."""
    for pattern in patterns:
        yield outcomes(rng, 3 * np.array(pattern)) | dict(_kind="empty")
    for pattern in patterns:
        for labels in (1, 0), ("healthy", "cancer"):
            yield outcomes(rng, some_sizes(rng) * pattern, *labels) | dict(_kind="empty")


@confusion_counts.cases("A class that is missing")
def missing_class(rng: Rng) -> Cases:
    yield from with_empty_cells(
        rng, (1, 0, 0, 0), (0, 0, 0, 1), (1, 1, 0, 0), (0, 0, 1, 1), (1, 0, 1, 0), (0, 1, 0, 1)
    )


@specificity_of.cases("A class that is missing")
def missing_class_but_a_negative(rng: Rng) -> Cases:
    yield from with_empty_cells(rng, (1, 0, 0, 0), (1, 1, 0, 0), (1, 0, 1, 0), (0, 1, 0, 1))


@precision_of.cases("Nothing flagged, or a class that is missing")
def nothing_flagged(rng: Rng) -> Cases:
    yield from with_empty_cells(
        rng, (1, 0, 1, 0), (1, 0, 0, 0), (0, 0, 0, 1), (1, 1, 0, 0), (0, 0, 1, 1), (0, 1, 0, 1)
    )


class _Cells(NamedTuple):
    tn: int
    fp: int
    fn: int
    tp: int


def _cells(y_true: Array, y_pred: Array, pos_label: Any = 1) -> _Cells:
    return _Cells(*np.bincount(2 * (y_true == pos_label) + (y_pred == pos_label), minlength=4))


@for_all_three(
    "error",
    "The caller may leave `pos_label` out, and then it has to be 1. Keep `pos_label=1` in your "
    "`def` line.",
)
def no_default(error: str, _kind: str) -> bool:
    return _kind == "default" and "missing 1 required positional" in error


@for_all_three(
    "error",
    "Python's `and`, `or`, `not` and `if` need one True or False, and here they get a whole array. "
    "Combine arrays with `&` and `~`, and bracket each comparison: `(a == b) & (c == d)`.",
    see=COUNTS,
)
def array_as_condition(error: str) -> bool:
    return "truth value of a" in error


@for_all_three(
    "error",
    "Your code works on 0 and 1 but not on these labels, which are names and not amounts or "
    "positions. Start from `y_true == pos_label` and `y_pred == pos_label`. A negative is any row "
    "where that is False.",
    see=COUNTS,
)
def needs_zero_and_one(_kind: str) -> bool:
    return _kind == "other"


@for_all_three(
    "error",
    "Your code relies on a class, or a cell of the matrix, that does not occur in these rows. Do "
    "not look the labels up in the data. Compare with `pos_label`, and let a count be 0.",
    see=COUNTS,
)
def needs_both_classes(error: str, _kind: str) -> bool:
    absent = ("IndexError", "KeyError", "StopIteration", "ValueError", "UnboundLocalError")
    return _kind == "empty" and error.startswith(absent)


@for_all_three(
    "symptom",
    "You get it right when `pos_label=1` is passed, and not when it is left out. The default in "
    "your `def` line has to be 1.",
)
def wrong_default(_kind: str) -> bool:
    return _kind == "default"


@for_all_three(
    "symptom",
    "You get it right when 1 is positive, and not when 0 is. Somewhere a fixed 0 or 1 stands for a "
    "class. In both arrays, positive is `== pos_label` and negative is `!= pos_label`.",
    see=WHICH,
)
def half_uses_pos_label(_kind: str) -> bool:
    return _kind == "zero"


@for_all_three(
    "symptom",
    "You get it right for the labels 0 and 1, and not for others. The negative label need not be "
    "0 or `1 - pos_label`, and may sort first or last. A negative is any row that is not "
    "`pos_label`.",
    see=COUNTS,
)
def assumes_zero_and_one(_kind: str) -> bool:
    return _kind == "other"


IGNORES_POS_LABEL = (
    "You treat 1 as positive even when `pos_label` is 0, so the result describes the wrong class. "
    "Compare both arrays with `pos_label`, and pass it on to any function that you call."
)


# ---------------------------------------------------------------------------------------------
@confusion_counts.mistake(IGNORES_POS_LABEL, see=WHICH)
def ignores_pos_label(y_true: Array, y_pred: Array, pos_label: Any = 1) -> _Cells:
    return _cells(y_true, y_pred)


@confusion_counts.mistake(
    "TP and TN have changed places, which gives the order of many textbooks. scikit-learn puts the "
    "negatives first, and so does this task: `tn, fp, fn, tp`."
)
def textbook_order(*given: Any) -> tuple[int, ...]:
    tn, fp, fn, tp = _cells(*given)
    return tp, fp, fn, tn


@confusion_counts.mistake(
    "FP and FN have changed places, so misses are reported as false alarms. The second word is "
    "what the model said: a false positive is predicted positive and really negative. Check that, "
    "the roles of `y_true` and `y_pred`, and the order `tn, fp, fn, tp`."
)
def errors_swapped(y_true: Array, y_pred: Array, pos_label: Any = 1) -> _Cells:
    return _cells(y_pred, y_true, pos_label)


@confusion_counts.mistake(
    "Your counts come as `tp, fn, fp, tn`. Either you return them backwards, or you treat "
    "`pos_label` as the negative class. The order is `tn, fp, fn, tp`."
)
def positives_first(*given: Any) -> tuple[int, ...]:
    return _cells(*given)[::-1]


@confusion_counts.mistake(
    "The counts are right, but you return a 2 by 2 table. Return four separate numbers, "
    "`tn, fp, fn, tp`: `ravel()` flattens a table in that order."
)
def as_table(*given: Any) -> Array:
    return np.reshape(_cells(*given), (2, 2))


@confusion_counts.mistake(
    "Your table has rows and columns only for the labels that occur, as `crosstab` does. Return "
    "all four counts, with 0 for an empty cell."
)
def table_shrinks(*given: Any) -> Array:
    table = np.reshape(_cells(*given), (2, 2))
    return table[table.any(axis=1)][:, table.any(axis=0)].ravel()


@confusion_counts.mistake(
    "Only the first row is counted. If `return` is inside your loop, move it out."
)
def first_row_only(y_true: Array, y_pred: Array, pos_label: Any = 1) -> _Cells:
    return _cells(y_true[:1], y_pred[:1], pos_label)


@confusion_counts.mistake(
    "Only the last row is counted. Set the counts to 0 before the loop, and add to them inside it "
    "with `+=`."
)
def last_row_only(y_true: Array, y_pred: Array, pos_label: Any = 1) -> _Cells:
    return _cells(y_true[-1:], y_pred[-1:], pos_label)


@confusion_counts.symptom("These are shares of all the rows. Return the counts themselves.")
def shares_for_counts(yours: Any, expected: Any) -> bool:
    return same(yours, np.array(expected) / sum(expected))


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


# ---------------------------------------------------------------------------------------------
@specificity_of.mistake(IGNORES_POS_LABEL, see=WHICH)
def always_specificity_of_one(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_pred[y_true != 1] != 1)


@specificity_of.mistake(
    "This is the sensitivity, TP / (TP + FN). `pos_label` names the positive class, and "
    "specificity is about the other one: the share of the negatives that are cleared."
)
def sensitivity_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tp / (tp + fn)


@specificity_of.mistake(
    "This is the false positive rate, the share of the negatives that are flagged. Specificity is "
    "the share that are cleared, so TN goes on top."
)
def fpr_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return fp / (tn + fp)


@specificity_of.mistake(
    "This is 1 minus the sensitivity, the share of the positives that are missed. Specificity is "
    "about the negatives, and cannot be worked out from the sensitivity."
)
def miss_rate_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return fn / (tp + fn)


@specificity_of.mistake(
    "You compute TN / (TN + FN), dividing by the rows that are predicted negative. Divide by those "
    "that really are negative, TN + FP. Check whether FP and FN, or the two arrays, are swapped."
)
def share_of_cleared(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tn / (tn + fn)


@specificity_of.mistake(
    "You compute TP / (TP + FP), the precision, where TN belongs. If you unpack the four counts, "
    "their order is `tn, fp, fn, tp`, not the textbook's.",
    see=COUNTS,
)
def precision_for_specificity(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tp / (tp + fp)


@specificity_of.mistake(
    "You divide TN by the number of all rows, so even a perfect model would not score 1. Divide by "
    "the number of negatives, TN + FP."
)
def tn_over_all_rows(*given: Any) -> float:
    cells = _cells(*given)
    return cells.tn / sum(cells)


@specificity_of.mistake(
    "Your numerator counts every cleared row, the missed positives included. TN counts only the "
    "rows that are both cleared and really negative."
)
def all_cleared_on_top(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return (tn + fn) / (tn + fp)


@specificity_of.mistake("This is the count TN. Divide it by the number of negatives, TN + FP.")
def tn_alone(*given: Any) -> float:
    return _cells(*given).tn


@specificity_of.mistake(
    "Division comes before addition, so `tn / tn + fp` is 1 + FP. Put the denominator in brackets."
)
@precision_of.mistake(
    "Division comes before addition, so `tp / tp + fp` is 1 + FP. Put the denominator in brackets."
)
def no_brackets(*given: Any) -> float:
    return 1 + _cells(*given).fp


@specificity_of.mistake(
    "This is the accuracy, which mixes both classes. Specificity looks only at the rows that are "
    "really negative."
)
@precision_of.mistake(
    "This is the accuracy, which counts every right prediction. Precision looks only at the "
    "flagged rows."
)
def accuracy_instead(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_true == y_pred)


@specificity_of.mistake(
    "You divide TN by FP alone, which gives odds and not a share. The negatives are TN + FP."
)
def tn_over_fp(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tn / fp


@specificity_of.symptom(
    "You get it right when both classes occur in both arrays, and not here. With at least one "
    "negative, TN / (TN + FP) needs no special case: it is 1 if no negative is flagged and 0 if "
    "all are. `pos_label` is positive even if no row has it."
)
def special_case_not_needed(_kind: str) -> bool:
    return _kind == "empty"


ALWAYS_ZERO = (
    "Your result is 0 for every ordinary case. Check that you divide with `/`, "
    "since `//` and `int` round a share down, and that the count on top is not always 0."
)


@specificity_of.symptom(ALWAYS_ZERO)
@precision_of.symptom(ALWAYS_ZERO)
def always_zero(yours: float, _kind: str) -> bool:
    return yours == 0 and _kind in ("ordinary", "default")


@specificity_of.symptom(
    "You divide TN by a count, but not by the number of negatives. That is TN + FP: the rows that "
    "are really negative, whatever was predicted for them."
)
def tn_over_another_count(yours: float, y_true: Array, y_pred: Array) -> bool:
    return yours != 1 and is_whole(np.sum(y_true + y_pred == 0) / yours)


def is_whole(value: float) -> bool:
    return value > 1 and same(value, round(value), 1e-9)


# ---------------------------------------------------------------------------------------------
@precision_of.mistake(IGNORES_POS_LABEL, see=WHICH)
def always_precision_of_one(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    return np.mean(y_true[y_pred == 1] == 1)


@precision_of.mistake(
    "This is the recall, TP / (TP + FN). Precision divides by the rows that are flagged, TP + FP. "
    "Check whether FP and FN, or the two arrays, are swapped."
)
def recall_for_precision(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tp / (tp + fn)


@precision_of.mistake(
    "You compute TN / (TN + FP), the specificity, where TP belongs. If you unpack the four counts, "
    "their order is `tn, fp, fn, tp`, not the textbook's.",
    see=COUNTS,
)
def specificity_for_precision(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tn / (tn + fp)


@precision_of.mistake(
    "This is TN / (TN + FN), the precision of the negative class. Look at the rows that are "
    "predicted to be `pos_label`."
)
def precision_of_negatives(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tn / (tn + fn)


@precision_of.mistake(
    "This is the share of the flags that are false alarms. Precision is the share that are right, "
    "so TP goes on top."
)
def share_of_false_alarms(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return fp / (tp + fp)


@precision_of.mistake(
    "You divide TP by the number of all rows, so even a perfect model would not score 1. Divide by "
    "the number of flagged rows, TP + FP."
)
def tp_over_all_rows(*given: Any) -> float:
    cells = _cells(*given)
    return cells.tp / sum(cells)


@precision_of.mistake(
    "Your numerator counts every right prediction, the true negatives included. TP counts only the "
    "rows that are both flagged and really positive."
)
def all_right_on_top(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return (tn + tp) / (tp + fp)


@precision_of.mistake(
    "Your numerator counts every positive, the missed ones included. TP counts only the rows that "
    "are both flagged and really positive."
)
def all_positives_on_top(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return (fn + tp) / (tp + fp)


@precision_of.mistake("This is the count TP. Divide it by the number of flagged rows, TP + FP.")
def tp_alone(*given: Any) -> float:
    return _cells(*given).tp


@precision_of.mistake(
    "You divide TP by FP alone, which gives odds and not a share. The flagged rows are TP + FP."
)
def tp_over_fp(*given: Any) -> float:
    tn, fp, fn, tp = _cells(*given)
    return tp / fp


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


# ---------------------------------------------------------------------------------------------
q_rare_fraud = Question(
    "q_rare_fraud",
    section="When positives are rare",
    explanations=dict(
        a="The model is the same, but one of the three divides by a total that holds rows of both "
        "classes. What happens to that total when the mix changes?",
        b="Sensitivity is a share of the fraud alone. There is less of it, and the model still "
        "finds 95% of what there is.",
        c="There are more false alarms because there are more honest payments. As a share of "
        "those payments they are still 5%.",
        d="In 100,000 payments it flags 95 of the 100 frauds and about 5,000 honest ones, a "
        "precision of about 0.02. The other two each stay within one true class.",
    ),
)

q_mail_filter_metric = Question(
    "q_mail_filter_metric",
    section="Two numbers in one",
    explanations=dict(
        a="Real messages are the negatives, and specificity is the share of them that are left "
        "alone. Keep the sensitivity beside it, or a filter that does nothing will win.",
        b="Spam is the positive class, so this is the share of spam that is caught. A filter that "
        "deleted everything would score 1.",
        c="This gives the two classes equal weight, so catching more spam can make up for "
        "deleting real mail. The owner would not accept that trade.",
        d="F1 takes no account of the true negatives, and those are the real messages that get "
        "through.",
    ),
)


# ---------------------------------------------------------------------------------------------
class NearbyRows(ClassifierMixin, BaseEstimator):
    """Favours the class whose training rows lie closer, so its scores show what it was fitted on.

    With a tiny `reach`, the nearest row alone decides.
    """

    def __init__(self, reach: float = 1e-9) -> None:
        self.reach = reach

    def fit(self, X: Any, y: Any) -> Self:
        self.rows_, self.labels_ = np.array(X, dtype=float), np.ravel(y)
        if len(self.rows_) != len(self.labels_):
            raise ValueError("X and y have inconsistent numbers of samples")
        self.classes_ = np.unique(self.labels_)
        return self

    def predict_proba(self, X: Any) -> Array:
        if not hasattr(self, "classes_"):
            raise NotFittedError("This model is not fitted yet.")
        gaps = np.asarray(X, dtype=float)[:, np.newaxis] - self.rows_
        pull = 1 / (self.reach + (gaps**2).sum(axis=2))
        votes = np.transpose([pull[:, self.labels_ == c].mean(axis=1) for c in self.classes_])
        return votes / votes.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> Array:
        choice = self.predict_proba(X).argmax(axis=1)
        return self.classes_[choice]


cv_auc = Exercise(
    "cv_auc",
    section=SCORES,
    returns=shapes.numbers,
    hints=[
        "The lesson got a recall for each fold in one line. What would you change?",
        'The scoring name is `"roc_auc"`. In a loop of your own, fit on the training rows and give '
        "`roc_auc_score` the validation labels, then column 1 of `predict_proba`.",
    ],
)


@cv_auc.cases("Folds from a splitter", points=2)
def folds_to_score(rng: Rng) -> Cases:
    X = np.array([[1.0], [4.0], [2.0], [6.0], [3.0], [7.0], [9.0], [5.5], [1.5], [8.5]])
    y = np.array([0, 0, 1, 1, 0, 1, 1, 0, 0, 0])
    yield dict(model=NearbyRows(reach=2), X=X, y=y, cv=KFold(2))
    for splitter, k in (StratifiedKFold, 3), (KFold, 2):
        y = rng.permutation(np.arange(72) < 29).astype(int)
        X = (rng.normal(size=(72, 2)) + 0.7 * y[:, np.newaxis]) * [1, 3]
        cv = splitter(k, shuffle=True, random_state=rng.randint(100, 1000))
        yield dict(model=NearbyRows(reach=2), X=X, y=y, cv=cv)
    # The two halves disagree, so the model does worse than guessing.
    X = np.array([[1.0], [2], [3], [7], [8], [9], [1.5], [2.5], [3.5], [6.5], [7.5], [9.5]])
    y = np.repeat([0, 1, 1, 0], 3)
    yield dict(model=NearbyRows(reach=2), X=X, y=y, cv=KFold(2))


def _area(model: Any, X: Array, y: Array) -> float:
    return roc_auc_score(y, model.predict_proba(X)[:, 1])


def _per_fold(*given: Any, score: Any = _area) -> list[float]:
    model, X, y, cv = given
    return [score(clone(model).fit(X[fit], y[fit]), X[val], y[val]) for fit, val in cv.split(X, y)]


def _pooled_scores(model: Any, X: Array, y: Array, cv: Any) -> Array:
    scores = np.zeros(len(y))
    for fit, val in cv.split(X, y):
        scores[val] = clone(model).fit(X[fit], y[fit]).predict_proba(X[val])[:, 1]
    return scores


@cv_auc.mistake(
    "These are AUCs of hard labels, which are only the balanced accuracy. `predict`, a threshold "
    "and a plain `make_scorer(roc_auc_score)` all throw the ranking away. The AUC needs the scores."
)
def auc_of_hard_labels(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: roc_auc_score(y, m.predict(X)))


@cv_auc.mistake(
    "You give `roc_auc_score` hard labels, and put them where the truth belongs. It takes the true "
    "labels first, and then the scores from `predict_proba`."
)
def hard_labels_first(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: roc_auc_score(m.predict(X), y))


@cv_auc.mistake(
    "These are accuracies, which is what `score` and `cross_val_score` give unless you ask for "
    "another metric. Name the one you want with `scoring`."
)
def accuracy_for_auc(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: np.mean(m.predict(X) == y))


@cv_auc.mistake("These are recalls, as in the lesson's cell. Ask `scoring` for the ROC AUC.")
def recall_for_auc(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: np.mean(m.predict(X)[y == 1]))


@cv_auc.mistake(
    "These are average precisions, which sum up a different curve, precision against recall. Ask "
    "for the area under the ROC curve."
)
def area_of_another_curve(*given: Any) -> list[float]:
    return _per_fold(
        *given, score=lambda m, X, y: average_precision_score(y, m.predict_proba(X)[:, 1])
    )


@cv_auc.mistake(
    "You score each row by its highest probability. That is the model's confidence in either "
    "class, so a sure negative ranks as high as a sure positive. Take column 1."
)
def confidence_for_score(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: roc_auc_score(y, m.predict_proba(X).max(1)))


@cv_auc.mistake(
    "The model is fitted on all the rows, so it has already seen every row that it is scored on. "
    "Fit inside the loop, on that fold's training rows alone."
)
def fitted_on_all_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X, y), X[val], y[val]) for _, val in cv.split(X, y)]


@cv_auc.mistake(
    "You score the rows that the model was fitted on, which measures its memory. Score each fold's "
    "validation rows."
)
def scores_training_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[fit], y[fit]), X[fit], y[fit]) for fit, _ in cv.split(X, y)]


@cv_auc.mistake(
    "You fit on the validation rows and then score those same rows. Fit on the training rows."
)
def fitted_on_validation_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[val], y[val]), X[val], y[val]) for _, val in cv.split(X, y)]


@cv_auc.mistake(
    "You score all the rows in every fold, the training rows among them. Score only that fold's "
    "validation rows."
)
def scores_all_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[fit], y[fit]), X, y) for fit, _ in cv.split(X, y)]


@cv_auc.mistake(
    "You fit on the validation rows and score the training rows. `split` yields the training "
    "positions first."
)
def roles_swapped(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[val], y[val]), X[fit], y[fit]) for fit, val in cv.split(X, y)]


@cv_auc.mistake(
    "You fit once, for the first fold. That model was trained on the validation rows of all the "
    "other folds. Fit again in every fold."
)
def fitted_once(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    first, _ = next(cv.split(X, y))
    return [_area(model.fit(X[first], y[first]), X[val], y[val]) for _, val in cv.split(X, y)]


@cv_auc.mistake(
    "You turn an AUC below 0.5 into 1 minus itself. The model really did rank that fold worse "
    "than guessing, and choosing the direction from the validation labels is a leak."
)
def low_areas_flipped(*given: Any) -> list[float]:
    return [max(area, 1 - area) for area in _per_fold(*given)]


@cv_auc.mistake(
    "You standardise all the rows before the folds, so the validation rows leak into training. "
    "Use the model and the data as they are given."
)
def scaled_before_folds(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(model, (X - X.mean(axis=0)) / X.std(axis=0), y, cv)


@cv_auc.mistake(
    "Each of your AUCs also includes the rows of the folds before it. Start every fold with no "
    "labels and no scores."
)
def folds_accumulate(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    scores, held = _pooled_scores(model, X, y, cv), [val for _, val in cv.split(X, y)]
    so_far = [np.concatenate(held[: fold + 1]) for fold in range(len(held))]
    return [roc_auc_score(y[rows], scores[rows]) for rows in so_far]


@cv_auc.mistake("You return the mean. Return the AUC of each fold, so that the spread is not lost.")
def mean_of_folds(*given: Any) -> float:
    return float(np.mean(_per_fold(*given)))


@cv_auc.mistake(
    "You pool the scores of all the folds into one AUC. That ranks scores from different fitted "
    "models against each other, and hides the spread. Compute one AUC in each fold."
)
def pooled_auc(model: Any, X: Array, y: Array, cv: Any) -> float:
    return roc_auc_score(y, _pooled_scores(model, X, y, cv))


@cv_auc.mistake(
    "You return the AUC of the last fold alone. Collect each fold's AUC in a list inside the loop."
)
def last_fold_only(*given: Any) -> float:
    return _per_fold(*given)[-1]


@cv_auc.mistake(
    "You make folds of your own from the number of splits, and lose the splitter's other settings, "
    "such as its shuffle. Use `cv` itself."
)
def own_folds(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(model, X, y, StratifiedKFold(cv.n_splits))


@cv_auc.mistake(
    "You standardise the columns, so these are the scores of a different model. Evaluate `model` "
    "as it is. A caller who wants scaling can pass a Pipeline."
)
def adds_a_scaler(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(make_pipeline(StandardScaler(), model), X, y, cv)


@cv_auc.mistake(
    "Your copy of the model has the default settings, not those of `model`. `clone` keeps them."
)
def settings_lost(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(type(model)(), X, y, cv)


@cv_auc.symptom(
    "Each value is 1 minus the AUC, so the rows are ranked backwards. Column 0 of `predict_proba` "
    "belongs to the negative class. Take column 1."
)
def negative_column(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@cv_auc.symptom(
    "Every value is `nan`, which is what cross-validation records when the scorer fails. `scoring` "
    "takes a name or a scorer, not a bare metric. Pass `error_score='raise'` to see the cause.",
    see=SCORERS,
)
def scorer_failed(yours: Array) -> bool:
    return len(yours) > 0 and np.isnan(yours).all()


@cv_auc.symptom(
    "You return one value, however many folds there are. Append an AUC inside the loop, and "
    "return after it has finished."
)
def one_value(yours: Array) -> bool:
    return len(yours) == 1


@cv_auc.symptom(
    "You do not return one value for each fold of `cv`. Use the splitter that you are given: "
    "without `cv=cv`, scikit-learn makes five folds of its own."
)
def wrong_fold_count(yours: Array, expected: Array) -> bool:
    return len(yours) != len(expected)


@cv_auc.symptom("The values are right, but not in the order of the folds. Do not reorder them.")
def folds_out_of_order(yours: Array, expected: Array) -> bool:
    return same(np.sort(yours), np.sort(expected))


@cv_auc.error(
    "`predict_proba` has a column for each class, and the AUC takes one score for each row. Pick "
    "the positive class with `[:, 1]`."
)
def both_columns(error: str) -> bool:
    return "should be a 1d array" in error


@cv_auc.error("`roc_auc_score` takes the true labels first and the scores second.")
def scores_first(error: str) -> bool:
    return "continuous format is not supported" in error


@cv_auc.error("A stratified splitter needs the labels as well: `cv.split(X, y)`.")
def split_without_labels(error: str) -> bool:
    return "split()" in error and "'y'" in error


@cv_auc.error("`X` and `y` are NumPy arrays here, so take rows with `X[positions]`.")
def arrays_are_not_frames(error: str) -> bool:
    return "'numpy.ndarray' object has no attribute" in error and "loc'" in error


# ---------------------------------------------------------------------------------------------
class GivenScores(ClassifierMixin, BaseEstimator):
    """Takes the only column of `X` as its probability of `positive`."""

    def __init__(self, positive: Any = 1) -> None:
        self.positive = positive

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_ = np.unique(y)
        return self

    def predict_proba(self, X: Any) -> Array:
        return np.where(self.classes_ == self.positive, X, 1 - np.asarray(X))

    def predict(self, X: Any) -> Array:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


screening_scoring = Exercise(
    "screening_scoring",
    section=SCORERS,
    returns=shapes.several(sensitivity=shapes.number, specificity=shapes.number, auc=shapes.number),
    hints=[
        "Ask three things of each entry. Is it the right metric? Which class does it take as "
        "positive? Does it get hard labels or scores?",
        "Sensitivity and specificity are the same metric for two different labels. The name "
        '`"recall"` cannot be told a label, but `make_scorer` can.',
    ],
)


@screening_scoring.probe()
def apply_scorers(
    answer: Any, pos_label: Any, neg_label: Any, y_true: Array, scores: Array
) -> Facts:
    scoring = answer(pos_label, neg_label)
    if not isinstance(scoring, dict):
        raise TypeError("the result is not a dict")
    X = scores[:, np.newaxis]
    model = GivenScores(pos_label).fit(X, y_true)
    scorers = [check_scoring(model, scoring[key]) for key in ("sensitivity", "specificity", "auc")]
    return dict(result=[scorer(model, X, y_true) for scorer in scorers])


def scored_rows(rng: Rng, sizes: Any, negative: Any, positive: Any) -> dict[str, Any]:
    """With exactly one even size, the AUC cannot equal the balanced accuracy."""
    rows = outcomes(rng, sizes, negative, positive)
    hundredths = rng.choice(np.arange(1, 50), sum(sizes), replace=False)
    scores = (hundredths + 50 * (rows["y_pred"] == positive)) / 100
    case = dict(pos_label=positive, neg_label=negative, y_true=rows["y_true"], scores=scores)
    return case | dict(_sizes=sizes)


@screening_scoring.cases("1 as the positive label")
def scorers_for_one(rng: Rng) -> Cases:
    yield scored_rows(rng, (5, 1, 2, 3), 0, 1)
    yield scored_rows(rng, some_sizes(rng), 0, 1)


@screening_scoring.cases("Other labels")
def scorers_for_others(rng: Rng) -> Cases:
    yield scored_rows(rng, (5, 1, 2, 3), 1, 0)
    yield scored_rows(rng, (7, 3, 2, 11), "healthy", "cancer")


@screening_scoring.symptom(
    "Your `specificity` is the precision of the negative class, the share of cleared rows that are "
    "negative. Specificity is the share of negatives that are cleared: the recall of that class.",
    see=RATES,
)
def precision_of_other_class(yours: Any, _sizes: Any) -> bool:
    tn, fp, fn, tp = _sizes
    return same(yours.specificity, tn / (tn + fn))


@screening_scoring.symptom(
    "Your `auc` is the balanced accuracy, which is what `roc_auc_score` gives for hard labels. "
    "`make_scorer` calls `predict` unless you tell it otherwise, and the AUC needs scores."
)
def auc_scorer_gets_labels(yours: Any, expected: Any) -> bool:
    return same(yours.auc, (expected.sensitivity + expected.specificity) / 2)


@screening_scoring.symptom(
    "Your `sensitivity` is the recall of the negative class here. It has to follow `pos_label`, "
    'and the name `"recall"` always takes 1 as positive.',
    see=WHICH,
)
def sensitivity_of_other_class(yours: Any, expected: Any) -> bool:
    return same(yours.sensitivity, expected.specificity)


@screening_scoring.symptom(
    "Your `specificity` is the recall of the positive class here. Give `recall_score` the label "
    "that arrives in `neg_label`.",
    see=RATES,
)
def specificity_of_other_class(yours: Any, expected: Any) -> bool:
    return same(yours.specificity, expected.sensitivity)


@screening_scoring.symptom(
    "A score is negative. `greater_is_better=False` flips the sign, and is meant for errors. For "
    "all three of these metrics, higher is better."
)
def sign_flipped(yours: Any) -> bool:
    return min(yours) < 0


@screening_scoring.symptom(
    "Your `auc` is 1 minus the AUC, so the scores belong to one class and the truth to the other. "
    "A scorer hands over the column of the label that sorts last, which is the one that "
    "`roc_auc_score` takes as positive, so neither needs converting."
)
def auc_backwards(yours: Any, expected: Any) -> bool:
    return same(yours.auc, 1 - expected.auc) and not same(yours.auc, expected.auc)


@screening_scoring.symptom(
    "Your `sensitivity` measures something else. It should be the share of the positives that are "
    "found, which is `recall_score` for `pos_label` alone.",
    see=RATES,
)
def not_sensitivity(yours: Any, expected: Any) -> bool:
    return not same(yours.sensitivity, expected.sensitivity)


@screening_scoring.symptom(
    "Your `specificity` measures something else. It should be the share of the negatives that are "
    "cleared, which is `recall_score` for `neg_label` alone.",
    see=RATES,
)
def not_specificity(yours: Any, expected: Any) -> bool:
    return not same(yours.specificity, expected.specificity)


@screening_scoring.error(
    "A scorer looks for a label that these rows do not have. Either you wrote a fixed label, or "
    'you rely on a default: `"recall"` and `recall_score` take 1 as positive. Give `make_scorer` '
    "the label that arrives in `pos_label` or `neg_label`.",
    see=WHICH,
)
def fixed_label(error: str) -> bool:
    return "is not a valid label" in error


@screening_scoring.error(
    'Return a dict with the keys `"sensitivity"`, `"specificity"` and `"auc"`.'
)
def not_the_three_keys(error: str) -> bool:
    return error.startswith("KeyError") or "is not a dict" in error


@screening_scoring.error(
    "`make_scorer` hands any argument that it does not know on to the metric, which rejects this "
    "one. `roc_auc_score` takes no `pos_label`, and the way to ask for scores is `response_method`."
)
def unknown_argument(error: str) -> bool:
    return "unexpected keyword argument" in error


BARE_METRIC = (
    "A metric compares two arrays, but `scoring` needs something that can question "
    "a model. Use a scoring name, or wrap the metric in `make_scorer`."
)


@cv_auc.error(BARE_METRIC, see=SCORERS)
@screening_scoring.error(BARE_METRIC)
def metric_for_scorer(error: str) -> bool:
    own_metric = "takes 2 positional arguments but 3" in error and "predict" not in error
    return own_metric or "looks like it is a metric function" in error


@cv_auc.error('scikit-learn does not know that scoring name. The ROC AUC is `"roc_auc"`.')
@screening_scoring.error(
    'scikit-learn does not know one of your scoring names. It has `"roc_auc"`, but no name for '
    "sensitivity or specificity with a label of your choice. Build those with `make_scorer`."
)
def unknown_name(error: str) -> bool:
    return "'scoring' parameter" in error


NO_DECISION_FUNCTION = (
    "Not every classifier has `decision_function`. The task promises "
    "`predict_proba`, so take the scores from that."
)


@cv_auc.error(NO_DECISION_FUNCTION)
@screening_scoring.error(NO_DECISION_FUNCTION)
def no_decision_function(error: str) -> bool:
    return error.startswith("AttributeError") and "decision_function" in error


# ---------------------------------------------------------------------------------------------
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


def _tested(model: Any, X_train: Array, X_test: Array, y_train: Array, y_test: Array) -> _Cells:
    return _cells(y_test, model.fit(X_train, y_train).predict(X_test))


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


@final_sensitivity.error(TWO_COUNTS)
def not_two_counts(error: str) -> bool:
    return "must be an integer" in error or "must not be greater than" in error


@final_sensitivity.error(
    "Every test row here is positive and is found, so a table of the labels that occur has one "
    "cell. Give `confusion_matrix` `labels=[0, 1]`, or count TP and FN yourself.",
    see=COUNTS,
)
def one_cell_matrix(error: str, y_test: Array) -> bool:
    return all(y_test) and ("not enough values to unpack" in error or "out of bounds" in error)


def interval_is_nan(yours: Any) -> bool:
    return np.isnan(yours.low)


# Newer SciPy gives nan where older SciPy raises. It is one slip, so it has one id.
interval_is_nan.__name__ = not_two_counts.__name__
final_sensitivity.symptom(TWO_COUNTS)(interval_is_nan)


@cv_auc.error("The model arrives unfitted. In each fold, fit it on the training rows first.")
@final_sensitivity.error("The model arrives unfitted. Fit it on the training rows first.")
def never_fitted(error: str) -> bool:
    return error.startswith("NotFittedError")


MISMATCHED = (
    "Two arrays that should describe the same rows have different lengths. Pair the "
    "training rows with their own labels, and the held-out rows with theirs."
)


@cv_auc.error(MISMATCHED)
@final_sensitivity.error(MISMATCHED)
def rows_and_labels_differ(error: str) -> bool:
    return "inconsistent numbers of samples" in error


NOTHING_TO_UNPACK = (
    "A function that you call returns `None`. If it is `confusion_counts`, finish that exercise "
    "and run its cell first."
)


@specificity_of.error(NOTHING_TO_UNPACK, see=COUNTS)
@precision_of.error(NOTHING_TO_UNPACK, see=COUNTS)
@final_sensitivity.error(NOTHING_TO_UNPACK, see=COUNTS)
def helper_unfinished(error: str) -> bool:
    return "cannot unpack non-iterable NoneType" in error
