"""A shuffled, repeatable split of row positions."""

import math
from typing import Any

import numpy as np

from course_checks import Cases, Exercise, Facts, Rng, shapes
from course_checks.split.shared import (
    BEYOND_LUCK,
    INSIDE,
    NOT_REPEATABLE,
    SEED_IGNORED,
    SWAPPED,
    ZERO_AS_NO_SEED,
    any_seed,
    evenly_spaced,
    explain_float_for_count,
    explain_shuffle_returns_none,
)

two_parts = shapes.several(train_idx=shapes.ordered_positions, test_idx=shapes.ordered_positions)

split_indices = Exercise(
    "split_indices",
    section=INSIDE,
    returns=two_parts,
    form="two sequences of row positions, `train_idx, test_idx`",
    by_hand=["sklearn.model_selection"],
    compare=False,
    hints=[
        "Think of a pack of cards numbered 0 to `n - 1`. Shuffle it once, then cut it once.",
        "Make a generator from `seed` inside the function. Its `permutation(n)` gives the "
        "positions in a random order.",
        "Work out the number of test rows with `math.ceil`. Slice the shuffled positions at that "
        "number: one side is for testing and the other for training.",
    ],
)


@split_indices.probe(again=two_parts, other=two_parts)
def three_index_splits(answer: Any, n: int, test_size: float, seed: int) -> Facts:
    return dict(
        result=answer(n, test_size, seed),
        other=answer(n, test_size, seed + 1),
        again=answer(n, test_size, seed),
    )


@split_indices.cases("A whole number of test rows")
def whole_rows(rng: Rng) -> Cases:
    # Eighths are exact in binary, so no right way to round can be upset by floating point.
    yield dict(n=8, test_size=0.25, seed=any_seed(rng))
    for eighths, test_size in (9, 0.25), (12, 0.625), (16, 0.125), (20, 0.25):
        yield dict(n=8 * int(eighths + rng.randint(3)), test_size=test_size, seed=any_seed(rng))
    yield dict(n=80, test_size=0.25, seed=0)


@split_indices.cases("A share that has to be rounded")
def part_rows(rng: Rng) -> Cases:
    for n, test_size in (5, 0.25), (10, 0.25), (7, 0.4), (3, 0.01), (9, 0.8), (101, 0.2):
        yield dict(n=n, test_size=test_size, seed=any_seed(rng))
    yield dict(n=10 * int(rng.randint(8, 15)) + 1, test_size=0.3, seed=any_seed(rng))


@split_indices.fault(
    "Some positions are not rows of the data. With `n` rows, positions run from 0 to `n - 1`."
)
def no_such_row(yours: Any, n: int) -> bool:
    return any(np.any((part < 0) | (part >= n)) for part in yours)


@split_indices.fault(
    "A position appears twice in one part. `integers`, `randint` and, by default, `choice` can "
    "all draw the same row again. Shuffle the positions, so that each is used once."
)
def drawn_twice(yours: Any) -> bool:
    return any(len(set(part.tolist())) < len(part) for part in yours)


@split_indices.fault(
    "Some rows are in both parts, so the model would be tested on rows it has learned. Shuffle "
    "once, and let one part begin exactly where the other ends."
)
def in_both_parts(yours: Any) -> bool:
    return bool(set(yours.train_idx.tolist()) & set(yours.test_idx.tolist()))


@split_indices.fault(
    "Some rows are in neither part. Start from all `n` positions, and give training every one "
    "that is not a test row. Rounding both sizes, or a `+ 1` in a slice, can lose a row."
)
def in_neither_part(yours: Any, n: int) -> bool:
    return len(yours.train_idx) + len(yours.test_idx) < n


@split_indices.fault(
    "The number of test rows changes with the seed, as if you tossed a coin for each row. Fix "
    "the number first. Chance decides only which rows they are."
)
def size_by_chance(yours: Any, other: Any) -> bool:
    return len(yours.test_idx) != len(other.test_idx)


@split_indices.fault(SWAPPED)
def parts_swapped(yours: Any, n: int, test_size: float) -> bool:
    wanted = math.ceil(n * test_size)
    return n > 20 and len(yours.train_idx) == wanted != len(yours.test_idx)


@split_indices.fault(
    "The test part has the wrong size. `test_size` is a share, such as 0.25 for a quarter, and it "
    "varies from call to call. You need `n * test_size` rows, rounded up."
)
def wrong_number_of_rows(yours: Any, n: int, test_size: float) -> bool:
    return abs(len(yours.test_idx) - math.ceil(n * test_size)) > 1


@split_indices.fault(
    "The test part is one row short, because its size was not rounded up. `int`, `//` and `round` "
    "can all go down, and can leave a small data set with no test rows. Use `math.ceil`.",
    slip=True,
)
def rounded_down(yours: Any, n: int, test_size: float) -> bool:
    return len(yours.test_idx) < n * test_size and n * test_size % 1 != 0


@split_indices.fault(
    "The test part is one row short, though there is nothing to round here. Check for a `- 1` or "
    "`+ 1` where you cut: the slice `[:k]` already has exactly `k` items.",
    slip=True,
)
def one_row_short(yours: Any, n: int, test_size: float) -> bool:
    return len(yours.test_idx) < n * test_size


@split_indices.fault(
    "The test part has one row too many. Rounding up is not the same as adding 1: `math.ceil` "
    "leaves a whole number as it is, and the slice `[:k]` has exactly `k` items.",
    slip=True,
)
def one_row_over(yours: Any, n: int, test_size: float) -> bool:
    return len(yours.test_idx) > math.ceil(n * test_size)


@split_indices.fault(
    "The test rows are a block or a regular pattern, so any order in the file carries over into "
    "the split. Shuffle all the positions before you cut. `permutation` returns a shuffled copy, "
    "which you have to keep."
)
def not_shuffled(yours: Any, n: int) -> bool:
    return evenly_spaced(yours.test_idx, n)


@split_indices.fault(NOT_REPEATABLE)
def not_repeatable(yours: Any, again: Any, seed: int) -> bool:
    return seed != 0 and not all(map(np.array_equal, yours, again))


@split_indices.fault(ZERO_AS_NO_SEED, slip=True)
def zero_as_no_seed(yours: Any, again: Any) -> bool:
    return not all(map(np.array_equal, yours, again))


@split_indices.fault(SEED_IGNORED)
def seed_ignored(yours: Any, other: Any, n: int) -> bool:
    unmoved = set(yours.test_idx.tolist()) == set(other.test_idx.tolist())
    return unmoved and math.comb(n, len(yours.test_idx)) > BEYOND_LUCK


explain_float_for_count(split_indices)
explain_shuffle_returns_none(split_indices)
split_indices.error_with(
    "'range' object does not support item assignment",
    id="range_shuffled",
    message="A `range` cannot be rearranged. Make a list of it, or use `np.arange`.",
)
