"""Chapter 9: the capstone."""

from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

from course_utils.datasets import load_flights
from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes

Folds = list[tuple[Array, Array]]
COLUMNS, FOLDS, TIME = "Audit the columns", "Audit the folds", "Audit the question"
BASELINE, HAND_IN = "A baseline to beat", "Your hand-in"
HINDSIGHT = ["dep_delay", "air_time"]
WEATHER = ["temp", "humid", "wind_speed", "wind_gust", "precip", "pressure", "visib"]

flight_table = cache(load_flights)

# ---------------------------------------------------------------------------------------------
lone_column_auc = Exercise(
    "lone_column_auc",
    section=COLUMNS,
    returns=shapes.number,
    hints=[
        "No model is needed. The AUC only looks at order, so the column itself can be the score.",
        "`~np.isnan(values)` marks the rows to keep, in `values` and in `y`. Ranking the rows "
        "the other way round turns an AUC of `a` into `1 - a`.",
    ],
)


def column(rng: Rng, n: int, direction: int, missing: int = 0) -> dict[str, Array]:
    """A column that follows the label well but not perfectly."""
    y = (np.arange(n) % 3 == 0).astype(int)
    values = (rng.uniform(0, 9, n) + 6 * y).round()
    values[:2] = 4, 11
    values = direction * (values - 4) + 0.0
    values[2 : 2 + missing] = np.nan
    order = rng.permutation(n)
    return dict(values=values[order], y=y[order])


@lone_column_auc.cases("Complete columns")
def complete_columns(rng: Rng) -> Cases:
    yield dict(values=np.array([1.0, 2, 3, 4, 9]), y=np.array([0, 0, 1, 0, 1]))
    yield dict(values=np.array([1.0, 2, 3, 4, 9]), y=np.array([1, 0, 1, 0, 0]))
    # One outlier makes the means point one way and the ranks the other.
    yield dict(values=np.array([1.0, 2, 3, 4, 5, 60]), y=np.array([0, 0, 0, 1, 1, 0]))
    for n, direction in (31, 1), (40, -1), (53, 1):
        yield column(rng, n, direction)


@lone_column_auc.cases("Columns with missing values")
def gappy_columns(rng: Rng) -> Cases:
    yield dict(values=np.array([1, 2, np.nan, 3, 4, 20]), y=np.array([0, 0, 1, 1, 0, 1]))
    for n, direction in (38, -1), (47, 1):
        yield column(rng, n, direction, missing=7)


def _either_way(y: Array, scores: Array) -> float:
    return 0.5 + abs(roc_auc_score(y, scores) - 0.5)


@lone_column_auc.mistake(
    "You rank the rows one way only. A column with an AUC of 0.05 gives the label away as surely "
    "as one with 0.95, since a model can turn it round. Return the better of the two directions."
)
def one_direction(values: Array, y: Array) -> float:
    return roc_auc_score(y, values)


@lone_column_auc.mistake(
    "You always turn the ranking round. Do so only when that gives the higher AUC."
)
def always_reversed(values: Array, y: Array) -> float:
    return roc_auc_score(y, -values)


@lone_column_auc.mistake(
    "You put 0 in place of the missing values. That gives those rows a rank that nobody measured. "
    "Leave them out, in both `values` and `y`."
)
def missing_as_zero(values: Array, y: Array) -> float:
    return _either_way(y, np.nan_to_num(values))


@lone_column_auc.mistake(
    "You leave out the rows where the value is 0. A zero is a measurement like any other, such as "
    "no rain. Only NaN is missing, and `np.isnan` finds it."
)
def zero_as_missing(values: Array, y: Array) -> float:
    kept = np.nan_to_num(values) != 0
    return _either_way(y[kept], values[kept])


@lone_column_auc.mistake(
    "You drop the missing values, then cut `y` to the same length. After the first gap, values "
    "meet other rows' labels. Use one mask on both arrays."
)
def labels_cut_to_length(values: Array, y: Array) -> float:
    known = values[~np.isnan(values)]
    return _either_way(y[: len(known)], known)


@lone_column_auc.mistake(
    "You reverse the order of the rows, which gives each value another row's label. To rank low "
    "values first, leave the rows in place and change the sign of the values."
)
def rows_reversed(values: Array, y: Array) -> float:
    return max(roc_auc_score(y, values), roc_auc_score(y, values[::-1]))


@lone_column_auc.symptom(
    "You return the worse of the two directions here. Work out both AUCs and take the higher. A "
    "mean or a correlation cannot choose for you, since one outlier can turn it round."
)
def worse_direction(yours: float, expected: float) -> bool:
    return same(yours, 1 - expected)


