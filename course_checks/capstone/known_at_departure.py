"""The columns that are known before a flight leaves."""

from typing import Any

import pandas as pd

from course_checks import Array, Cases, Exercise, Facts, Rng, shapes
from course_checks.capstone.shared import COLUMNS, HINDSIGHT, WEATHER, flight_table

known_at_departure = Exercise(
    "known_at_departure",
    section=COLUMNS,
    returns=shapes.labels,
    compare=False,
    form="a DataFrame",
    hints=[
        "Stand at the gate at the time on the ticket. The plane may still be there. Go down the "
        "table of columns and ask of each: could I look this up now?",
        "A column's AUC cannot settle it. Two columns are measured after that moment, and only "
        "one of them looks suspicious alone.",
    ],
)


@known_at_departure.cases("Flight tables", points=2)
def flight_tables(rng: Rng) -> Cases:
    flights, _ = flight_table()
    yield dict(flights=flights.sample(3, random_state=rng))
    yield dict(flights=flights.sample(25, random_state=rng).iloc[[*range(25), 0]])  # one row twice


@known_at_departure.probe()
def columns_kept(answer: Any, flights: pd.DataFrame) -> Facts:
    before, kept = flights.copy(), answer(flights)
    if not isinstance(kept, pd.DataFrame):
        return dict(result=[type(kept).__name__], is_table=False)
    rows = kept.reset_index(drop=True)
    intact = len(kept) == len(before) and all(
        name in before and rows[name].equals(before[name].reset_index(drop=True)) for name in kept
    )
    names, same_index = [str(name) for name in kept], kept.index.equals(before.index)
    return dict(result=names, is_table=True, intact=intact, same_index=same_index)


@known_at_departure.fault("Return the DataFrame itself, with its column names, less some columns.")
def not_a_table(is_table: bool) -> bool:
    return not is_table


@known_at_departure.fault(
    "You keep `dep_delay`. It is measured when the plane leaves, and at the scheduled time a "
    "delayed plane has not left. Being known before the arrival is not enough.",
    central=True,
)
def keeps_departure_delay(yours: Array) -> bool:
    return "dep_delay" in list(yours)


@known_at_departure.fault(
    "The column with the high AUC is gone, but you keep another that nobody knows yet. It looks "
    "harmless alone, so no score will point to it. Which one can only be filled in after landing?",
    central=True,
)
def keeps_air_time(yours: Array) -> bool:
    return "air_time" in list(yours)


@known_at_departure.fault(
    "You drop weather. It comes from the hour before the scheduled departure, so it is known in "
    "time. A column is not a leak for being useful, or for having gaps."
)
def drops_weather(yours: Array) -> bool:
    return not set(WEATHER) <= set(yours)


@known_at_departure.fault(
    "You drop a column that comes from the timetable, which is known long before the flight. "
    "Keep everything that is known, whether or not a model will use it."
)
def drops_timetable(yours: Array, flights: pd.DataFrame) -> bool:
    return not set(flights) <= {*yours, *HINDSIGHT}


@known_at_departure.fault(
    "The right columns are gone, but the rest of the table differs from the one you were given. "
    "Keep its rows, their order and their values, and add nothing."
)
def table_altered(intact: bool) -> bool:
    return not intact


@known_at_departure.fault(
    "The rows have lost their index, which is what ties each one to its label in `y`. Leave the "
    "index as it is.",
    slip=True,
)
def index_lost(same_index: bool) -> bool:
    return not same_index


known_at_departure.error_with(
    raised="KeyError",
    id="name_not_found",
    message="pandas cannot find a name that you give. Check its spelling, and note that `drop` "
    "looks among the rows unless you write `columns=`.",
)
