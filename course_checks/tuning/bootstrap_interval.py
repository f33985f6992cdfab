"""An interval for a metric, from resampled rows."""

from itertools import pairwise
from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes

bootstrap_interval = Exercise(
    "bootstrap_interval",
    section="Bootstrap intervals",
    returns=shapes.several(low=shapes.number, high=shapes.number),
    by_hand=["scipy.stats.bootstrap"],
    compare=False,
    form="`low, high`, the two ends of the interval",
    hints=[
        "Resample row positions rather than values. Then the same positions can index both arrays.",
        "Make one generator from `seed`, before the loop. For each resample, draw `len(y_true)` "
        "positions with replacement, and keep what `metric` gives on those rows.",
        "For a level of 0.9, the ends are the 0.05 and 0.95 quantiles. Write those two numbers in "
        "terms of `level`.",
    ],
)


class MeanError:
    """A class, so that a learner is shown its name and not an address."""

    def __call__(self, y_true: Array, scores: Array) -> float:
        return float(np.abs(y_true - scores).sum() / len(scores))

    def __repr__(self) -> str:
        return "the mean of abs(y_true - scores)"


def scored_rows(rng: Rng, n: int, n_resamples: int, level: float, seed: int) -> dict[str, Any]:
    # No two scores are equal, so a score says which row it came from.
    scores = rng.choice(np.arange(1, 10_000), n, replace=False) / 10_000
    rows = dict(metric=MeanError(), y_true=rng.permutation(n) % 2, scores=scores)
    return rows | dict(n_resamples=n_resamples, level=level, seed=seed)


@bootstrap_interval.cases("A 95% interval")
def usual_level(rng: Rng) -> Cases:
    yield scored_rows(rng, 24, 160, 0.95, seed=int(rng.randint(1, 1000)))


@bootstrap_interval.cases("Other levels and seeds")
def other_levels(rng: Rng) -> Cases:
    yield scored_rows(rng, 27, 50, 0.6, seed=0)


@bootstrap_interval.probe()
def watch_metric(
    answer: Any, metric: Any, y_true: Array, scores: Array, n_resamples: int, level: Any, seed: int
) -> Facts:
    def run(seed: int) -> tuple[Any, dict[Any, float]]:
        calls: dict[Any, float] = {}

        def recorded(y_true: Any, scores: Any) -> float:
            y_true, scores = np.asarray(y_true), np.asarray(scores)
            value = calls[tuple(y_true.tolist()), tuple(scores.tolist())] = metric(y_true, scores)
            return value

        result = answer(recorded, y_true, scores, n_resamples, level, seed)
        calls.pop(whole, None)  # scoring the test set itself as well does no harm
        return result, calls

    whole = tuple(y_true.tolist()), tuple(scores.tolist())
    result, calls = run(seed)
    pairs = {pair for call in calls for pair in zip(*call)}
    drawn = [set(second) for _, second in calls]
    return dict(
        result=result,
        results=list(calls.values()),
        sizes=sorted({len(part) for call in calls for part in call}),
        backwards=bool(calls)
        and all({*second} <= {0, 1} and {*first} - {0, 1} for first, second in calls),
        new_scores=not set().union(*drawn) <= set(whole[1]),
        mixes=len({first.count(1) for first, _ in calls}),
        strangers=len(pairs - set(zip(*whole))),
        never_drawn=len(set(zip(*whole)) - pairs),
        repeats_rows=any(len(set(second)) < len(second) for _, second in calls),
        dwindling=len(drawn) > 2 and all(later <= earlier for earlier, later in pairwise(drawn)),
        repeatable=run(seed)[1].keys() == calls.keys(),
        seed_matters=run(seed + 1000)[1].keys() != calls.keys(),
    )


def cuts_off(ends: Any, results: list[float], tail: float) -> bool:
    """Whether about `tail` of the results lie beyond each end, by any usual rule for quantiles."""
    ranked, place = np.sort(results), tail * len(results)
    # A rule takes a nearby result, a midpoint, or a point on the line between two results.
    nearby = round(place) + np.arange(-2, 1.5, 0.5)
    between = [place + (1 - 2 * shift) * tail + shift - 1 for shift in (0, 1 / 3, 3 / 8, 0.5, 1)]
    places = np.r_[nearby, between, place - 1, place]
    return all(
        np.abs(np.interp(places, np.arange(len(side)), side) - end).min() < 1e-7
        for end, side in zip(ends, (ranked, ranked[::-1]))
    )


@bootstrap_interval.fault(
    "`metric` is never called on a resample. Draw the rows, and call the `metric` that you were "
    "given on their labels and scores, rather than on the whole arrays."
)
def nothing_resampled(results: list[float]) -> bool:
    return not results


@bootstrap_interval.fault("`metric` takes the labels first and the scores second.")
def metric_backwards(backwards: bool) -> bool:
    return backwards


@bootstrap_interval.fault(
    "`metric` is given scores that are not in `scores`, as when they are rounded or turned into "
    "decisions. Pass the drawn rows' scores as they are."
)
def scores_altered(new_scores: bool) -> bool:
    return new_scores


@bootstrap_interval.fault(
    "Labels and scores have come apart, so `metric` sees rows that do not exist. Draw one set of "
    "positions for each resample, and use it on both arrays.",
    central=True,
)
def rows_torn_apart(strangers: int) -> bool:
    return strangers > 0


@bootstrap_interval.fault(
    "Your resamples vary in size and never repeat a row, as when a mask or a set picks the rows. A "
    "row that is drawn twice has to count twice, so index with the positions themselves."
)
def repeats_dropped(repeats_rows: bool, sizes: list[int]) -> bool:
    return not repeats_rows and len(sizes) > 1