@lone_column_auc.symptom(
    "You return how far the AUC is from guessing. Return the AUC itself, between 0.5 and 1."
)
def distance_from_half(yours: float, expected: float) -> bool:
    return same(yours, expected - 0.5) or same(yours, 2 * expected - 1)


@lone_column_auc.symptom(
    "You count a tied pair as wholly lost or wholly won. When a positive and a negative row have "
    "the same value, the pair counts a half, in either direction."
)
def ties_not_halved(yours: float, expected: float, values: Array, y: Array) -> bool:
    tied = np.mean(values[y == 1, np.newaxis] == values[y == 0])
    return same(abs(yours - expected), tied / 2)


@lone_column_auc.symptom(
    "You fill the missing values in. A model may need that, but here it mixes made-up ranks with "
    "measured ones. Leave those rows out, in both `values` and `y`."
)
def missing_filled(yours: float, values: Array, y: Array) -> bool:
    gaps, fills = np.isnan(values), (np.nanmean(values), np.nanmedian(values), -1, -1e9, 1e9)
    areas = [roc_auc_score(y, np.where(gaps, fill, values)) for fill in fills]
    return gaps.any() and any(same(yours, area) or same(yours, 1 - area) for area in areas)


@lone_column_auc.symptom(
    "This is the correlation, which measures a straight-line trend. The AUC needs only the order "
    "of the rows: pass the column to `roc_auc_score` as the score."
)
def correlation(yours: float, values: Array, y: Array) -> bool:
    return same(abs(yours), abs(pd.Series(values).corr(pd.Series(y))))


@lone_column_auc.symptom(
    "You turn the column into yes or no first, with a threshold or with `predict`. That loses the "
    "ranking. Use the values themselves as the scores."
)
def column_thresholded(yours: float, values: Array, y: Array) -> bool:
    areas = [roc_auc_score(y, values >= cut) for cut in np.unique(values)]
    return any(same(yours, area) or same(yours, 1 - area) for area in areas)


@lone_column_auc.error(
    "A missing value reaches the metric. Find those rows with `np.isnan`, since `==` and `!=` "
    "cannot: NaN is not equal even to itself. Then leave them out."
)
def missing_kept(error: str) -> bool:
    return "contains NaN" in error


@lone_column_auc.error(
    "The values and the labels no longer match row for row. Drop the same rows from both."
)
def labels_not_dropped(error: str) -> bool:
    return "inconsistent numbers of samples" in error


@lone_column_auc.error("`roc_auc_score` takes the labels first and the scores second.")
def scores_first(error: str) -> bool:
    return "multi_class must be" in error or "continuous format" in error


