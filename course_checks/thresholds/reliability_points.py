"""The points of a reliability diagram."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.thresholds.shared import Curve, points

reliability_points = Exercise(
    "reliability_points",
    section="Does 0.7 mean 70%?",
    returns=shapes.several(predicted=shapes.numbers, observed=shapes.numbers),
    by_hand=["sklearn.metrics", "sklearn.calibration.calibration_curve"],
    form="`predicted, observed`: two sequences, with a mean probability and a share of positives "
    "for each bin that has rows",
    hints=[
        "First give each row a bin number. Then take two means in each bin that has rows.",
        "`np.linspace(0, 1, n_bins + 1)` gives the edges. A bin takes values above its lower edge, "
        "up to and including its upper edge. Only 0 needs extra care.",
    ],
)


def forecast(y_true: Any, probabilities: Any, n_bins: int) -> dict[str, Any]:
    return dict(y_true=np.array(y_true), probabilities=np.array(probabilities), n_bins=n_bins)


def in_bins(rng: Rng, bins: list[int], n_bins: int) -> dict[str, Any]:
    """Rows in the given bins, clear of every edge, so that rounding cannot move one."""
    places = rng.permutation(np.repeat(bins, rng.randint(2, 6, len(bins))))
    probabilities = ((places + rng.uniform(0.05, 0.95, len(places))) / n_bins).round(3)
    return forecast(rng.binomial(1, probabilities), probabilities, n_bins)


@reliability_points.cases("Rows in every bin")
def full_bins(rng: Rng) -> Cases:
    yield forecast([1, 0, 0, 1, 1, 0], [0.9, 0.1, 0.15, 0.35, 0.7, 0.2], 2)
    yield forecast([0, 1, 0, 1, 0, 1], [0.3, 0.4, 0.6, 0.7, 0.2, 0.75], 3)
    for n_bins in 5, 10:
        yield in_bins(rng, list(range(n_bins)), n_bins)


@reliability_points.cases("Empty bins")
def empty_bins(rng: Rng) -> Cases:
    yield forecast([0, 1, 1], [0.1, 0.2, 0.9], 3)
    yield in_bins(rng, [1, 2, 4], 6)


@reliability_points.cases("Values on an edge")
def on_edges(rng: Rng) -> Cases:
    # Halves and quarters are exact in binary, so every way of finding the edges agrees.
    yield forecast([0, 1, 1], [0.2, 0.5, 0.8], 2)
    yield forecast([1, 0, 1, 0], [0.0, 0.2, 0.7, 1.0], 2)
    yield forecast([0, 1, 0, 0, 1, 1], [0.0, 0.25, 0.4, 0.75, 0.9, 1.0], 4)
    yield forecast([0, 1, 1], [0.1, 0.3, 0.8], 1)


def _means(y_true: Array, probabilities: Array, bins: Array, keep: Any = True) -> Curve:
    groups = [rows for number in np.unique(bins) if (rows := (bins == number) & keep).any()]
    return [probabilities[rows].mean() for rows in groups], [y_true[rows].mean() for rows in groups]


def _bins(probabilities: Array, n_bins: int) -> Array:
    return np.maximum(np.ceil(probabilities * n_bins), 1)


UPPER = "A value on an edge goes to the bin above it. Here it belongs to the one below"


@reliability_points.mistake(f"{UPPER}: a bin takes `low < p <= high`, and the first also takes 0.")
def edge_goes_up(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.minimum(np.floor(probabilities * n_bins), n_bins - 1))


@reliability_points.mistake(
    f"{UPPER}. That also keeps a probability of 1 in the last bin, instead of an extra one."
)
def extra_bin_for_one(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.floor(probabilities * n_bins))


@reliability_points.mistake(
    f"{UPPER}. As it is, a probability of 1 falls in no bin, and the surest forecasts go unchecked."
)
def one_lost(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.floor(probabilities * n_bins), probabilities < 1)


@reliability_points.mistake(
    "A probability of exactly 0 falls in none of your bins. Trees give many of those, and they "
    "need checking too. Let the first bin include its lower edge."
)
def zero_lost(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, _bins(probabilities, n_bins), probabilities > 0)


@reliability_points.mistake(
    "A probability of exactly 0 gets a bin of its own. It belongs to the first bin."
)
def extra_bin_for_zero(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.ceil(probabilities * n_bins))


@reliability_points.mistake(
    "A value on an edge is counted in both bins. Each row belongs to one: a bin takes "
    "`low < p <= high`, and the first also takes 0."
)
def edge_in_both(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    groups = [np.abs(probabilities * n_bins - low - 0.5) <= 0.5 for low in range(n_bins)]
    means = [(probabilities[rows].mean(), y_true[rows].mean()) for rows in groups if rows.any()]
    return tuple(zip(*means))  # type: ignore[return-value]


@reliability_points.mistake(
    "Your bins run from the lowest probability to the highest, so they move with the data. Fix "
    "the edges from 0 to 1, and two models can be compared bin by bin."
)
def bins_span_the_data(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    edges = np.linspace(probabilities.min(), probabilities.max(), n_bins + 1)
    return _means(y_true, probabilities, np.searchsorted(edges[1:-1], probabilities))


@reliability_points.mistake(
    "Your bins hold equal numbers of rows. That is a useful diagram too, but this one asks for "
    "bins of equal width."
)
def quantile_bins(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    edges = np.quantile(probabilities, np.linspace(0, 1, n_bins + 1))
    return _means(y_true, probabilities, np.searchsorted(edges[1:-1], probabilities))


@reliability_points.mistake(
    "You make one bin too few. `n_bins` bins need `n_bins + 1` edges, from 0 to 1."
)
def one_edge_short(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, _bins(probabilities, n_bins - 1))


@reliability_points.mistake(
    "You round to the nearest edge, which makes an extra bin and halves the two at the ends. A bin "
    "runs from one edge to the next."
)
def nearest_edge(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true, probabilities, np.round(probabilities * n_bins))


@reliability_points.mistake(
    "`predicted` holds the middle of each bin. Its rows may crowd at one end, and a calibrated "
    "model would then look off. Take the mean of their probabilities."
)
def bin_middles(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    bins = _bins(probabilities, n_bins)
    return _means(y_true, (bins - 0.5) / n_bins, bins)


@reliability_points.mistake(
    "`observed` holds the accuracy of each bin's decisions at 0.5. It should be the share of the "
    "bin's rows that are positive, which needs no threshold."
)
def accuracy_observed(y_true: Array, probabilities: Array, n_bins: int) -> Curve:
    return _means(y_true == (probabilities >= 0.5), probabilities, _bins(probabilities, n_bins))


reliability_points.error_with(
    raised="ZeroDivisionError",
    id="divides_by_empty",
    message="An empty bin has no mean, and you divide by its size. Skip the bins that have no "
    "rows.",
)


@reliability_points.symptom(
    "You keep a point for each empty bin. It has no mean and no share, and a stand-in would be "
    "drawn as if it were evidence. Leave those bins out."
)
def empty_bins_kept(yours: Any, expected: Any, n_bins: int) -> bool:
    return len(expected.predicted) < n_bins == len(yours.predicted)


@reliability_points.symptom(
    "The points are right but out of order. Return them from the lowest bin to the highest."
)
def bins_out_of_order(yours: Any, expected: Any) -> bool:
    return sorted(points(yours)) == points(expected)


@reliability_points.symptom(
    "You leave out the bins that have no positives. Their share is 0, and that is evidence too. "
    "Skip a bin only if it has no rows."
)
def zero_share_dropped(yours: Any, expected: Any) -> bool:
    return points(yours) == [point for point in points(expected) if point[1] > 0]


@reliability_points.symptom(
    "A bin at one end is missing. Check where your loop starts and stops. Given all the edges, "
    "`np.digitize` numbers the bins from 1, not from 0."
)
def end_bin_lost(yours: Any, expected: Any) -> bool:
    return points(yours) in (points(expected)[:-1], points(expected)[1:])


@reliability_points.symptom(
    "`observed` is right, but `predicted` is not the mean of the probabilities in each bin. The "
    "middle or the edge of a bin will not do: its rows may crowd at one end, and a calibrated "
    "model would then look off.",
    fallback=True,
)
def not_mean_probability(yours: Any, expected: Any) -> bool:
    return same(yours.observed, expected.observed)


@reliability_points.symptom(
    "`predicted` is right, but `observed` is not each bin's share of positives. That is the mean "
    "of `y_true` over the rows of that bin. It needs no threshold, and is not an accuracy.",
    fallback=True,
)
def not_share_of_positives(yours: Any, expected: Any) -> bool:
    return same(yours.predicted, expected.predicted)


@reliability_points.symptom(
    "`predicted` rises in equal steps, as the middles or the edges of bins do. It should be the "
    "mean probability of each bin's own rows.",
    fallback=True,
)
def evenly_spaced(yours: Any) -> bool:
    return len(yours.predicted) > 0 and np.allclose(np.diff(yours.predicted, 2), 0)


@reliability_points.symptom(
    "`observed` holds only whole numbers, like counts or decisions. It should be each bin's "
    "share of positives: the mean of its labels.",
    fallback=True,
)
def whole_observed(yours: Any) -> bool:
    return len(yours.observed) > 0 and same(yours.observed, yours.observed.round())


@reliability_points.symptom(
    "You do not give one point for each bin that has rows. `n_bins` bins need `n_bins + 1` edges "
    "from 0 to 1, and your loop has to visit every bin.",
    fallback=True,
)
def other_bin_count(yours: Any, expected: Any) -> bool:
    return {len(yours.predicted), len(yours.observed)} != {len(expected.predicted)}
