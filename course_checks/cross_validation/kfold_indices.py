"""The positions of each of `k` folds."""

from typing import Any

import numpy as np
from sklearn.model_selection import KFold

from course_checks import Array, Cases, Exercise, Rng, same
from course_checks.cross_validation.shared import PAIRS, partition, validated

kfold_indices = Exercise(
    "kfold_indices",
    section="Every row takes a turn",
    returns=PAIRS,
    form="`k` pairs `(train_idx, val_idx)` of row positions",
    by_hand=["sklearn.model_selection"],
    picture="folds",
    hints=[
        "Work out the sizes first. Every fold has `n // k` rows, and the first `n % k` folds have "
        "one more.",
        "Keep a `start` that begins at 0. A fold runs from `start` up to `start + size`, and the "
        "next one starts there. The training rows are all those before it and all those after.",
    ],
)


@kfold_indices.cases("Rows that divide evenly")
def even_folds(rng: Rng) -> Cases:
    yield dict(n=6, k=3)
    yield dict(n=8, k=2)
    for k in 3, 4, 5:
        yield dict(n=k * int(rng.randint(6, 20)), k=k)


@kfold_indices.cases("Leftover rows, and folds of one row")
def uneven_folds(rng: Rng) -> Cases:
    yield from (dict(n=n, k=k) for n, k in [(8, 3), (5, 2), (6, 4), (3, 3)])
    for k, leftover in (4, 1), (5, 3), (7, 6):
        yield dict(n=k * int(rng.randint(2, 7)) + leftover, k=k)


def _library_pairs(n: int, k: int) -> list[tuple[Array, Array]]:
    return list(KFold(k).split(np.arange(n)))


@kfold_indices.mistake(
    "You return the validation folds alone. Each needs its training rows beside it, as a pair "
    "`(train_idx, val_idx)`."
)
def folds_without_training_rows(n: int, k: int) -> list[Array]:
    return [held for _, held in _library_pairs(n, k)]


@kfold_indices.mistake(
    "You return all the training sets, then all the validation sets. Return `k` pairs instead, "
    "each with one of either, so that a loop can unpack them."
)
def two_lists(n: int, k: int) -> list[Any]:
    return list(zip(*_library_pairs(n, k)))


@kfold_indices.mistake(
    "You return only the first pair. Collect a pair for each fold, and `return` after the loop."
)
def first_pair_only(n: int, k: int) -> tuple[Array, Array]:
    return _library_pairs(n, k)[0]


@kfold_indices.mistake(
    "You return only the last pair. Append each pair to a list inside the loop, and return that."
)
def last_pair_only(n: int, k: int) -> tuple[Array, Array]:
    return _library_pairs(n, k)[-1]


@kfold_indices.mistake(
    "Each `train_idx` is a list of folds. Join them into one flat sequence of positions, for "
    "instance with `np.concatenate`."
)
def training_folds_not_joined(n: int, k: int) -> list[Any]:
    folds = folds_without_training_rows(n, k)
    return [(folds[:place] + folds[place + 1 :], fold) for place, fold in enumerate(folds)]


@kfold_indices.symptom(
    "Your folds have `k` rows each. `k` is the number of folds, and their size follows from `n`."
)
def k_as_fold_size(yours: Any, k: int) -> bool:
    return len(yours) > 1 and len(yours) != k and len(yours[0].val_idx) == k


@kfold_indices.symptom(
    "The leftover rows make extra folds. There must be exactly `k`, so share them out: the first "
    "`n % k` folds take one each."
)
def extra_fold(yours: Any, n: int, k: int) -> bool:
    return len(yours) > k and partition(validated(yours), n) and n % k > 0


