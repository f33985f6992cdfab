"""The gap between two models, with its corrected standard error."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes

corrected_gap = Exercise(
    "corrected_gap",
    section="Folds are not independent",
    returns=shapes.several(gap=shapes.number, standard_error=shapes.number),
    form="`gap, standard_error`, two numbers",
    hints=[
        "Subtract first. Both results are worked out from the one array of differences.",
        "`J` is the length of that array, and `std(ddof=1)` gives `s`. Both terms of the sum go "
        "under the square root.",
    ],
)


def two_models(rng: Rng, splits: int, lead: float) -> dict[str, Array]:
    shared = rng.uniform(0.6, 0.8, splits)
    own = rng.permutation(np.linspace(-0.06, 0.06, splits)) + rng.uniform(-0.01, 0.01, splits)
    return dict(scores_a=(shared + lead + own).round(3), scores_b=shared.round(3))


@corrected_gap.cases("Two models on the same splits", points=1.5)
def paired_scores(rng: Rng) -> Cases:
    a, b = np.array([0.9, 0.7, 0.8]), np.array([0.6, 0.8, 0.7])
    yield dict(scores_a=a, scores_b=b, n_train=40, n_val=10)
    for splits, n_train, n_val, lead in (6, 70, 30, 0.03), (10, 90, 10, 0.04), (25, 150, 50, 0.02):
        yield two_models(rng, splits, lead) | dict(n_train=n_train, n_val=n_val)


@corrected_gap.cases("B is ahead", points=0.5)
def second_is_better(rng: Rng) -> Cases:
    for splits in 2, 8:
        yield two_models(rng, splits, -0.1) | dict(n_train=80, n_val=30)


def spread(scores_a: Array, scores_b: Array) -> float:
    return float(np.std(scores_a - scores_b, ddof=1))


def roots(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> list[float]:
    """What the spread was multiplied by, for either `ddof`, so that a second slip hides nothing."""
    if not same(yours.gap, expected.gap):
        return []
    return [yours.standard_error / np.std(scores_a - scores_b, ddof=ddof) for ddof in (0, 1)]


def any_same(values: Iterable[float], guesses: Iterable[float], tolerance: float = 1e-6) -> bool:
    return any(same(value, guess, tolerance) for value, guess in product(values, guesses))


@corrected_gap.symptom(
    "You take absolute values, which hides which model is ahead and stops losses from cancelling "
    "wins. Keep the signs."
)
def signs_dropped(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    sizes = abs(expected.gap), np.abs(scores_a - scores_b).mean()
    return not same(yours.gap, expected.gap) and any(same(yours.gap, size) for size in sizes)


@corrected_gap.symptom("The sign of the gap is reversed. It is A's score minus B's.")
def b_minus_a(yours: Any, expected: Any) -> bool:
    return same(yours.gap, -expected.gap)


@corrected_gap.symptom("Your gap is the sum or the median of the differences. Take their mean.")
def gap_not_a_mean(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    differences = scores_a - scores_b
    others = np.sum(differences), np.median(differences)
    return not same(yours.gap, expected.gap) and any_same([yours.gap], others)


@corrected_gap.symptom(
    "This is the naive standard error, which treats the splits as independent and shrinks towards "
    "zero as you repeat them. Add `n_val / n_train` under the root.",
    central=True,
)
def uncorrected(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    return any_same(roots(yours, expected, scores_a, scores_b), [len(scores_a) ** -0.5])


@corrected_gap.mistake(
    "Your standard deviation divides by `J`, as NumPy does by default, and comes out too small. "
    "Pass `ddof=1`."
)
def population_deviation(scores_a: Array, scores_b: Array, n_train: int, n_val: int) -> Any:
    gaps = scores_a - scores_b
    return gaps.mean(), gaps.std() * np.sqrt(1 / len(gaps) + n_val / n_train)


@corrected_gap.symptom(
    "You take the spread of each model's scores on its own. That includes how hard each split is, "
    "which pairing cancels. Subtract first, then take the spread of the differences.",
    see="Comparing two models",
    central=True,
)
def unpaired(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    used = yours.standard_error / expected.standard_error * spread(scores_a, scores_b)
    a, b = (np.array([np.std(s), np.std(s, ddof=1)]) for s in (scores_a, scores_b))
    guesses = np.r_[a, b, a + b, (a + b) / 2, a - b, abs(a - b), np.hypot(a, b)]
    guesses = np.r_[guesses, np.hypot(a, b) / np.sqrt(2)]
    return same(yours.gap, expected.gap) and any(same(used, guess) for guess in guesses)


@corrected_gap.symptom(
    "The second term under the root is wrong. It is `n_val / n_train`: the validation rows of one "
    "split, divided by its training rows."
)
def wrong_ratio(
    yours: Any, expected: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int
) -> bool:
    terms = [root**2 - 1 / len(scores_a) for root in roots(yours, expected, scores_a, scores_b)]
    whole = n_train + n_val
    return any_same(
        terms, [n_train / n_val, n_val / whole, n_train / whole, 0.25, 1 / len(scores_a)]
    )


@corrected_gap.symptom(
    "The first term under the root is wrong. It is `1 / J`, where `J` is the number of splits: the "
    "length of either array. `J - 1` belongs only inside the standard deviation."
)
def wrong_count(
    yours: Any, expected: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int
) -> bool:
    terms = [root**2 - n_val / n_train for root in roots(yours, expected, scores_a, scores_b)]
    counts = len(scores_a) - 1, 2 * len(scores_a), 30, n_train, n_val, n_train + n_val, np.inf
    return any_same(terms, 1 / np.array(counts))


@corrected_gap.symptom(
    "You still divide by a root, as the naive formula does. The corrected one already has `1 / J` "
    "under its root, so multiply `s` by that root and divide by nothing."
)
def still_divides(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    root = expected.standard_error / spread(scores_a, scores_b)
    return any_same(
        roots(yours, expected, scores_a, scores_b), [root / len(scores_a) ** 0.5, 1 / root]
    )


@corrected_gap.symptom(
    "The square root is missing or in the wrong place. The standard deviation stays outside it, "
    "and the whole sum `1 / J + n_val / n_train` goes under it."
)
def root_misplaced(
    yours: Any, expected: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int
) -> bool:
    s, a, b = spread(scores_a, scores_b), 1 / len(scores_a), n_val / n_train
    slips = [a + b, a**0.5 + b, a + b**0.5, a**0.5 + b**0.5]
    slips += [s * (a + b), ((a + b) / s) ** 0.5, a**0.5 + b / s, (a + b / s**2) ** 0.5]
    return any_same(roots(yours, expected, scores_a, scores_b), slips)


@corrected_gap.symptom(
    "You use the variance of the differences. `s` is their standard deviation, its square root."
)
def variance_for_deviation(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    s = spread(scores_a, scores_b)
    return any_same(
        [yours.standard_error / expected.standard_error], [s, s * (1 - 1 / len(scores_a))]
    )


@corrected_gap.symptom(
    "You return two standard errors, the margin of the interval. Return just the one."
)
def margin_for_error(yours: Any, expected: Any) -> bool:
    return any_same([yours.standard_error / expected.standard_error], [2, 1.96])


@corrected_gap.symptom(
    "The lesson's 0.532 and 2.9 hold only for 30 splits of five folds. Work the root out from "
    "the length of the arrays, `n_train` and `n_val`."
)
def lesson_factor(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    return any_same(
        roots(yours, expected, scores_a, scores_b), [0.532, 2.9 / len(scores_a) ** 0.5], 0.001
    )


@corrected_gap.symptom(
    "You return the spread of the differences as it is. Multiply it by the root in the formula."
)
def spread_for_error(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    return any_same(roots(yours, expected, scores_a, scores_b), [1])


@corrected_gap.symptom(
    "The gap is right, but the standard error is not. Print its three parts: `s`, from the "
    "differences with `ddof=1`, then `1 / J` and `n_val / n_train`. It is `s` times the root of "
    "the sum of those two.",
    fallback=True,
)
def other_error(yours: Any, expected: Any) -> bool:
    return same(yours.gap, expected.gap)


@corrected_gap.error("In Python `^` is not a power. Write `x ** 2`, and `np.sqrt` for the root.")
def caret_for_power(error: str, line: str) -> bool:
    return "^" in line and error.startswith("TypeError")
