"""How much of a new batch lies outside the usual range, or is missing."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.where_it_fails.shared import (
    explain_array_slips,
    explain_quantile_of_100,
    middle,
)

unusual_share = Exercise(
    "unusual_share",
    section="Before the labels arrive",
    returns=shapes.several(outside=shapes.number, missing=shapes.number),
    form="two numbers, the shares of `new` that are outside the range and that are missing",
    hints=[
        "Learn the two ends from `reference` alone. `np.nanquantile` skips the gaps.",
        "Every comparison with NaN is False, so `(new < low) | (new > high)` leaves the gaps out. "
        "`np.isnan` finds them.",
    ],
)


def batch(rng: Rng, level: float, gaps_before: int, gaps_now: int) -> dict[str, Any]:
    """The new values are spread evenly and widely, so that any other range changes the share."""
    reference = rng.permutation([*rng.uniform(20, 80, 37).round(2), *[np.nan] * gaps_before])
    new = rng.permutation([*np.arange(5.005, 110, 1.5), *[np.nan] * gaps_now])
    return dict(reference=reference, new=new, level=level)


@unusual_share.cases("A batch that has shifted, and has gaps")
def shifted(rng: Rng) -> Cases:
    new = np.array([0.5, 3, np.nan, 6.5, 9, 12, 4])
    yield dict(reference=np.arange(9.0), new=new, level=0.5)
    for level, gaps in (0.6, 5), (0.8, 11), (0.7, 8):
        yield batch(rng, level, 0, gaps)


@unusual_share.cases("Gaps in the reference", points=0.5)
def gaps_in_reference(rng: Rng) -> Cases:
    reference = np.array([10, np.nan, 11, 12, np.nan, 13, 14])
    yield dict(reference=reference, new=np.array([10.5, 12.5, 13.5, 5, 11.5]), level=0.5)
    yield batch(rng, 0.8, 9, 3)


@unusual_share.cases("Values at the ends, and a batch that is all gaps", points=0.5)
def at_the_ends(rng: Rng) -> Cases:
    yield dict(reference=np.arange(5.0), new=np.array([1, 3, 3, 4, 2.0]), level=0.5)
    yield dict(reference=np.arange(9.0), new=np.array([1, 7, 0.0]), level=0.75)
    yield dict(reference=np.arange(5.0), new=np.full(3, np.nan), level=0.5)


def known(values: Array) -> Array:
    return values[~np.isnan(values)]


def shares(new: Array, ends: Any) -> tuple[float, float]:
    return np.mean((new < ends[0]) | (new > ends[1])), np.mean(np.isnan(new))


@unusual_share.mistake(
    "You learn the range from the new batch, so it moves with the very shift that it should catch. "
    "Learn it from `reference`, as a scaler would.",
    central=True,
)
def range_of_new(reference: Array, new: Array, level: float) -> Any:
    return shares(new, middle(known(new), level))


@unusual_share.mistake(
    "You learn the range from both arrays together, so a shifted batch widens it. Learn it from "
    "`reference` alone.",
    central=True,
)
def range_of_both(reference: Array, new: Array, level: float) -> Any:
    return shares(new, middle(known(np.append(reference, new)), level))


@unusual_share.mistake(
    "You leave `1 - level` outside at each end. That is the share for both ends together, so each "
    "gets half of it."
)
def tail_not_halved(reference: Array, new: Array, level: float) -> Any:
    return shares(new, np.nanquantile(reference, [1 - level, level]))


@unusual_share.mistake(
    "You give shares to a percentile function, which counts from 0 to 100. Multiply by 100, or use "
    "`np.nanquantile`."
)
def shares_as_percent(reference: Array, new: Array, level: float) -> Any:
    return shares(new, np.nanpercentile(reference, [(1 - level) / 2, (1 + level) / 2]))


@unusual_share.mistake(
    "One NaN in `reference` makes both ends NaN, and then no value ever counts as outside. Skip "
    "the gaps, as `np.nanquantile` does."
)
def gaps_spoil_the_range(reference: Array, new: Array, level: float) -> Any:
    return shares(new, middle(reference, level))


@unusual_share.mistake(
    "You fill the gaps in `reference` with 0, which drags the range towards 0. Leave them out."
)
def gaps_as_zero(reference: Array, new: Array, level: float) -> Any:
    return shares(new, middle(np.nan_to_num(reference), level))


@unusual_share.symptom(
    "You count a gap as outside the range, as happens when you take the opposite of being inside. "
    "Gaps have their own share. Count the values below the low end or above the high one."
)
def gaps_count_as_outside(yours: Any, expected: Any) -> bool:
    return same(yours.outside, sum(expected)) and expected.missing > 0


@unusual_share.symptom(
    "You divide by the number of values that are not NaN. Both results are shares of all the rows "
    "of `new`."
)
def share_of_known(yours: Any, expected: Any) -> bool:
    if expected.missing == 1:
        return np.isnan(yours.outside)
    return expected.missing > 0 and same(yours.outside, expected.outside / (1 - expected.missing))


@unusual_share.symptom("These are counts. Divide by the number of rows in `new`.")
def counts_for_shares(yours: Any, expected: Any, new: Array) -> bool:
    return same(yours.outside, expected.outside * len(new)) and yours.outside > 1


@unusual_share.symptom("This is the share inside the range. Return the share outside it.")
def share_inside(yours: Any, expected: Any) -> bool:
    return same(yours.outside, 1 - sum(expected))


@unusual_share.symptom(
    "You count a value at one of the ends as outside. The range includes them, so use `<` and `>`."
)
def ends_left_out(yours: Any, expected: Any, reference: Array, new: Array, level: float) -> bool:
    return any(np.isin(new, middle(known(reference), level))) and yours.outside > expected.outside


@unusual_share.symptom(
    "You look beyond one end of the range only. A value is unusual if it is below the low end or "
    "above the high one."
)
def one_side_only(yours: Any, reference: Array, new: Array, level: float) -> bool:
    low, high = middle(known(reference), level)
    return any(same(yours.outside, np.mean(side)) for side in (new < low, new > high))


@unusual_share.symptom(
    "You find nothing outside the range. No value is both below one end and above the other, so "
    "join the two comparisons with `|`, and check that neither end is NaN."
)
def nothing_outside(yours: Any, expected: Any) -> bool:
    return yours.outside == 0 < expected.outside


@unusual_share.symptom(
    "You find no gaps, though `new` has some. Nothing equals NaN, not even NaN, so use `np.isnan`, "
    "on the whole of `new`."
)
def no_gaps_found(yours: Any, expected: Any) -> bool:
    return yours.missing == 0 < expected.missing


@unusual_share.symptom(
    "`outside` is right. `missing` is the number of NaNs in `new`, divided by its length.",
    fallback=True,
)
def other_missing(yours: Any, expected: Any) -> bool:
    return same(yours.outside, expected.outside)


@unusual_share.symptom(
    "`missing` is right, and `outside` is not. The ends are the quantiles of `reference` at "
    "`(1 - level) / 2` and at 1 minus that. Count the values beyond them, over all the rows.",
    fallback=True,
)
def other_outside(yours: Any, expected: Any) -> bool:
    return same(yours.missing, expected.missing)


explain_quantile_of_100(unusual_share)
explain_array_slips(unusual_share)