@bootstrap_interval.fault(
    "No row ever comes up twice in a resample. Draw with replacement: a mere shuffle of the rows "
    "gives the same result every time.",
    central=True,
)
def no_replacement(repeats_rows: bool) -> bool:
    return not repeats_rows


@bootstrap_interval.fault(
    "A resample must have as many rows as the test set. The width of the interval depends on that "
    "number, so another size describes another test set."
)
def resample_size(sizes: list[int], y_true: Array) -> bool:
    return sizes != [len(y_true)]


@bootstrap_interval.fault(
    "Every resample is the same one. Seed one generator before the loop and keep drawing from it. "
    "Using the same seed again for each resample repeats the draw."
)
def same_resample(results: list[float]) -> bool:
    return len(results) == 1


@bootstrap_interval.fault(
    "Only a row or two are ever drawn, as when you draw labels and use them as positions. Draw "
    "from the positions, 0 to `len(y_true) - 1`."
)
def labels_as_positions(never_drawn: int, y_true: Array) -> bool:
    return never_drawn >= len(y_true) - 2


@bootstrap_interval.fault(
    "Each resample is drawn from the one before, so a row that drops out never comes back. Give "
    "the resample new names, and always draw from the original arrays."
)
def resamples_the_resample(dwindling: bool) -> bool:
    return dwindling


@bootstrap_interval.fault(
    "The number of different resamples is not `n_resamples`. Check how often your loop runs, and "
    "that each round makes a new draw."
)
def resample_count(results: list[float], n_resamples: int) -> bool:
    return len(results) != n_resamples


@bootstrap_interval.fault(
    "Some row is never drawn. Positions run from 0 to `len(y_true) - 1`, and NumPy's generators "
    "already leave out the upper limit that you give them."
)
def row_never_drawn(never_drawn: int) -> bool:
    return never_drawn > 0


@bootstrap_interval.fault(
    "Every resample has the same number of positives, as when each class is resampled apart. A "
    "new test set would vary in that too. Draw from all the rows together."
)
def classes_drawn_apart(mixes: int) -> bool:
    return mixes == 1


@bootstrap_interval.fault(
    "The same seed gives other resamples on a second call, so nobody can repeat your interval. "
    "Make a generator from `seed`, even when it is 0, and draw only from that."
)
def not_repeatable(repeatable: bool) -> bool:
    return not repeatable


@bootstrap_interval.fault("Another seed gives the very same resamples. Let `seed` decide them.")
def seed_ignored(seed_matters: bool) -> bool:
    return not seed_matters


@bootstrap_interval.fault("The ends are swapped. Return the lower one first.")
def ends_swapped(yours: Any, results: list[float], level: float) -> bool:
    return yours.low > yours.high and cuts_off((yours.high, yours.low), results, (1 - level) / 2)


@bootstrap_interval.fault(
    "Both ends are among the very lowest results. `np.percentile` counts from 0 to 100. For "
    "shares from 0 to 1, use `np.quantile`."
)
def shares_as_percent(yours: Any, results: list[float]) -> bool:
    return bool(min(results) <= yours.low <= yours.high <= sorted(results)[2])


@bootstrap_interval.fault(
    "You cut off `1 - level` at each end, so the interval is too narrow. That share has to be "
    "split between the two ends."
)
def tails_not_halved(yours: Any, results: list[float], level: float) -> bool:
    return cuts_off(yours, results, 1 - level) and not cuts_off(yours, results, (1 - level) / 2)


@bootstrap_interval.fault("This is a 95% interval, whatever `level` is. Work the ends out from it.")
def always_95(yours: Any, results: list[float], level: float) -> bool:
    return level < 0.8 and same(yours, np.quantile(results, [0.025, 0.975]))


@bootstrap_interval.fault(
    "These are the lowest and the highest result, which move further apart the more you "
    "resample. Cut off `(1 - level) / 2` of the results at each end."
)
def whole_range(yours: Any, results: list[float]) -> bool:
    return same(yours, (min(results), max(results)))


@bootstrap_interval.fault(
    "Your ends lie equally far from the centre, as with a mean plus or minus a multiple of the "
    "spread. A percentile interval need not be symmetric: read its ends off the results with "
    "`np.quantile`."
)
def mean_and_spread(
    yours: Any, results: list[float], level: float, metric: Any, y_true: Array, scores: Array
) -> bool:
    centred = any(
        same(np.mean(yours), at, 1e-9) for at in (np.mean(results), metric(y_true, scores))
    )
    return centred and not cuts_off(yours, results, (1 - level) / 2)


@bootstrap_interval.fault(
    "You leave out all of `1 - level` at one end. That share is for both ends together, so cut "
    "off half of it at each."
)
def one_sided(yours: Any, results: list[float], level: float) -> bool:
    low, high = np.quantile(results, [1 - level, level])
    return same(yours.low, low) != same(yours.high, high) and not cuts_off(
        yours, results, (1 - level) / 2
    )


@bootstrap_interval.fault(
    "Your resamples are sound, but the two ends do not enclose the middle `level` of their "
    "results. Take the quantiles of the results themselves, with equal shares left out below and "
    "above, and do not round them. If you pick them by position, sort the results first."
)
def other_ends(yours: Any, results: list[float], level: float) -> bool:
    return not cuts_off(yours, results, (1 - level) / 2)


bootstrap_interval.error_with(
    "must be in the range",
    id="quantile_out_of_range",
    message="`np.quantile` takes shares from 0 to 1, and `np.percentile` takes 0 to 100.",
)


@bootstrap_interval.error(
    "`metric` is given a single row. A resample needs `len(y_true)` positions, so tell the "
    "generator how many to draw, with `size=`."
)
def one_row_drawn(error: str, line: str) -> bool:
    return "unsized object" in error and "metric" in line
