"""How many validation rows share a day with training rows."""

from itertools import accumulate
from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.capstone.shared import Folds

FOLDS = "Audit the folds"

seen_day_share = Exercise(
    "seen_day_share",
    section=FOLDS,
    returns=shapes.numbers,
    form="one share for each fold",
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


@seen_day_share.mistake(
    "You divide the shared days by the distinct training days. The score comes from the "
    "validation rows, so count each of those."
)
def share_of_training_days(days: Array, folds: Folds) -> list[float]:
    return [np.isin(np.unique(days[train]), days[val]).mean() for train, val in folds]


def out_of(shares: Array, totals: Any) -> bool:
    """Whether the shares could be counts divided by those totals, whatever was counted."""
    return len(shares) > 0 and same(shares * totals, np.round(shares * totals))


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


@seen_day_share.symptom(
    "Your results are whole numbers, like counts. Count the validation rows whose day occurs in "
    "training, and divide by the number of validation rows.",
    fallback=True,
)
def counts_for_shares(yours: Array) -> bool:
    return out_of(yours, 1)


@seen_day_share.symptom(
    "You seem to divide by the fold's validation rows, which is right, but to count something "
    "else. Count each validation row once if its day occurs in that same fold's training rows.",
    fallback=True,
)
def other_count(yours: Array, folds: Folds) -> bool:
    return out_of(yours, [len(val) for _, val in folds])


@seen_day_share.symptom(
    "You seem to divide by all the rows, or by the training rows. Both the count and the total "
    "are about one fold's validation rows.",
    fallback=True,
)
def other_rows_as_total(yours: Array, days: Array, folds: Folds) -> bool:
    return out_of(yours, len(days)) or out_of(yours, [len(train) for train, _ in folds])


@seen_day_share.symptom(
    "You seem to divide by a number of distinct days. Both the count and the total are about one "
    "fold's validation rows, with every repeat of a day.",
    fallback=True,
)
def days_as_total(yours: Array, days: Array, folds: Folds) -> bool:
    sides = np.transpose([[len(set(days[rows])) for rows in fold] for fold in folds])
    return any(out_of(yours, totals) for totals in (*sides, len(set(days))))


seen_day_share.error_with(
    "no attribute 'split'",
    id="folds_as_splitter",
    message="`folds` is already a list of pairs, not a splitter. Loop over it directly.",
)
