"""McNemar's exact test, on the rows where one model alone is right."""

import math
from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.where_it_fails.shared import explain_array_slips

mcnemar = Exercise(
    "mcnemar",
    section="McNemar's test",
    returns=shapes.several(only_a=shapes.number, only_b=shapes.number, p=shapes.number),
    form="three numbers, the two counts and the p-value",
    hints=[
        "Make two masks first: where A is right, and where B is right.",
        "`a_right & ~b_right` marks the rows on which A alone is right. The coin is tossed once "
        "for each row that one model alone gets right.",
    ],
)


def table(
    rng: Rng, labels: Any, both: int, only_a: int, only_b: int, neither: int
) -> dict[str, Array]:
    """With three labels, the two models differ wherever both are wrong."""
    kinds = rng.permutation(np.repeat(range(4), [both, only_a, only_b, neither]))
    truth, names = rng.permutation(len(kinds)) % len(labels), np.array(labels)
    a, b = truth + (kinds >= 2), truth - (kinds % 2)
    return dict(y_true=names[truth], pred_a=names[a % len(labels)], pred_b=names[b % len(labels)])


@mcnemar.cases("Two classes")
def two_classes(rng: Rng) -> Cases:
    yield table(rng, [0, 1], 2, 4, 1, 1)
    for only_a, only_b in (3, 9), (14, 6):
        yield table(rng, [0, 1], rng.randint(10, 20), only_a + rng.randint(2), only_b, 4)


@mcnemar.cases("More classes, and labels that are text", points=0.5)
def more_classes(rng: Rng) -> Cases:
    yield table(rng, [0, 1, 2], 1, 1, 4, 2)
    yield table(rng, ["cat", "dog", "owl"], 6, 8 + rng.randint(3), 3, 5)


@mcnemar.cases("An even split, and no disagreement", points=0.5)
def nothing_to_tell(rng: Rng) -> Cases:
    yield table(rng, [0, 1], 2, 0, 0, 1)
    yield table(rng, [0, 1, 2], 2, 0, 0, 2)
    yield table(rng, [0, 1], 3, 2, 2, 1)
    yield table(rng, [0, 1], 3, 0, 4, 1)
    yield table(rng, [0, 1], 1, 5, 0, 2)


def at_most(k: float, n: float) -> float:
    """The chance that a fair coin gives `k` heads or fewer in `n` tosses."""
    return sum(math.comb(int(n), heads) for heads in range(int(k) + 1)) / 2 ** int(n)


def counted(yours: Any, a: Array, b: Array) -> bool:
    return same(yours[:2], [a.sum(), b.sum()])


def counts_right(yours: Any, expected: Any) -> bool:
    return same(yours[:2], expected[:2])


@mcnemar.symptom(
    "You count all the rows that each model gets right. Those that both get right say nothing "
    "about which is better, so count the rows on which one is right and the other wrong.",
    central=True,
)
def all_right_rows(yours: Any, y_true: Array, pred_a: Array, pred_b: Array) -> bool:
    return counted(yours, pred_a == y_true, pred_b == y_true)


@mcnemar.symptom(
    "You count all the rows that one model gets wrong, even where the other is wrong too. Count "
    "those on which one is right and the other wrong."
)
def all_wrong_rows(yours: Any, y_true: Array, pred_a: Array, pred_b: Array) -> bool:
    wrong = pred_a != y_true, pred_b != y_true
    return counted(yours, *wrong) or counted(yours, *wrong[::-1])


@mcnemar.symptom(
    "You take a disagreement to mean that one model is right. With three classes they can differ "
    "and both be wrong, so compare each with `y_true`."
)
def disagreement_for_win(yours: Any, expected: Any, pred_a: Array, pred_b: Array) -> bool:
    differ = np.sum(pred_a != pred_b)
    one_right = yours.only_a == expected.only_a or yours.only_b == expected.only_b
    return differ > sum(expected[:2]) and one_right and sum(yours[:2]) >= differ


@mcnemar.symptom(
    "You count where one model says 1 and the other 0. The test is about which model is right, so "
    "compare each with `y_true`."
)
def predictions_compared(yours: Any, expected: Any, pred_a: Array, pred_b: Array) -> bool:
    differences = (pred_a == 1) & (pred_b == 0), (pred_a == 0) & (pred_b == 1)
    return counted(yours, *differences) and not counts_right(yours, expected)


@mcnemar.symptom(
    "The counts are right, but the coin is tossed for every row. Only the `only_a + only_b` rows "
    "on which one model alone is right are tosses.",
    central=True,
)
def all_rows_tossed(yours: Any, expected: Any, y_true: Array) -> bool:
    n = len(y_true)
    values = [min(1, 2 * at_most(min(k, n - k), n)) for k in expected[:2]]
    return counts_right(yours, expected) and any(same(yours.p, value) for value in values)


@mcnemar.symptom(
    "The counts are right, but your p-value looks in one direction only. A split as uneven the "
    "other way counts too, as in `binomtest`'s default."
)
def one_sided(yours: Any, expected: Any) -> bool:
    tails = [at_most(k, sum(expected[:2])) for k in expected[:2]]
    return counts_right(yours, expected) and any(same(yours.p, tail) for tail in tails)


@mcnemar.symptom(
    "Your p-value is above 1, which no chance can be. Doubling one tail counts the middle twice "
    "when the split is even, so cap it at 1. With a tail of your own, take the smaller count."
)
def above_one(yours: Any, expected: Any) -> bool:
    return counts_right(yours, expected) and yours.p > 1


@mcnemar.symptom(
    "When neither model is ever right alone, there is no evidence of a difference, so `p` is 1."
)
def no_evidence(yours: Any, expected: Any) -> bool:
    return counts_right(yours, expected) and not any(expected[:2])


@mcnemar.symptom(
    "The counts are right, but `p` is not the exact chance of a split at least that uneven. Use "
    "the `pvalue` of `binomtest`, with one count out of the sum of both, and a chance of 0.5.",
    fallback=True,
)
def other_p(yours: Any, expected: Any) -> bool:
    return counts_right(yours, expected)


@mcnemar.symptom(
    "The counts are not right yet. `only_a` is the number of rows where A equals the label and B "
    "does not, and `only_b` is the other way round.",
    fallback=True,
)
def other_counts(yours: Any, expected: Any) -> bool:
    return not counts_right(yours, expected)


@mcnemar.error(
    "Here neither model is ever right alone, so there is no toss to test. Look for that case "
    "first, and give `p = 1`."
)
def nothing_to_test(error: str, expected: Any) -> bool:
    return not any(expected[:2]) and error.startswith(("ValueError", "ZeroDivisionError"))


explain_array_slips(mcnemar)
