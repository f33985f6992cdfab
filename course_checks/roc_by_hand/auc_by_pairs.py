"""The AUC as the share of pairs that are ranked rightly."""

import numpy as np
from sklearn.metrics import roc_auc_score

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.roc_by_hand.shared import ARRAY_AS_CONDITION, ranked_rows, rows

auc_by_pairs = Exercise(
    "auc_by_pairs",
    section="What the area means",
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    form="the share of the pairs, as one number",
    hints=[
        "Separate the scores of the positives from those of the negatives. How many pairs are "
        "there?",
        "Compare every positive with every negative, with two loops or by broadcasting. Add 1 "
        "for a win and 0.5 for a tie, then divide by the number of pairs.",
    ],
)


@auc_by_pairs.cases("Distinct scores", points=0.5)
def distinct_pairs(rng: Rng) -> Cases:
    yield rows([1, 0, 1, 0, 0], [0.9, 0.6, 0.4, 0.3, 0.1])
    yield rows([0, 1, 1, 0], [2.5, -1.0, 1.5, 0.5])
    for n, positives in (9, 4), (16, 11), (33, 8):
        yield ranked_rows(rng, n, positives)


@auc_by_pairs.cases("Tied scores")
def tied_pairs(rng: Rng) -> Cases:
    yield rows([1, 0], [0.5, 0.5])
    yield rows([1, 0, 0, 1], [0.7, 0.7, 0.2, 0.9])
    for n, positives, levels in (12, 5, 3), (35, 22, 6):
        yield ranked_rows(rng, n, positives, levels)


@auc_by_pairs.cases("Scores that are close, but not tied", points=0.5)
def close_pairs(rng: Rng) -> Cases:
    yield rows([1, 0], [0.500000001, 0.5])
    case = ranked_rows(rng, 14, 5)
    yield case | dict(scores=case["scores"] / 1e9)


def _margins(y_true: Array, scores: Array) -> Array:
    return np.subtract.outer(scores[y_true == 1], scores[y_true == 0])


@auc_by_pairs.mistake(
    "You count a tie as a loss. A model that gives everyone the same score is guessing and should "
    "get 0.5, not 0. Count half a win."
)
def tie_as_loss(y_true: Array, scores: Array) -> float:
    return float(np.mean(_margins(y_true, scores) > 0))


@auc_by_pairs.mistake(
    "You count a tie as a win, so a model that gives everyone the same score would be perfect. "
    "Count half a win."
)
def tie_as_win(y_true: Array, scores: Array) -> float:
    return float(np.mean(_margins(y_true, scores) >= 0))


@auc_by_pairs.mistake(
    "You count a tie as a win and then add a half as well. Compare with `>` for the wins."
)
def tie_counted_twice(y_true: Array, scores: Array) -> float:
    margins = _margins(y_true, scores)
    return np.mean(margins >= 0) + np.mean(margins == 0) / 2


@auc_by_pairs.mistake(
    "You leave tied pairs out altogether. They stay among the pairs, each as half a win."
)
def ties_left_out(y_true: Array, scores: Array) -> float:
    margins = _margins(y_true, scores)
    return np.mean(margins[margins != 0] > 0)


@auc_by_pairs.mistake(
    "You turn the scores into decisions first, which throws their order away. Compare the scores "
    "themselves."
)
def thresholded(y_true: Array, scores: Array) -> float:
    return roc_auc_score(y_true, scores >= 0.5)


@auc_by_pairs.mistake(
    "You count a pair only when its positive row comes before its negative row. The order of the "
    "rows means nothing: every positive has to meet every negative."
)
def positive_row_first(y_true: Array, scores: Array) -> float:
    earlier = _margins(y_true, np.arange(len(y_true))) < 0
    return float(np.mean(_margins(y_true, scores)[earlier] > 0))


@auc_by_pairs.mistake(
    "You turn a share below 0.5 into 1 minus itself. Scores can rank worse than guessing, and the "
    "result has to say so."
)
def low_share_flipped(y_true: Array, scores: Array) -> float:
    return max(roc_auc_score(y_true, scores), roc_auc_score(y_true, -scores))


@auc_by_pairs.mistake(
    "You compare the positives with the mean score of the negatives. A pair is one positive row "
    "and one negative row, and each pair counts."
)
def against_the_mean(y_true: Array, scores: Array) -> float:
    return float(np.mean(_margins(y_true, scores).mean(axis=1) > 0))


@auc_by_pairs.mistake(
    "A positive counts only if it beats every negative. Give it one win for each negative that it "
    "beats."
)
def has_to_beat_all(y_true: Array, scores: Array) -> float:
    return float(np.mean((_margins(y_true, scores) > 0).all(axis=1)))


@auc_by_pairs.mistake(
    "You pair each positive with every row, the other positives included. Pair it with the "
    "negatives alone."
)
def against_all_rows(y_true: Array, scores: Array) -> float:
    return float(np.mean(np.subtract.outer(scores[y_true == 1], scores) > 0))


