"""What several of this chapter's exercises use."""

import math
from typing import Any

import numpy as np

from course_checks import Array, Exercise, Rng

UNSEEN = "Rows the model has never seen"
INSIDE = "Inside a split"
BASELINE = "A score needs a baseline"

# Chance is blamed or excused only where there are this many ways to choose the rows.
BEYOND_LUCK = 10**12


def mixed(rng: Rng, counts: list[int], labels: Any = (0, 1)) -> Array:
    """Each label as many times as its count, shuffled."""
    return rng.permutation(np.repeat(labels, counts))


def features_for(rng: Rng, y: Array) -> Array:
    """Two columns that say a little about the label."""
    return rng.normal(size=(len(y), 2)) + 0.5 * y[:, np.newaxis]


def any_seed(rng: Rng) -> int:
    return int(rng.randint(1, 1000))


def explain_never_fitted(exercise: Exercise, see: str = "") -> None:
    exercise.error_with(
        raised="NotFittedError",
        id="never_fitted",
        message="The model is asked to predict before it has learned. Fit it on the training rows.",
        see=see,
    )


def explain_parts_mixed_up(exercise: Exercise, see: str = "") -> None:
    exercise.error_with(
        "inconsistent numbers of samples",
        "Expected a 2D array",
        id="parts_mixed_up",
        message="The model is given arrays that do not belong together. `fit` and `score` both "
        "take the features of some rows, then the true labels of those same rows.",
        see=see,
    )


def failed_lookup(error: str) -> bool:
    return error.startswith(("KeyError", "IndexError"))


NOT_REPEATABLE = (
    "Two calls with the same seed give different results, so nobody could repeat your split. Every "
    "random step has to start from `seed`, inside the function: pass it as `random_state`, or "
    "make `rng = np.random.default_rng(seed)` and shuffle with that `rng`."
)

ZERO_AS_NO_SEED = (
    "With seed 0, two calls give different results. Python treats 0 as false, so a test such as "
    "`if seed:` skips it. 0 is a seed like any other."
)

SEED_IGNORED = (
    "Another seed gives the very same test rows, so `seed` is not what decides the split. Pass it "
    "to the shuffle, and do not use a fixed number."
)

SWAPPED = (
    "The training part has the size that the test part should have. `test_size` is the share "
    "for testing, and the training part is returned first."
)


def evenly_spaced(chosen: Array, n: int) -> bool:
    """Whether rows out of `n` form a block or a regular pattern that chance cannot explain."""
    parts = np.sort(chosen), np.setdiff1d(np.arange(n), chosen)
    regular = any(len(set(np.diff(part).tolist())) == 1 for part in parts)
    return regular and math.comb(n, len(chosen)) > BEYOND_LUCK


def explain_float_for_count(exercise: Exercise) -> None:
    exercise.error_with(
        "slice indices must be integers",
        "float' object cannot be interpreted as an integer",
        "float64' object cannot be interpreted as an integer",
        "non-int of type",
        "expected a sequence of integers or a single integer",
        raised="TypeError",
        id="float_for_count",
        message="A number of rows has to be an `int`. Multiplying by `test_size` gives a float, "
        "and so does `np.ceil`. `math.ceil` returns an `int`.",
    )


def explain_shuffle_returns_none(exercise: Exercise) -> None:
    @exercise.error(
        "You use a value that is `None`. The usual cause is `shuffle`, which rearranges its "
        "argument in place and returns nothing. `permutation` returns a shuffled copy."
    )
    def shuffle_returns_none(error: str) -> bool:
        return "NoneType" in error and "TypeError" in error


def explain_pandas_on_arrays(exercise: Exercise) -> None:
    @exercise.error(
        "The data arrives as NumPy arrays, which lack the methods of pandas and of lists. Index an "
        "array directly, as in `y[positions]`, or convert it first."
    )
    def pandas_on_arrays(error: str) -> bool:
        names = (
            "iloc",
            "loc",
            "index",
            "values",
            "value_counts",
            "mode",
            "sample",
            "groupby",
            "count",
        )
        return any(f"'numpy.ndarray' object has no attribute '{name}'" in error for name in names)


def commonest(y: Array) -> Any:
    labels, counts = np.unique(y, return_counts=True)
    return labels[counts.argmax()]
