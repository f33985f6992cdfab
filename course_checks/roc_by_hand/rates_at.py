"""The false and true positive rates at one threshold."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.roc_by_hand.shared import ranked_rows, rates_of, rows

rates_at = Exercise(
    "rates_at",
    section="One threshold, one point",
    returns=shapes.several(fpr=shapes.number, tpr=shapes.number),
    by_hand=["sklearn.metrics"],
    hints=[
        "First decide which rows are flagged. Then ask about each true class separately.",
        "Comparing `scores` with `threshold` gives an array of True and False, and `y_true == 0` "
        "picks out the negatives. What share of those rows is flagged?",
    ],
)


@rates_at.cases("A threshold between scores")
def between_scores(rng: Rng) -> Cases:
    yield rows([0, 0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.7, 0.4, 0.8, 0.9]) | dict(threshold=0.5)
    for n, positives in (11, 4), (20, 13), (31, 9), (45, 17):
        case = ranked_rows(rng, n, positives)
        yield case | dict(threshold=round(np.sort(case["scores"])[n // 3] + 0.0005, 4))


@rates_at.cases("A threshold on a score, or beyond them all")
def on_a_score(rng: Rng) -> Cases:
    yield rows([0, 0, 1], [0.2, 0.5, 0.5]) | dict(threshold=0.5)
    for n, positives in (12, 5), (25, 8):
        case = ranked_rows(rng, n, positives, levels=4)
        yield case | dict(threshold=np.unique(case["scores"])[2].item())
    for threshold in 0.0, 1.0:
        yield ranked_rows(rng, 7, 3) | dict(threshold=threshold)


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


@rates_at.symptom(
    "You flag the low scores, or count the rows that are not flagged. A high score means "
    "positive, and both rates are shares of a class that are flagged."
)
def flags_low_scores(yours: Any, expected: Any) -> bool:
    return same(yours, 1 - np.array(expected))


@rates_at.symptom(
    "Your first number is the specificity, the share of negatives that you leave alone. The false "
    "positive rate is the share that you flag."
)
def specificity_for_fpr(yours: Any, expected: Any) -> bool:
    return same(yours, (1 - expected.fpr, expected.tpr))


@rates_at.symptom(
    "Your second number is the share of positives that you miss. The true positive rate is the "
    "share that you flag."
)
def miss_rate_for_tpr(yours: Any, expected: Any) -> bool:
    return same(yours, (expected.fpr, 1 - expected.tpr))


@rates_at.symptom(
    "Your two rates always add up to 1, but neither follows from the other. FPR is a share of the "
    "negatives and TPR a share of the positives, so count each in its own class."
)
def rates_add_to_one(yours: Any, expected: Any) -> bool:
    return same(sum(yours), 1) and any(np.isclose(yours, expected))


@rates_at.symptom("These are the counts FP and TP. Divide each by the size of its true class.")
def counts_for_rates(yours: Any, expected: Any, y_true: Array) -> bool:
    return same(yours, expected * np.bincount(y_true))


@rates_at.symptom(
    "You divide by the number of all rows. Each rate is a share of one true class, which is what "
    "keeps it from depending on how common that class is."
)
def share_of_all_rows(yours: Any, expected: Any, y_true: Array) -> bool:
    return same(yours, expected * np.bincount(y_true) / len(y_true))


@rates_at.symptom(
    "A denominator counts predictions, as precision does. ROC rates divide by the true classes: "
    "FP by all the negatives, FP + TN, and TP by all the positives, TP + FN."
)
def share_of_predictions(yours: Any, expected: Any, y_true: Array) -> bool:
    fp, tp = flagged = expected * np.bincount(y_true)
    unflagged = len(y_true) - flagged.sum()
    fn = y_true.sum() - tp
    fprs = expected.fpr, fp / (fp + tp), fp / unflagged, fn / unflagged
    return any(same(yours, (fpr, tpr)) for fpr in fprs for tpr in (expected.tpr, tp / (fp + tp)))


@rates_at.symptom(
    "A count is divided by the size of the other class. False positives come from the negatives, "
    "and true positives from the positives."
)
def share_of_other_class(yours: Any, expected: Any, y_true: Array) -> bool:
    sizes = np.bincount(y_true)
    return all(np.isclose(yours, expected) | np.isclose(yours, expected * sizes / sizes[::-1]))
