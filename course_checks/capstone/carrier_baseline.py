"""Score each flight by its carrier's rate of lateness."""

from typing import Any

import numpy as np
import pandas as pd

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.capstone.shared import BASELINE

carrier_baseline = Exercise(
    "carrier_baseline",
    section=BASELINE,
    returns=shapes.numbers,
    form="one score for each flight in `new_carriers`",
    hints=[
        "First learn one rate for each carrier from the training flights. Then look up the "
        "carrier of each new flight.",
        "The mean of 0s and 1s is a rate. Keep the rates in a dict, whose `get` method takes a "
        "value to fall back on.",
    ],
)


def airlines(rng: Rng, n: int, strangers: list[str]) -> dict[str, Array]:
    codes = rng.permutation(["AA", "B6", "DL", "EV", "UA"])
    carriers = np.r_[codes, codes, rng.choice(codes, n, p=[0.5, 0.2, 0.1, 0.1, 0.1])]
    late = np.r_[[0] * 5, [1] * 5, (rng.uniform(size=n) < 0.3).astype(int)]
    new = rng.permutation([*rng.choice(codes[:4], 7), *strangers])
    return dict(carriers=carriers, late=late, new_carriers=new)


def two_airlines(*new: str, aa_late: int = 1) -> dict[str, Array]:
    carriers, late = np.array(["UA", "AA", "UA", "UA", "AA"]), np.array([1, 0, 1, 0, aa_late])
    return dict(carriers=carriers, late=late, new_carriers=np.array(new))


@carrier_baseline.cases("Carriers seen in training")
def known_carriers(rng: Rng) -> Cases:
    yield two_airlines("UA", "AA", "UA")
    for n in 20, 45:
        yield airlines(rng, n, [])


@carrier_baseline.cases("New carriers", points=0.5)
def unknown_carriers(rng: Rng) -> Cases:
    yield two_airlines("AA", "HA")
    for n in 18, 40:
        yield airlines(rng, n, ["HA", "9E", "YV"])


@carrier_baseline.cases("A carrier that was never late", points=0.5)
def spotless_carrier(rng: Rng) -> Cases:
    yield two_airlines("AA", "UA", aa_late=0)
    yield two_airlines("UA", "UA", "AA", aa_late=0)


def _rates(carriers: Array, late: Array) -> pd.Series:
    return pd.Series(late).groupby(carriers).mean()


@carrier_baseline.mistake(
    "For a new carrier you average the carriers' rates, so one with two flights counts as much as "
    "one with thousands. Use the rate over all the training flights."
)
def mean_of_rates(carriers: Array, late: Array, new_carriers: Array) -> Any:
    rates = _rates(carriers, late)
    return rates.reindex(new_carriers).fillna(rates.mean())


@carrier_baseline.mistake(
    "A carrier that was never late gets the overall rate. Its rate of 0 is a real result, but "
    "Python's `or` and `if` treat 0 as false. Test whether the carrier was seen."
)
def zero_as_unseen(carriers: Array, late: Array, new_carriers: Array) -> Any:
    return [_rates(carriers, late).get(code) or late.mean() for code in new_carriers]


@carrier_baseline.mistake(
    "You return one rate for each carrier. Return one for each flight in `new_carriers`, in order."
)
def rate_table(carriers: Array, late: Array, new_carriers: Array) -> Any:
    return _rates(carriers, late)


@carrier_baseline.mistake(
    "You score the training flights. Learn the rates from them, then look up `new_carriers`."
)
def scores_training_flights(carriers: Array, late: Array, new_carriers: Array) -> Any:
    return _rates(carriers, late)[carriers]


@carrier_baseline.symptom(
    "The known carriers are right, but one with no training flights is not. You do know something "
    "about its flights: the late rate over all the training flights. Fall back on that."
)
def no_fallback(yours: Array, expected: Array, carriers: Array, new_carriers: Array) -> bool:
    seen = np.isin(new_carriers, carriers)
    return not seen.all() and same(yours[seen], expected[seen])


@carrier_baseline.symptom(
    "The flights of new carriers are missing from your result, as happens in an inner `merge`. "
    "The app has to score them too. Give them the late rate over all the training flights."
)
def new_carriers_lost(yours: Array, expected: Array, carriers: Array, new_carriers: Array) -> bool:
    return same(yours, expected[np.isin(new_carriers, carriers)])


@carrier_baseline.symptom(
    "Every flight gets the overall rate, so no flight ranks above another and the AUC is 0.5. "
    "Work out a rate for each carrier."
)
def overall_rate_for_all(yours: Array, late: Array) -> bool:
    return len(yours) > 0 and np.allclose(yours, late.mean())


@carrier_baseline.symptom(
    "You count each carrier's late flights, so a big airline looks worse just for being big. "
    "Divide by the number of that carrier's own flights."
)
def late_counts(
    yours: Array, expected: Array, carriers: Array, late: Array, new_carriers: Array
) -> bool:
    counts = expected * (new_carriers[:, np.newaxis] == carriers).sum(axis=1)
    return any(same(yours, counts / total) for total in (1, len(late), late.sum()))


@carrier_baseline.symptom("This is the share of flights on time. A late flight has the label 1.")
def on_time_rate(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@carrier_baseline.symptom(
    "Every score is 0 or 1, like a decision or the label of a single flight. The AUC needs a "
    "ranking, so return the mean of all that carrier's labels, as it is."
)
def rates_as_decisions(yours: Array, expected: Array) -> bool:
    return len(yours) == len(expected) and set(yours) <= {0, 1}


@carrier_baseline.symptom(
    "The rates are right, but they do not line up with `new_carriers`. Give one for each new "
    "flight, repeats included, in the order that the flights come."
)
def rates_misaligned(yours: Array, expected: Array) -> bool:
    return set(yours.round(9)) == set(expected.round(9))


@carrier_baseline.symptom(
    "Your rates are pulled towards the overall rate, as `TargetEncoder` does by default. That can "
    "help with rare carriers, but this baseline is the plain share of each one's flights."
)
def rates_smoothed(yours: Array, expected: Array, late: Array) -> bool:
    between = (yours - expected) * (yours - late.mean()) < 1e-9
    return len(yours) == len(expected) and between.all()


@carrier_baseline.symptom(
    "You do not give one score for each flight in `new_carriers`. Learn a rate for each carrier, "
    "then look up every new flight in order, repeats included.",
    fallback=True,
)
def not_one_per_flight(yours: Array, new_carriers: Array) -> bool:
    return len(yours) != len(new_carriers)


@carrier_baseline.symptom(
    "Some of your scores are above 1, and a share cannot be. Divide each carrier's late flights "
    "by all of its own training flights.",
    fallback=True,
)
def above_one(yours: Array) -> bool:
    return yours.max() > 1


@carrier_baseline.symptom(
    "Each carrier gets one score, but it is not its late rate. That is the plain mean of `late` "
    "over just that carrier's training flights.",
    fallback=True,
)
def other_rate(yours: Array, new_carriers: Array) -> bool:
    return len(set(zip(new_carriers, yours.round(9)))) == len(set(new_carriers))


@carrier_baseline.error(
    "A carrier has no training flights, so it has no rate of its own. New categories turn up in "
    "real use. Give it the late rate over all the training flights."
)
def new_carrier_fails(error: str, carriers: Array, new_carriers: Array) -> bool:
    kinds = "KeyError", "ZeroDivisionError", "IndexError"
    return error.startswith(kinds) and not np.isin(new_carriers, carriers).all()