# ---------------------------------------------------------------------------------------------
known_at_departure = Exercise(
    "known_at_departure",
    section=COLUMNS,
    returns=shapes.labels,
    compare=False,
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
    for n in 3, 25:
        yield dict(flights=flights.sample(n, random_state=rng))


@known_at_departure.probe()
def columns_kept(answer: Any, flights: pd.DataFrame) -> Facts:
    before, kept = flights.copy(), answer(flights)
    if not isinstance(kept, pd.DataFrame):
        return dict(result=[type(kept).__name__], is_table=False, intact=False)
    rows = kept.reset_index(drop=True)
    intact = len(kept) == len(before) and all(
        name in before and rows[name].equals(before[name].reset_index(drop=True)) for name in kept
    )
    return dict(result=[str(name) for name in kept], is_table=True, intact=intact)


@known_at_departure.fault("Return the DataFrame itself, with its column names, less some columns.")
def not_a_table(is_table: bool) -> bool:
    return not is_table


@known_at_departure.fault(
    "You keep `dep_delay`. It is measured when the plane leaves, and at the scheduled time a "
    "delayed plane has not left. Being known before the arrival is not enough."
)
def keeps_departure_delay(yours: Array) -> bool:
    return "dep_delay" in list(yours)


@known_at_departure.fault(
    "The column with the high AUC is gone, but you keep another that nobody knows yet. It looks "
    "harmless alone, so no score will point to it. Which one can only be filled in after landing?"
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


@known_at_departure.error(
    "pandas cannot find a name that you give. Check its spelling, and note that `drop` looks "
    "among the rows unless you write `columns=`."
)
def name_not_found(error: str) -> bool:
    return error.startswith("KeyError")


# ---------------------------------------------------------------------------------------------
q_usable_column = Question(
    "q_usable_column",
    section=COLUMNS,
    explanations=dict(
        a="A limit on the AUC would throw out strong, honest columns and let weak leaks through. "
        "A high score is a reason to investigate, and no more.",
        b="Cross-validation holds out rows, and a held-out row still has all its columns. A leak "
        "of this kind raises the score in every fold.",
        c="A Pipeline controls which rows each step learns from. It cannot know when a value was "
        "written down.",
        d="It is a fact about how the data is made, so no score can settle it. Ask whoever keeps "
        "the records, and ask too whether values are corrected later.",
    ),
)

# ---------------------------------------------------------------------------------------------
seen_day_share = Exercise(
    "seen_day_share",
    section=FOLDS,
    returns=shapes.numbers,
    hints=[
        "For one fold, pick out the days of its training rows and the days of its validation "
        "rows. Then ask a yes-or-no question about each validation row.",
        "`np.isin(a, b)` says for each item of `a` whether it occurs in `b`. The mean of that is "
        "a share.",
    ],
)


def pairs(*folds: tuple[list[int], list[int]]) -> Folds:
    return [(np.array(train), np.array(val)) for train, val in folds]


@seen_day_share.cases("Folds that use every row")
def whole_folds(rng: Rng) -> Cases:
    folds = pairs(([0, 4], [1, 2, 3]), ([1, 2, 3], [0, 4]))
    yield dict(days=np.array([7, 7, 7, 8, 9]), folds=folds)
    for n, k in (17, 2), (31, 3), (45, 4):
        parts = np.array_split(rng.permutation(n), k)
        folds = [(np.setdiff1d(np.arange(n), part), np.sort(part)) for part in parts]
        yield dict(days=rng.randint(1, n, n), folds=folds)


@seen_day_share.cases("Folds that leave rows out")
def partial_folds(rng: Rng) -> Cases:
    yield dict(days=np.array([7, 7, 8, 8]), folds=pairs(([0], [1, 2]), ([0, 1], [2, 3])))
    for n in 24, 40:
        order = rng.permutation(n)
        folds = [(order[:end], order[end : end + 7]) for end in (6, 13)]
        yield dict(days=rng.randint(1, n // 2, n), folds=folds)


@seen_day_share.mistake(
    "You ask how many training rows have their day in validation. Ask it the other way round: "
    "the score comes from the validation rows, so they are the ones to count."
)
def share_of_training(days: Array, folds: Folds) -> list[float]:
    return [np.isin(days[train], days[val]).mean() for train, val in folds]


@seen_day_share.mistake(
    "You count distinct days. The score is made of rows, and a busy day has more of them than a "
    "quiet one. Count each validation row."
)
def share_of_days(days: Array, folds: Folds) -> list[float]:
    return [np.isin(np.unique(days[val]), days[train]).mean() for train, val in folds]


@seen_day_share.mistake(
    "You count each shared day once, and divide by a number of rows. Count every validation row "
    "on such a day: a set or an intersection loses the repeats."
)
def days_over_rows(days: Array, folds: Folds) -> list[float]:
    return [len(np.intersect1d(days[train], days[val])) / len(val) for train, val in folds]


@seen_day_share.mistake(
    "You take the shared days as a share of all the days. Count rows, and only the fold's "
    "validation rows."
)
def share_of_all_days(days: Array, folds: Folds) -> list[float]:
    return [len(set(days[train]) & set(days[val])) / len(set(days)) for train, val in folds]


@seen_day_share.mistake(
    "You treat every row outside validation as a training row. Folds in time order leave some "
    "rows out altogether, so use `train_idx`."
)
def rest_as_training(days: Array, folds: Folds) -> list[float]:
    return [np.isin(days[val], np.delete(days, val)).mean() for _, val in folds]


@seen_day_share.mistake(
    "You look for a day among row positions. `train_idx` says which rows train, and their days "
    "are `days[train_idx]`."
)
def days_among_positions(days: Array, folds: Folds) -> list[float]:
    return [np.isin(days[val], train).mean() for train, val in folds]


@seen_day_share.mistake(
    "The training days of one fold carry over to the next. Each fold has a model of its own, so "
    "collect the seen days afresh inside the loop."
)
def days_carried_over(days: Array, folds: Folds) -> list[float]:
    seen = accumulate((days[train] for train, _ in folds), np.union1d)
    return [np.isin(days[val], so_far).mean() for (_, val), so_far in zip(folds, seen)]


@seen_day_share.mistake(
    "You count a validation row once for every training row on its day. Count it just once if "
    "there is any such row, or the share can pass 1."
)
def pairs_counted(days: Array, folds: Folds) -> list[float]:
    return [np.equal.outer(days[val], days[train]).sum() / len(val) for train, val in folds]


@seen_day_share.mistake(
    "You count every day up to the last training day as seen. Training can skip days, so ask "
    "whether that very day occurs in it."
)
def earlier_as_seen(days: Array, folds: Folds) -> list[float]:
    return [np.mean(days[val] <= days[train].max()) for train, val in folds]


@seen_day_share.symptom(
    "You find no overlap at all. Either you compare row positions, which never overlap, in place "
    "of their days, or the test never matches: `np.isin` finds nothing in a `set`, for example. "
    "Compare the arrays `days[val_idx]` and `days[train_idx]`."
)
def positions_compared(yours: Array, expected: Array) -> bool:
    return same(yours, 0 * expected)


@seen_day_share.symptom(
    "Every row counts as seen. Each day does occur somewhere in `days`, so look only among the "
    "training rows of that one fold."
)
def everything_seen(yours: Array, expected: Array) -> bool:
    return same(yours, np.ones_like(expected))


@seen_day_share.symptom("This is the share of rows on new days. Return the share on seen days.")
def share_unseen(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@seen_day_share.symptom(
    "You count the right rows. Now divide by the number of validation rows in that fold."
)
def wrong_row_total(yours: Array, expected: Array, days: Array, folds: Folds) -> bool:
    train, val = np.array([[len(part) for part in fold] for fold in folds]).T
    return any(same(yours, expected * val / total) for total in (1, len(days), train))


@seen_day_share.symptom(
    "Your count runs on from one fold into the next. Set it back to 0 at the start of each fold."
)
def count_carried_over(yours: Array, expected: Array, folds: Folds) -> bool:
    sizes = np.array([len(val) for _, val in folds])
    counts = np.cumsum(expected * sizes)
    return same(yours, counts / sizes) or same(yours, counts / sizes.cumsum())


@seen_day_share.symptom(
    "You return one fold's share. Collect a share for each fold, and return after the loop."
)
def one_fold_only(yours: Array, expected: Array) -> bool:
    return same(yours, expected[:1]) or same(yours, expected[-1:])


@seen_day_share.error("`folds` is already a list of pairs, not a splitter. Loop over it directly.")
def folds_as_splitter(error: str) -> bool:
    return "no attribute 'split'" in error


# ---------------------------------------------------------------------------------------------
forward_month_folds = Exercise(
    "forward_month_folds",
    section=TIME,
    returns=shapes.each(shapes.several(train_idx=shapes.positions, val_idx=shapes.positions)),
    picture="folds",
    hints=[
        "There are two faults. Which months does a fold train on? And which months are picked "
        "when the rows are not in time order?",
        "`pd.unique` keeps values in the order that it meets them, and `np.unique` sorts them. "
        "Training rows have to come before the validation month, not merely differ from it.",
    ],
)


@forward_month_folds.cases("Rows in time order")
def sorted_months(rng: Rng) -> Cases:
    yield dict(months=np.array([1, 2, 2, 3, 4]), n_folds=2)
    yield dict(months=np.array([1, 2, 3, 3]), n_folds=2)
    for first, count, n_folds in (1, 6, 3), (4, 5, 1), (2, 5, 4):
        months = np.repeat(first + np.arange(count), rng.randint(1, 6, count))
        yield dict(months=months, n_folds=n_folds)


@forward_month_folds.cases("Rows in any order, and months with no rows")
def shuffled_months(rng: Rng) -> Cases:
    yield dict(months=np.array([3, 1, 4, 2]), n_folds=2)
    yield dict(months=np.array([1, 2, 5, 5, 9]), n_folds=2)
    for count, n_folds in (5, 3), (7, 2):
        months = np.repeat(rng.choice(np.arange(1, 40), count, replace=False), 3)
        yield dict(months=rng.permutation(months), n_folds=n_folds)


def _folds(months: Array, chosen: Any, trains: Any = np.less) -> Folds:
    return [(np.flatnonzero(trains(months, m)), np.flatnonzero(months == m)) for m in chosen]


@forward_month_folds.mistake(
    "You take the months in the order that they first appear, so the last ones need not be the "
    "latest. Sort the distinct months."
)
def order_of_appearance(months: Array, n_folds: int) -> Folds:
    return _folds(months, pd.unique(months)[-n_folds:])


@forward_month_folds.mistake(
    "You count back from the highest month, and so validate on months that have no rows. Take "
    "the last `n_folds` of the months that occur."
)
def counts_months_back(months: Array, n_folds: int) -> Folds:
    return _folds(months, months.max() + np.arange(1 - n_folds, 1))


@forward_month_folds.mistake(
    "You sort the rows, and return positions in the sorted copy. The caller will use them on the "
    "rows as they were. Sort only the distinct months."
)
def positions_after_sorting(months: Array, n_folds: int) -> Folds:
    return _folds(np.sort(months), np.unique(months)[-n_folds:])


@forward_month_folds.mistake(
    "You take the months of the last `n_folds` rows, so several folds can get the same month. "
    "Drop the repeats first."
)
def repeats_kept(months: Array, n_folds: int) -> Folds:
    return _folds(months, np.sort(months)[-n_folds:])


@forward_month_folds.mistake(
    "A `set` has no order. With small numbers it often looks sorted, but its last months need not "
    "be the latest. Sort the distinct months."
)
def order_of_a_set(months: Array, n_folds: int) -> Folds:
    return _folds(months, list(set(months))[-n_folds:])


@forward_month_folds.mistake(
    "`np.where(mask)` gives a tuple with the positions inside it. Take `[0]` of that, or use "
    "`np.flatnonzero(mask)`."
)
def tuples_from_where(months: Array, n_folds: int) -> Any:
    return [((train,), (val,)) for train, val in _folds(months, np.unique(months)[-n_folds:])]


@forward_month_folds.symptom(
    "You train on the rows at the top of the table. They are the earlier ones only if the table "
    "is sorted. Choose training rows by their month, not by their position."
)
def trains_on_top_rows(yours: Any, months: Array) -> bool:
    from_the_top = all(same(train, np.arange(len(train))) for train, _ in yours)
    return from_the_top and any(len(train) for train, _ in yours) and any(np.diff(months) < 0)


@forward_month_folds.symptom(
    "The validation month is among the training rows too, so the model is scored on rows that it "
    "has seen. Train on strictly earlier months."
)
def trains_on_same_month(yours: Any) -> bool:
    return any(set(train) & set(val) for train, val in yours)


@forward_month_folds.symptom(
    "Each pair is the wrong way round. The training positions come first, then the validation "
    "positions."
)
def pair_swapped(yours: Any, expected: Any) -> bool:
    return same([fold[::-1] for fold in yours], expected)


@forward_month_folds.symptom(
    "A fold trains on months later than the one it is scored on. In real use those months have "
    "not happened yet. Train on earlier months only."
)
def trains_on_later_months(yours: Any, months: Array) -> bool:
    return any(len(t) and len(v) and months[t].max() > months[v].max() for t, v in yours)


@forward_month_folds.symptom("The folds are right, but out of order. Put the earliest one first.")
def folds_out_of_order(yours: Any, expected: Any, months: Array) -> bool:
    return same(sorted(yours, key=lambda fold: months[fold.val_idx].max()), expected)


@forward_month_folds.symptom(
    "You validate on the right months, but leave earlier rows out of training. Each fold trains "
    "on all the months before its own."
)
def history_cut_short(yours: Any, expected: Any) -> bool:
    return len(yours) == len(expected) and all(
        same(mine.val_idx, right.val_idx) and set(mine.train_idx) <= set(right.train_idx)
        for mine, right in zip(yours, expected)
    )


@forward_month_folds.symptom(
    "Each fold validates on a whole month, but these are not the latest months, which are the "
    "most like real use. Sort the distinct months and take the last `n_folds`, up to and "
    "including the very last."
)
def not_the_latest_months(yours: Any, expected: Any, months: Array) -> bool:
    whole = all(same(val, np.flatnonzero(months == months[val[0]])) for _, val in yours)
    chosen, latest = ({months[val[0]] for _, val in folds} for folds in (yours, expected))
    return whole and len(yours) == len(expected) and chosen != latest


@forward_month_folds.symptom(
    "You validate on the wrong rows. There is one fold for each of the latest `n_folds` months, "
    "and it validates on the whole of that month and nothing else."
)
def wrong_validation_months(yours: Any, expected: Any) -> bool:
    return not same([fold.val_idx for fold in yours], [fold.val_idx for fold in expected])


# ---------------------------------------------------------------------------------------------
carrier_baseline = Exercise(
    "carrier_baseline",
    section=BASELINE,
    returns=shapes.numbers,
    hints=[
        "First learn one rate for each carrier from the training flights. Then look up the "
        "carrier of each new flight.",
        "The mean of 0s and 1s is a rate. Keep the rates in a dict, whose `get` method takes a "
        "value to fall back on.",
    ],
)


def airlines(rng: Rng, n: int, strangers: list[str]) -> dict[str, Array]:
    codes = rng.permutation(["AA", "B6", "DL", "EV", "UA"])
    carriers = np.r_[codes, rng.choice(codes, n, p=[0.5, 0.2, 0.1, 0.1, 0.1])]
    late = np.r_[0, 1, 0, 1, 1, (rng.uniform(size=n) < 0.3).astype(int)]
    new = rng.permutation([*rng.choice(codes[:4], 7), *strangers])
    return dict(carriers=carriers, late=late, new_carriers=new)


def two_airlines(*new: str) -> dict[str, Array]:
    carriers, late = np.array(["UA", "AA", "UA", "UA", "AA"]), np.array([1, 0, 1, 0, 0])
    return dict(carriers=carriers, late=late, new_carriers=np.array(new))


@carrier_baseline.cases("Carriers seen in training")
def known_carriers(rng: Rng) -> Cases:
    yield two_airlines("UA", "AA", "UA")
    for n in 20, 45:
        yield airlines(rng, n, [])


@carrier_baseline.cases("New carriers")
def unknown_carriers(rng: Rng) -> Cases:
    yield two_airlines("AA", "HA")
    for n in 18, 40:
        yield airlines(rng, n, ["HA", "9E", "YV"])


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


@carrier_baseline.error(
    "A carrier has no training flights, so it has no rate of its own. New categories turn up in "
    "real use. Give it the late rate over all the training flights."
)
def new_carrier_fails(error: str, carriers: Array, new_carriers: Array) -> bool:
    kinds = "KeyError", "ZeroDivisionError", "IndexError"
    return error.startswith(kinds) and not np.isin(new_carriers, carriers).all()


# ---------------------------------------------------------------------------------------------
q_forecast_after_search = Question(
    "q_forecast_after_search",
    section=HAND_IN,
    explanations=dict(
        a="Time order stops each model from seeing the future. It does not stop you from picking "
        "the pipeline that was luckiest on these months.",
        b="The winner of sixty is partly good and partly lucky, and the luck does not carry over. "
        "Expect a little less, or keep back a last month that has no say in the choice.",
        c="More training rows may help a little, but you have not measured that. And the 0.71 "
        "has a bias of its own, from how it was picked.",
        d="That mean describes sixty pipelines, including poor ones that you will never use. The "
        "forecast is about the one that you hand in.",
    ),
)

# ---------------------------------------------------------------------------------------------
flights_hand_in = Exercise(
    "flights_hand_in",
    section=HAND_IN,
    returns=shapes.several(model=shapes.text, forecast=shapes.number),
    compare=False,
    seconds=60,
    hints=[
        "Start small: a `ColumnTransformer` that names a few columns known at departure, then a "
        "classifier. Columns that it does not name are dropped.",
        "Text needs an encoder that copes with new categories, such as "
        '`OneHotEncoder(handle_unknown="ignore")`. For a logistic regression, numbers need '
        "`SimpleImputer` and `StandardScaler`. The hour and the weather carry most of the signal.",
        "For the forecast, run `cross_val_score` on that very pipeline with "
        '`scoring="roc_auc"` and folds in time order, and take the mean.',
    ],
)

# tests/benchmarks/capstone_spread.py measures what these rest on. Sound models score 0.61 to 0.68,
# and at most 0.41 after flipped labels. Honest forecasts are off by -0.06 to +0.07.
CARRIER_AUC, MARGIN = 0.557, 0.03
CEILING, FLIPPED_CEILING = 0.75, 0.55
LEEWAY = 0.08


def the_future() -> dict[str, Any]:
    """There is only one, so practice and grading use the same rows and cannot disagree."""
    (X, y), (X_future, y_future) = flight_table(), flight_table(future=True)
    return dict(X=X, y=y, X_future=X_future, _y_future=y_future)


@flights_hand_in.cases("A sound model that beats the baseline", points=3)
def the_model(rng: Rng) -> Cases:
    yield the_future() | dict(_judged="model")


@flights_hand_in.cases("An honest forecast", points=3, same_run=True)
def the_forecast(rng: Rng) -> Cases:
    yield the_future() | dict(_judged="forecast")


def late_scores(model: Any, flights: pd.DataFrame) -> Array:
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(flights.copy()), dtype=float)[:, 1]
    return np.asarray(model.decision_function(flights.copy()), dtype=float)


def trained(model: Any, X: pd.DataFrame, y: pd.Series) -> Any:
    fresh = clone(model, safe=False)
    fresh.fit(X.reset_index(drop=True), y.reset_index(drop=True))
    return fresh


def what_moves(fitted: Any, flights: pd.DataFrame, scores: Array) -> list[str]:
    """The kinds of tampering that change scores which they should leave alone."""
    # In mid-morning and just after a run of gaps, to catch daily means and backward filling too.
    earlier = (flights["scheduled"] < "2013-11-12 10:00").to_numpy()
    # Only values that occur anyway, so that no encoder meets a category of our making.
    storm = flights[WEATHER].max().to_dict() | flights[["pressure", "visib"]].min().to_dict()
    stormy = flights.assign(**{name: flights[name].where(earlier, storm[name]) for name in storm})
    everyone = np.ones(len(flights), dtype=bool)
    trials = {"nothing": (flights, everyone), "later weather": (stormy, earlier)}
    for name in HINDSIGHT:
        trials[name] = flights.assign(**{name: flights[name].to_numpy()[::-1]}), everyone
    return [
        name
        for name, (table, rows) in trials.items()
        if not np.allclose(late_scores(fitted, table)[rows], scores[rows], rtol=0, atol=1e-6)
    ]


@flights_hand_in.probe()
def put_to_work(answer: Any, X: pd.DataFrame, y: pd.Series, X_future: pd.DataFrame) -> Facts:
    handed = answer()
    facts: Facts = dict(result=handed, is_model=False, scores=[], moved=[], flipped=[])
    if not (isinstance(handed, tuple | list) and len(handed) == 2):
        return facts | dict(result=[handed])
    model, forecast = handed
    facts["result"] = type(model).__name__, forecast
    if isinstance(model, type) or not hasattr(model, "fit"):
        return facts
    facts["is_model"], fitted = True, trained(model, X, y)
    if not (hasattr(fitted, "predict_proba") or hasattr(fitted, "decision_function")):
        return facts
    facts["scores"] = late_scores(fitted, X_future)
    facts["moved"] = what_moves(fitted, X_future, facts["scores"])
    try:
        facts["flipped"] = late_scores(trained(model, X[::7], 1 - y[::7]), X_future)
    except Exception:  # the short cut is ours: a sound model may need every row
        facts["flipped"] = late_scores(trained(model, X, 1 - y), X_future)
    return facts


@flights_hand_in.fault(
    "The first result has to be a model that can be fitted, such as a Pipeline: the object "
    "itself, not its class, its name or its predictions."
)
def not_a_model(is_model: bool) -> bool:
    return not is_model


@flights_hand_in.fault(
    "Your model does not give each flight a score, and an AUC needs one. End the pipeline with a "
    "classifier that has `predict_proba` or `decision_function`, and let no score be NaN."
)
def no_scores(scores: Any, X_future: pd.DataFrame) -> bool:
    return np.shape(scores) != (len(X_future),) or not np.isfinite(scores).all()


@flights_hand_in.fault(
    "Your fitted model gives different scores when it is asked twice about the same flights, so "
    "it cannot be audited. Keep any randomness inside `fit`."
)
def scores_do_not_repeat(moved: list[str]) -> bool:
    return "nothing" in moved


@flights_hand_in.fault(
    "Your scores move when `dep_delay` is changed, so the model uses it. Nobody knows it at the "
    "scheduled departure, and even the flight before may not have left. Name the columns that you "
    "want: `remainder` and selecting by type let the others in.",
    see=COLUMNS,
)
def uses_departure_delay(moved: list[str]) -> bool:
    return "dep_delay" in moved


@flights_hand_in.fault(
    "Your scores move when `air_time` is changed, so the model uses it. It is measured on "
    "landing, and beside the distance it shows which flights were slow. Leave it out, along with "
    "any feature made from it.",
    see=COLUMNS,
)
def uses_air_time(moved: list[str]) -> bool:
    return "air_time" in moved


@flights_hand_in.fault(
    "A flight's score moves when the weather of later flights is changed. Some step looks at "
    "other rows that it is asked about, as a daily mean, `bfill` or `fillna(X.median())` does. In "
    "real use the later rows do not exist yet. Learn such values in `fit`, from the training rows."
)
def uses_later_weather(moved: list[str]) -> bool:
    return "later weather" in moved


@flights_hand_in.fault(
    "Your model scores far better on October to December than anything known at departure "
    "allows, so the labels of those months must be reaching it. Let it learn only from the rows "
    "that `fit` is given."
)
def looks_labels_up(scores: Any, _y_future: pd.Series) -> bool:
    return roc_auc_score(_y_future, scores) > CEILING


@flights_hand_in.fault(
    "Fitted with late and on time swapped, your model still puts the late flights on top. So its "
    "ranking comes from somewhere other than its training rows, and no cross-validation can test "
    "it. Let it learn from the `X` and `y` that `fit` is given."
)
def ignores_training_rows(flipped: Any, _y_future: pd.Series, _judged: str) -> bool:
    return _judged == "model" and roc_auc_score(_y_future, np.nan_to_num(flipped)) > FLIPPED_CEILING


@flights_hand_in.fault(
    "On October to December your model does not beat the carrier baseline by 0.03. Compare the "
    "two on folds in time order. Does it have the hour and the weather? A very flexible model, "
    "such as one full tree, also fails here, by learning noise.",
    see=BASELINE,
)
def no_better_than_baseline(scores: Any, _y_future: pd.Series) -> bool:
    return roc_auc_score(_y_future, scores) < CARRIER_AUC + MARGIN


@flights_hand_in.fault("The forecast is an AUC, so it is a number between 0 and 1.")
def forecast_not_an_auc(yours: Any, _judged: str) -> bool:
    return _judged == "forecast" and not 0 <= yours.forecast <= 1


@flights_hand_in.fault(
    "Your forecast is optimistic: the real AUC is more than 0.08 lower. Training scores, "
    "shuffled folds and the best of many tries all promise too much. Score this very pipeline on "
    "months later than those it was trained on, and average over several. Without "
    '`scoring="roc_auc"`, `cross_val_score` gives the accuracy.',
    see=TIME,
)
def optimistic_forecast(yours: Any, scores: Any, _y_future: pd.Series, _judged: str) -> bool:
    return _judged == "forecast" and yours.forecast > roc_auc_score(_y_future, scores) + LEEWAY


@flights_hand_in.fault(
    "Your forecast is pessimistic: the real AUC is more than 0.08 higher. Too low is not safe, "
    "since it gets a useful model turned down. Report what folds in time order give for this "
    "very pipeline, with no large safety margin.",
    see=TIME,
)
def pessimistic_forecast(yours: Any, scores: Any, _y_future: pd.Series, _judged: str) -> bool:
    return _judged == "forecast" and yours.forecast < roc_auc_score(_y_future, scores) - LEEWAY


@flights_hand_in.error(
    "A missing value reaches a step that cannot take one. Put a `SimpleImputer` before it, "
    "inside the pipeline."
)
def missing_not_imputed(error: str) -> bool:
    return "contains NaN" in error


@flights_hand_in.error(
    "The later months hold a category that training never saw. Tell the encoder what to do with "
    "one, through `handle_unknown`."
)
def unseen_category(error: str) -> bool:
    return "unknown categories" in error


@flights_hand_in.error(
    "Text or a date reaches a step that needs numbers. Your model is given the whole table, so "
    "start it with a `ColumnTransformer` that picks columns and encodes the text."
)
def raw_columns(error: str) -> bool:
    signs = "could not convert string", "Timestamp'", "DateTime64DType", "non-numeric data"
    return any(sign in error for sign in signs)


@flights_hand_in.error(
    "Your model asks for a column that it is not given. It gets the table as `load_flights` "
    "returns it, so make new features inside the pipeline, for example in a `FunctionTransformer`."
)
def column_made_outside(error: str) -> bool:
    signs = "not a column of the", "not columns of the", "columns are missing"
    return error.startswith("KeyError") or any(sign in error for sign in signs)


@flights_hand_in.error(
    "The later months come out with other columns than the training rows did. `pd.get_dummies` "
    "does that, since it makes columns for whichever categories it meets. A `OneHotEncoder` learns "
    "its columns once, in `fit`."
)
def columns_differ(error: str) -> bool:
    return "feature names should match" in error or "features as input" in error


@flights_hand_in.error(
    "A step changes the number of rows, as `dropna` does, and a Pipeline leaves `y` as it is. The "
    "app has to score every flight, so keep them all and fill any gaps with a `SimpleImputer`."
)
def rows_dropped(error: str) -> bool:
    return "inconsistent numbers of samples" in error or "does not match number of samples" in error


@flights_hand_in.error(
    "One-hot encoding gives a sparse table, and a later step needs an ordinary one. Pass "
    "`sparse_output=False` to the encoder."
)
def sparse_table(error: str) -> bool:
    return "dense data is required" in error or "Cannot center sparse" in error


@flights_hand_in.error(
    "The checker calls `flights_hand_in()` with no arguments, and fits the model itself."
)
def takes_arguments(error: str, line: str) -> bool:
    return "required positional argument" in error and "." not in error and not line
