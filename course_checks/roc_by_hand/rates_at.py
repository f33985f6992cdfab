"""The false and true positive rates at one threshold."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.roc_by_hand.shared import (
    ARRAY_AS_CONDITION,
    cell_counts,
    ranked_rows,
    rates_of,
    rows,
)

rates_at = Exercise(
    "rates_at",
    section="One threshold, one point",
    returns=shapes.several(fpr=shapes.number, tpr=shapes.number),
    by_hand=["sklearn.metrics"],
    form="the two numbers `fpr, tpr`",
    hints=[
        "First decide which rows are flagged. Then ask about each true class separately.",
        "Comparing `scores` with `threshold` gives an array of True and False, and `y_true == 0` "
        "picks out the negatives. What share of those rows is flagged?",
    ],
)


@rates_at.cases("A threshold between scores")
def between_scores(rng: Rng) -> Cases:
    scores = [0.1, 0.2, 0.3, 0.7, 0.15, 0.4, 0.6, 0.65, 0.8, 0.9]
    yield rows([0, 0, 0, 0, 1, 1, 1, 1, 1, 1], scores) | dict(threshold=0.5)
    # TN, FP, FN and TP. No two of their sums agree, so a wrong denominator always shows.
    drawn = [rng.choice([2, 3, 7, 13, 23], 4, replace=False) for _ in range(3)]
    for sizes in np.array([[2, 3, 1, 7], *drawn]):
        y_true, flagged = np.divmod(rng.permutation(np.repeat(np.arange(4), sizes)), 2)
        cut = rng.choice([20, 30, 40, 60, 70, 80])
        hundredths = cut + (2 * flagged - 1) * rng.choice(np.arange(1, 20, 2), len(y_true))
        yield dict(y_true=y_true, scores=hundredths / 100, threshold=cut.item() / 100)


@rates_at.cases("A threshold on a score, or beyond them all")
def on_a_score(rng: Rng) -> Cases:
    yield rows([0, 0, 1], [0.2, 0.5, 0.5]) | dict(threshold=0.5)
    for n, positives in (12, 5), (25, 8):
        case = ranked_rows(rng, n, positives, levels=4)
        yield case | dict(threshold=np.unique(case["scores"])[2].item())
    for threshold in 0.0, 1.0:
        yield ranked_rows(rng, 7, 3) | dict(threshold=threshold)
    yield rows([0, 0, 1, 1], [-3.0, -1.5, -2.0, 4.0]) | dict(threshold=-1.5)


@rates_at.mistake(
    "A score that equals the threshold is left unflagged. The rule is at or above, so compare "
    "with `>=`. It matters because a curve takes its thresholds from the scores themselves."
)
def strictly_above(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    return rates_of(y_true, scores > threshold)


@rates_at.mistake("You always cut at 0.5. Use `threshold`: moving it is what moves the point.")
def always_half(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    return rates_of(y_true, scores >= 0.5)


@rates_at.mistake(
    "You index with the labels themselves, and NumPy reads 0 and 1 as row positions. To pick out "
    "a class, compare first: `y_true == 1` or `y_true == 0`."
)
def labels_as_positions(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    return np.mean(scores[~y_true] >= threshold), np.mean(scores[y_true] >= threshold)


@rates_at.mistake(
    "You average the scores of each class. A rate is the share of a class that is flagged, so "
    "compare with `threshold` first, and average the True and False."
)
def mean_scores(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    return scores[y_true == 0].mean(), scores[y_true == 1].mean()


@rates_at.mistake(
    "Division comes before addition, so `fp / fp + tn` is 1 + TN. Put each denominator in brackets."
)
def no_brackets(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    tn, _, fn, _ = cell_counts(y_true, scores >= threshold)
    return 1 + tn, 1 + fn


@rates_at.mistake(
    "You divide the flagged rows of a class by its unflagged rows, which gives odds. A rate "
    "divides by the whole class: FP + TN, or TP + FN."
)
def odds_for_rates(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    tn, fp, fn, tp = cell_counts(y_true, scores >= threshold)
    return fp / tn, tp / fn


@rates_at.symptom(
    "You get it right when the threshold lies between two scores, and not here. It can be any "
    "number, 0 included, and needs no special case: flag the rows where `scores >= threshold`."
)
def special_threshold(scores: Array, threshold: float) -> bool:
    return threshold in scores or not scores.min() < threshold < scores.max()


@rates_at.symptom(
    "You flag the low scores, or count the rows that are not flagged. A high score means "
    "positive, and both rates are shares of a class that are flagged."
)
def flags_low_scores(yours: Any, expected: Any) -> bool:
    return same(yours, 1 - np.array(expected))


def either_is(fpr: float, tpr: float, yours: Any, expected: Any) -> bool:
    """Whether one of your two rates is wrong in this way, whatever the other is."""
    return any(same(a, b) and not same(a, c) for a, b, c in zip(yours, (fpr, tpr), expected))


@rates_at.symptom(
    "Your first number is the specificity, the share of negatives that you leave alone. The false "
    "positive rate is the share that you flag."
)
def specificity_for_fpr(yours: Any, expected: Any) -> bool:
    return either_is(1 - expected.fpr, expected.tpr, yours, expected)


@rates_at.symptom(
    "Your second number is the share of positives that you miss. The true positive rate is the "
    "share that you flag."
)
def miss_rate_for_tpr(yours: Any, expected: Any) -> bool:
    return either_is(expected.fpr, 1 - expected.tpr, yours, expected)


@rates_at.symptom(
    "Your two rates always add up to 1, but neither follows from the other. FPR is a share of the "
    "negatives and TPR a share of the positives, so count each in its own class."
)
def rates_add_to_one(yours: Any, expected: Any) -> bool:
    return same(sum(yours), 1) and any(map(same, yours, expected))


@rates_at.symptom(
    "You return a count, FP or TP, where a rate belongs. Divide each by the size of its true class."
)
def counts_for_rates(yours: Any, expected: Any, y_true: Array) -> bool:
    fp, tp = expected * np.bincount(y_true)
    return either_is(fp, tp, yours, expected)


@rates_at.symptom(
    "You divide by the number of all rows. Each rate is a share of one true class, which is what "
    "keeps it from depending on how common that class is."
)
def share_of_all_rows(yours: Any, expected: Any, y_true: Array) -> bool:
    fp, tp = expected * np.bincount(y_true)
    return either_is(fp / len(y_true), tp / len(y_true), yours, expected)


@rates_at.symptom(
    "A denominator counts predictions, as precision does. ROC rates divide by the true classes: "
    "FP by all the negatives, FP + TN, and TP by all the positives, TP + FN."
)
def share_of_predictions(yours: Any, expected: Any, y_true: Array) -> bool:
    fp, tp = expected * np.bincount(y_true)
    fn, unflagged = y_true.sum() - tp, len(y_true) - fp - tp
    fprs = fp / (fp + tp), fp / unflagged, fn / unflagged
    return any(either_is(fpr, tp / (fp + tp), yours, expected) for fpr in fprs)


@rates_at.symptom(
    "A count is divided by the size of the other class. False positives come from the negatives, "
    "and true positives from the positives."
)
def share_of_other_class(yours: Any, expected: Any, y_true: Array) -> bool:
    negatives, positives = np.bincount(y_true)
    ratio = negatives / positives
    return either_is(expected.fpr * ratio, expected.tpr / ratio, yours, expected)


@rates_at.symptom(
    "A denominator is 1 too large. Both classes are always there, so divide by exactly FP + TN and "
    "TP + FN."
)
def one_added(yours: Any, expected: Any, y_true: Array) -> bool:
    fpr, tpr = expected * np.bincount(y_true) / (np.bincount(y_true) + 1)
    return either_is(fpr, tpr, yours, expected)


@rates_at.symptom(
    "Your `tpr` is right, and your `fpr` is not. It is FP / (FP + TN): of the rows whose label is "
    "0, the share that are flagged."
)
def fpr_differs(yours: Any, expected: Any) -> bool:
    return same(yours.tpr, expected.tpr) and not same(yours.fpr, expected.fpr, 1e-3)


@rates_at.symptom(
    "Your `fpr` is right, and your `tpr` is not. It is TP / (TP + FN): of the rows whose label is "
    "1, the share that are flagged."
)
def tpr_differs(yours: Any, expected: Any) -> bool:
    return same(yours.fpr, expected.fpr) and not same(yours.tpr, expected.tpr, 1e-3)


@rates_at.symptom(
    "Both rates are always 0. Check that you divide with `/`, since `//` and `int` round a share "
    "down, and that the counts on top are not always 0."
)
def always_zero(yours: Any, expected: Any) -> bool:
    return not any(yours) and all(0 < rate < 1 for rate in expected)


rates_at.error_with(
    "truth value of a",
    id="array_as_condition",
    message=ARRAY_AS_CONDITION,
)
