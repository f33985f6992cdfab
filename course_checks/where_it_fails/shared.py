"""What several of this chapter's exercises use."""

import numpy as np

from course_checks import Array, Exercise


def auc(y_true: Array, scores: Array) -> float:
    """NaN where a class is missing."""
    leads = np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
    return (np.sign(leads).mean() + 1) / 2 if leads.size else np.nan


def middle(values: Array, level: float) -> Array:
    return np.quantile(values, [(1 - level) / 2, (1 + level) / 2])


def explain_array_slips(exercise: Exercise) -> None:
    exercise.error_with(
        "truth value of an array",
        id="and_on_arrays",
        message="`and`, `or`, `not` and `if` need one True or False, and here they get a whole "
        "array. Use `&`, `|` and `~`, with each comparison in its own brackets.",
    )
    exercise.error_with(
        "'numpy.ndarray' object has no attribute",
        id="pandas_on_arrays",
        message="The data arrives as NumPy arrays, which lack the methods of pandas and of lists. "
        "Index an array directly, or use a NumPy function such as `np.unique` or `np.isnan`.",
    )


def explain_quantile_of_100(exercise: Exercise) -> None:
    exercise.error_with(
        "must be in the range",
        id="level_out_of_range",
        message="`level` is a share. `np.quantile` takes numbers from 0 to 1, and `np.percentile` "
        "from 0 to 100. The lower end is at `(1 - level) / 2`.",
    )
