"""A paired bootstrap interval for the gap between two models."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.where_it_fails.shared import (
    explain_array_slips,
    explain_quantile_of_100,
    middle,
)

gap_interval = Exercise(
    "gap_interval",
    section="Two models, one test set",
    returns=shapes.several(low=shapes.number, high=shapes.number),
    form="two numbers, the ends of the interval",
    hints=[
        "A resample gives one gap. Pick its rows from all three arrays, and call `metric` twice.",
        "A level of 0.9 leaves 0.05 at each end. Take those two quantiles of the list of gaps.",
    ],
)


def separation(y_true: Array, scores: Array) -> float:
    """A metric that is quick and, like real ones, neither symmetric nor linear."""
    y_true, scores = np.asarray(y_true), np.asarray(scores)
    if len(y_true) != len(scores):
        raise ValueError("Found inconsistent numbers of samples in the labels and the scores.")
    if not np.isin(y_true, (0, 1)).all():
        raise ValueError("The first argument of the metric has to be the labels.")
    return (scores[y_true == 1].mean() - scores[y_true == 0].mean()) / (0.1 + scores.std())


def contest(rng: Rng, n: int, resamples: int, level: float, uneven: bool = False) -> dict[str, Any]:
    y_true, shared = np.arange(n) % 2, rng.uniform(0, 0.4, n)
    a, b = ((shared + rng.uniform(0, 0.4, n) + lead * y_true).round(3) for lead in (0.15, 0.1))
    sizes = n - 2 + uneven * rng.randint(-3, 6, resamples)
    drawn = [rng.permutation([0, 1, *rng.randint(n, size=size)]) for size in sizes]
    return dict(
        metric=separation, y_true=y_true, scores_a=a, scores_b=b, resamples=drawn, level=level
    )


@gap_interval.cases("Resamples of rows", points=1.5)
def row_resamples(rng: Rng) -> Cases:
    for n, resamples, level in (6, 6, 0.5), (12, 12, 0.8), (14, 18, 0.95):
        yield contest(rng, n, resamples, level)


@gap_interval.cases("Resamples of different lengths", points=0.5)
def cluster_resamples(rng: Rng) -> Cases:
    for n, resamples, level in (8, 7, 0.6), (10, 10, 0.9):
        yield contest(rng, n, resamples, level, uneven=True)


def measured(metric: Any, y_true: Array, scores: Array, resamples: Any) -> Array:
    return np.array([metric(y_true[rows], scores[rows]) for rows in resamples])


def gaps(metric: Any, y_true: Array, a: Array, b: Array, resamples: Any) -> Array:
    return measured(metric, y_true, a, resamples) - measured(metric, y_true, b, resamples)


@gap_interval.mistake(
    "You make an interval for each model and then subtract, which loses the pairing. Subtract "
    "within each resample, and take the quantiles of those gaps."
)
def quantiles_subtracted(
    metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float
) -> Any:
    return middle(measured(metric, y, a, drawn), level) - middle(
        measured(metric, y, b, drawn), level
    )


@gap_interval.mistake(
    "You set A's worst resample against B's best, and the other way round. Both models meet the "
    "same rows, so subtract within each resample, where their shared luck cancels."
)
def ends_crossed(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    ends_a, ends_b = (middle(measured(metric, y, scores, drawn), level) for scores in (a, b))
    return ends_a - ends_b[::-1]


@gap_interval.mistake(
    "You sort each model's results before you subtract, which pairs resamples that have nothing "
    "in common. Subtract within each resample."
)
def sorted_apart(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    sorted_a, sorted_b = (np.sort(measured(metric, y, scores, drawn)) for scores in (a, b))
    return middle(sorted_a - sorted_b, level)


@gap_interval.mistake(
    "You subtract the two models' scores, and measure the difference as if it were a model. Call "
    "`metric` for each model, and subtract the two results."
)
def scores_subtracted(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return middle(measured(metric, y, a - b, drawn), level)


@gap_interval.mistake("You subtract A's metric from B's. The gap is A's minus B's.")
def b_minus_a(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return middle(gaps(metric, y, b, a, drawn), level)


@gap_interval.mistake(
    "You take the size of each gap and drop its sign, so the interval can never show that B is "
    "ahead. Keep the sign."
)
def sign_dropped(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return middle(abs(gaps(metric, y, a, b, drawn)), level)


@gap_interval.mistake(
    "You leave `1 - level` outside at each end. That is the share for both ends together, so each "
    "gets half of it."
)
def tail_not_halved(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return np.quantile(gaps(metric, y, a, b, drawn), [1 - level, level])


@gap_interval.mistake("You always make a 95% interval. Work the two ends out from `level`.")
def level_fixed(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return middle(gaps(metric, y, a, b, drawn), 0.95)


@gap_interval.mistake(
    "You give shares to `np.percentile`, which counts from 0 to 100, so both ends are among the "
    "lowest gaps. Multiply by 100, or use `np.quantile`."
)
def shares_as_percent(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return np.percentile(gaps(metric, y, a, b, drawn), [(1 - level) / 2, (1 + level) / 2])


@gap_interval.mistake(
    "A row that a resample drew twice counts once, as it does with a mask or a set. Index with the "
    "positions as they are."
)
def repeats_lost(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return middle(gaps(metric, y, a, b, list(map(np.unique, drawn))), level)


@gap_interval.mistake(
    "You resample the scores and leave the labels where they were, so rows lose their labels. Pick "
    "the same rows from `y_true`."
)
def labels_not_resampled(
    metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float
) -> Any:
    return middle(np.array([metric(y, a[rows]) - metric(y, b[rows]) for rows in drawn]), level)


@gap_interval.mistake(
    "Only A is scored on the resample, and B on all the rows. Score both on the same resample."
)
def one_model_resampled(metric: Any, y: Array, a: Array, b: Array, drawn: Any, level: float) -> Any:
    return middle(measured(metric, y, a, drawn) - metric(y, b), level)


@gap_interval.symptom(
    "Your interval has no width, so it comes from one gap. Work out a gap for each resample, on "
    "that resample's rows, and keep them all."
)
def one_gap(yours: Any) -> bool:
    return same(yours.low, yours.high)


@gap_interval.symptom(
    "Your ends are two of the gaps themselves. Take the quantiles with `np.quantile`, which goes "
    "part of the way between neighbouring gaps."
)
def ends_are_gaps(
    yours: Any, metric: Any, y_true: Array, scores_a: Array, scores_b: Array, resamples: Any
) -> bool:
    found = gaps(metric, y_true, scores_a, scores_b, resamples)
    return all(any(same(end, gap) for gap in found) for end in yours)


@gap_interval.symptom(
    "Your interval is centred on the mean gap, as one made from a standard deviation is. The "
    "percentile interval takes its ends from the sorted gaps, with `np.quantile`."
)
def mean_and_spread(
    yours: Any, metric: Any, y_true: Array, scores_a: Array, scores_b: Array, resamples: Any
) -> bool:
    return same(np.mean(yours), gaps(metric, y_true, scores_a, scores_b, resamples).mean())


@gap_interval.symptom(
    "One end is right and the other is not. They are the quantiles at `(1 - level) / 2` and at 1 "
    "minus that."
)
def one_end_right(yours: Any, expected: Any) -> bool:
    return any(map(same, yours, expected))


gap_interval.error_with(
    "has to be the labels",
    id="scores_first",
    message="`metric` takes the labels first, and then the scores.",
)
gap_interval.error_with(
    "inconsistent numbers of samples",
    "inhomogeneous",
    "could not be broadcast",
    id="unequal_lengths",
    message="Resamples can differ in length. Take them one at a time, and pick the same rows from "
    "`y_true` and from both models' scores.",
)
gap_interval.error_with(
    "sample_weight",
    id="weights_given",
    message="This `metric` takes no weights. Index the arrays with the resample's positions.",
)
explain_quantile_of_100(gap_interval)
explain_array_slips(gap_interval)