@kfold_indices.symptom(
    "You round the fold size up for every fold, so the rows run out early. Only the first `n % k` "
    "folds take an extra row."
)
def size_rounded_up(yours: Any, n: int, k: int) -> bool:
    size = -(-n // k)
    wanted = [list(range(start, min(start + size, n))) for start in range(0, n, size)]
    inside = [[row for row in fold if row < n] for fold in validated(yours)]
    full = all(len(fold) <= size for fold in validated(yours))
    return n % k > 0 and full and [fold for fold in inside if fold] == wanted


@kfold_indices.symptom(
    "You do not return `k` pairs. Check the range of your loop, that you append inside it, and "
    "that you return after it."
)
def wrong_number_of_pairs(yours: Any, k: int) -> bool:
    return len(yours) != k


@kfold_indices.symptom(
    "Each pair is the wrong way round, so a model would train on one fold and be scored on all the "
    "others. The training positions come first."
)
def pair_swapped(yours: Any, expected: Any) -> bool:
    return same([pair[::-1] for pair in yours], expected)


@kfold_indices.symptom("Your positions run from 1 to `n`. Rows are numbered from 0 to `n - 1`.")
def counts_from_one(yours: Any, expected: Any) -> bool:
    return same([pair.val_idx - 1 for pair in yours], validated(expected))


@kfold_indices.symptom(
    "The validation folds are right, but their rows are also in `train_idx`. A model would be "
    "scored on rows that it has seen. Train on the other rows only."
)
def trains_on_the_fold(yours: Any, expected: Any) -> bool:
    overlap = any(np.intersect1d(*pair).size for pair in yours)
    return validated(yours) == validated(expected) and overlap


@kfold_indices.symptom(
    "The validation folds are right, but `train_idx` is not the rest. It needs every row before "
    "the fold and every row after it, once each."
)
def training_rows_not_the_rest(yours: Any, expected: Any) -> bool:
    return validated(yours) == validated(expected)


@kfold_indices.symptom("The folds are right but out of order. The first one starts at row 0.")
def folds_out_of_order(yours: Any, expected: Any) -> bool:
    return sorted(validated(yours)) == validated(expected)


@kfold_indices.symptom(
    "You deal the rows out like cards, every `k`-th to the same fold. Here a fold is a run of "
    "consecutive rows."
)
def dealt_like_cards(yours: Any, n: int, k: int) -> bool:
    return validated(yours) == [list(range(first, n, k)) for first in range(k)]


@kfold_indices.symptom(
    "Your folds are not runs of consecutive rows. Do not shuffle, or tack leftover rows on "
    "afterwards: settle each fold's size first, then cut the rows in order."
)
def shuffled_folds(yours: Any, n: int) -> bool:
    scattered = any(np.any(np.diff(fold) > 1) for fold in validated(yours))
    return scattered and partition(validated(yours), n)


@kfold_indices.symptom(
    "Every fold has `n // k` rows, so the leftover rows are never validated. Give one each to the "
    "first `n % k` folds."
)
def leftovers_dropped(yours: Any, n: int, k: int) -> bool:
    return n % k > 0 and all(len(fold) == n // k for fold in validated(yours))


@kfold_indices.symptom(
    "You heap all the leftover rows on one fold, which can then be far larger than the rest. Give "
    "one each to the first `n % k` folds."
)
def leftovers_heaped(yours: Any, n: int, k: int) -> bool:
    unchanged = sum(len(fold) == n // k for fold in validated(yours))
    return unchanged == k - 1 and partition(validated(yours), n)


@kfold_indices.symptom(
    "Every row is validated once, but the wrong folds are the larger ones. Each has `n // k` rows, "
    "and it is the first `n % k` that take one more."
)
def wrong_folds_larger(yours: Any, n: int) -> bool:
    return partition(validated(yours), n)


@kfold_indices.symptom(
    "The folds have the right sizes but start in the wrong places, so some rows are validated "
    "twice or never. Start each fold where the one before it stopped."
)
def wrong_starts(yours: Any, expected: Any) -> bool:
    return list(map(len, validated(yours))) == list(map(len, validated(expected)))


@kfold_indices.symptom(
    "Your folds overlap, or run past the last row. Their sizes must add up to `n`, and each starts "
    "where the one before it stopped. `range(start, stop)` leaves `stop` out."
)
def folds_overlap(yours: Any, n: int) -> bool:
    rows = sum(validated(yours), [])
    return len(set(rows)) < len(rows) or max(rows) >= n


@kfold_indices.symptom(
    "Some rows are never validated. The fold sizes must add up to `n`, and each fold starts where "
    "the one before it stopped. `range(start, stop)` already leaves `stop` out."
)
def rows_between_folds(yours: Any, n: int) -> bool:
    return set(sum(validated(yours), [])) < set(range(n))


kfold_indices.error_with(
    "cannot be interpreted as an integer",
    "slice indices must be int",
    id="float_fold_size",
    message="A position must be an integer. `n / k` is always a float; `n // k` is not.",
)

kfold_indices.error_with(
    "equal division",
    "cannot reshape",
    "inhomogeneous",
    id="equal_folds_assumed",
    message="The folds need not be equally large, so they cannot be the rows of one array or come "
    "from `np.split`. Keep them in a list, and give the first `n % k` one more row.",
)


@kfold_indices.error(
    "`+` joins lists, but it adds arrays number by number and does not work on ranges. Join the "
    "rows before and after the fold with `np.concatenate`."
)
def plus_does_not_join(error: str, line: str) -> bool:
    return "'range' and 'range'" in error or ("could not be broadcast" in error and "+" in line)
