"""The gap between two models, with its corrected standard error."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes

corrected_gap = Exercise(
    "corrected_gap",
    section="Folds are not independent",
    returns=shapes.several(gap=shapes.number, standard_error=shapes.number),
    hints=[
        "Subtract first. Both results are worked out from the one array of differences.",
        "`J` is the length of that array, and `std(ddof=1)` gives `s`. Both terms of the sum go "
        "under the square root.",
    ],
)


@corrected_gap.cases("Two models on the same splits", points=2)
def paired_scores(rng: Rng) -> Cases:
    a, b = np.array([0.9, 0.7, 0.8]), np.array([0.6, 0.8, 0.7])
    yield dict(scores_a=a, scores_b=b, n_train=40, n_val=10)
    for splits, n_train, n_val, lead in (2, 70, 30, 0.1), (10, 90, 10, -0.05), (25, 150, 50, 0.02):
        shared = rng.uniform(0.6, 0.8, splits)
        own = rng.permutation(np.linspace(-0.06, 0.06, splits)) + rng.uniform(-0.01, 0.01, splits)
        a, b = (shared + lead + own).round(3), shared.round(3)
        yield dict(scores_a=a, scores_b=b, n_train=n_train, n_val=n_val)


def spread(scores_a: Array, scores_b: Array) -> float:
    return float(np.std(scores_a - scores_b, ddof=1))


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


@corrected_gap.symptom(
    "This is the naive standard error, which treats the splits as independent and shrinks towards "
    "zero as you repeat them. Add `n_val / n_train` under the root."
)
def uncorrected(yours: Any, scores_a: Array, scores_b: Array) -> bool:
    splits = len(scores_a)
    naive = spread(scores_a, scores_b) / np.sqrt(splits)
    return any(same(yours.standard_error, naive * f) for f in (1, np.sqrt(1 - 1 / splits)))


@corrected_gap.symptom(
    "Your standard deviation divides by `J`, as NumPy does by default, and comes out too small. "
    "Pass `ddof=1`."
)
def population_deviation(yours: Any, expected: Any, scores_a: Array) -> bool:
    return same(yours.standard_error, expected.standard_error * np.sqrt(1 - 1 / len(scores_a)))


@corrected_gap.symptom(
    "You take the spread of each model's scores on its own. That includes how hard each split is, "
    "which pairing cancels. Subtract first, then take the spread of the differences.",
    see="Comparing two models",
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
def wrong_ratio(yours: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int) -> bool:
    ratio = (yours.standard_error / spread(scores_a, scores_b)) ** 2 - 1 / len(scores_a)
    return any(same(ratio, r) for r in (n_train / n_val, n_val / (n_train + n_val), 0.25))


@corrected_gap.symptom(
    "The first term under the root is wrong. It is `1 / J`, where `J` is the number of splits: the "
    "length of either array. `J - 1` belongs only inside the standard deviation."
)
def wrong_count(yours: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int) -> bool:
    term = (yours.standard_error / spread(scores_a, scores_b)) ** 2 - n_val / n_train
    counts = len(scores_a) - 1, 2 * len(scores_a), 30, n_train, n_val, n_train + n_val, np.inf
    return any(same(term, 1 / count) for count in counts)


@corrected_gap.symptom(
    "You still divide by a root, as the naive formula does. The corrected one already has `1 / J` "
    "under its root, so multiply `s` by that root and divide by nothing."
)
def still_divides(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    s, error = spread(scores_a, scores_b), expected.standard_error
    slips = error / np.sqrt(len(scores_a)), s / (error / s)
    return any(same(yours.standard_error, slip) for slip in slips)


@corrected_gap.symptom(
    "The square root is missing or in the wrong place. The standard deviation stays outside it, "
    "and the whole sum `1 / J + n_val / n_train` goes under it."
)
def root_misplaced(yours: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int) -> bool:
    s, a, b = spread(scores_a, scores_b), 1 / len(scores_a), n_val / n_train
    slips = [s * factor for factor in (a + b, a**0.5 + b, a + b**0.5, a**0.5 + b**0.5)]
    slips += [s**2 * (a + b), (s * (a + b)) ** 0.5, s**2 * (a + b) ** 0.5, s * a**0.5 + b]
    return any(same(yours.standard_error, slip) for slip in slips)


@corrected_gap.symptom(
    "You return two standard errors, the margin of the interval. Return just the one."
)
def margin_for_error(yours: Any, expected: Any) -> bool:
    return same(yours, (expected.gap, 2 * expected.standard_error))


@corrected_gap.symptom(
    "The lesson's 0.532 is the root for 30 splits of five folds only. Work it out from the length "
    "of the arrays, `n_train` and `n_val`."
)
def lesson_factor(yours: Any, scores_a: Array, scores_b: Array) -> bool:
    return same(yours.standard_error / spread(scores_a, scores_b), 0.532, 0.001)