@auc_by_pairs.mistake(
    "You index with the labels themselves, and NumPy reads 0 and 1 as row positions. To pick out a "
    "class, compare first: `y_true == 1` or `y_true == 0`."
)
def labels_as_positions(y_true: Array, scores: Array) -> float:
    return (np.sign(np.subtract.outer(scores[y_true], scores[1 - y_true])).mean() + 1) / 2


@auc_by_pairs.mistake(
    "Every pair that is not a win gets a half, the losses too. Only a tie does, and a loss gets 0."
)
def loss_as_tie(y_true: Array, scores: Array) -> float:
    return float(np.mean(np.where(_margins(y_true, scores) > 0, 1, 0.5)))


@auc_by_pairs.mistake(
    "You take the positions from `np.argsort` for ranks. They say which row comes in each place, "
    "not which place each row has."
)
def positions_as_ranks(y_true: Array, scores: Array) -> float:
    return roc_auc_score(y_true, np.argsort(scores))


@auc_by_pairs.mistake(
    "You average the gaps between the scores. Only who is higher matters: a win counts as 1, "
    "however narrow."
)
def mean_gap(y_true: Array, scores: Array) -> float:
    return float(np.mean(_margins(y_true, scores)))


@auc_by_pairs.symptom(
    "You get it right when all the scores differ, and not when some are equal. Rows that share a "
    "score each keep their own pairs, and a tied pair adds exactly a half. If you work with ranks, "
    "give tied rows their mean rank."
)
def ties_mishandled(scores: Array) -> bool:
    return len(set(scores)) < len(scores)


@auc_by_pairs.symptom(
    "You treat scores that are merely close as tied. Only order matters, however small the "
    "scores are, so test for a tie with `==`."
)
def close_as_tied(scores: Array) -> bool:
    return np.ptp(scores) < 1e-6


@auc_by_pairs.symptom(
    "Your result is always 0 or 1. Count every pair, and divide the wins by their number with `/`."
)
def all_or_nothing(yours: float) -> bool:
    return yours in (0, 1)


@auc_by_pairs.symptom(
    "You count the pairs in which the negative scores higher, which gives 1 minus the AUC."
)
def counts_losses(yours: float, expected: float) -> bool:
    return same(yours, 1 - expected)


@auc_by_pairs.symptom(
    "You pair the first positive with the first negative, the second with the second, and so on. "
    "Every positive has to meet every negative."
)
def zipped(yours: float, y_true: Array, scores: Array) -> bool:
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    wins = [positive > negative for positive, negative in zip(positives, negatives)]
    divisors = len(wins), len(positives), len(negatives), len(positives) * len(negatives)
    counts = sum(wins), len(wins) - sum(wins)
    return any(same(yours, count / divisor) for count in counts for divisor in divisors)


@auc_by_pairs.symptom(
    "You do not divide by the number of pairs. That is the number of positives times the number "
    "of negatives."
)
def wrong_pair_count(yours: float, expected: float, y_true: Array) -> bool:
    negatives, positives = np.bincount(y_true)
    n, pairs = len(y_true), positives * negatives
    divisors = [1, n, n * n, n * (n - 1), n * (n - 1) / 2, positives, negatives, 2 * pairs]
    divisors += [positives**2, negatives**2, positives * n, negatives * n, positives / negatives]
    shares = expected, 1 - expected
    return any(same(yours, share * pairs / divisor) for share in shares for divisor in divisors)


@auc_by_pairs.symptom(
    "Only the pairs of one positive row count. Start the total before both loops, and `return` "
    "after both."
)
def one_positive_only(yours: float, y_true: Array, scores: Array) -> bool:
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    shares = [np.mean(negatives < positives[place]) for place in (0, -1)]
    return any(same(yours, share / n) for share in shares for n in (1, len(positives)))


@auc_by_pairs.symptom(
    "Each positive has one win too many, or one too few. If you work with ranks, count them from "
    "1, and subtract `n * (n + 1) / 2` for the `n` positives."
)
def ranks_off_by_one(yours: float, expected: float, y_true: Array) -> bool:
    return same(abs(yours - expected), 1 / np.sum(y_true == 0))


@auc_by_pairs.symptom(
    "You take a point off for each loss. A loss adds nothing, so that the share lies from 0 to 1."
)
def losses_subtracted(yours: float, expected: float) -> bool:
    return same(yours, 2 * expected - 1)


auc_by_pairs.error_with(
    "could not be broadcast",
    id="flat_comparison",
    message="Comparing two flat arrays pairs them off position by position. To compare every "
    "positive with every negative, make one of them a column, or use two loops.",
)
auc_by_pairs.error_with("truth value of a", id="array_as_condition", message=ARRAY_AS_CONDITION)
