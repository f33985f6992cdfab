"""Folds that train on earlier months and validate on the next."""

from typing import Any

import numpy as np
import pandas as pd

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.capstone.shared import TIME, Folds

forward_month_folds = Exercise(
    "forward_month_folds",
    section=TIME,
    returns=shapes.each(shapes.several(train_idx=shapes.positions, val_idx=shapes.positions)),
    picture="folds",
    form="a list with one `(train_idx, val_idx)` pair of row positions for each fold",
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
    "has seen. Train on strictly earlier months.",
    central=True,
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
    "not happened yet. Train on earlier months only.",
    central=True,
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
