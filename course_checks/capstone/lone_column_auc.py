"""How well one column ranks the labels by itself."""

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.capstone.shared import COLUMNS

lone_column_auc = Exercise(
    "lone_column_auc",
    section=COLUMNS,
    returns=shapes.number,
    form="one number, the AUC of the better direction",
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
    yield dict(values=np.array([0.04, 0.01, 0.03, 0.02, 0.05]), y=np.array([1, 0, 0, 1, 1]))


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


@lone_column_auc.mistake(
    "You sort the values and leave the labels where they were. `roc_auc_score` needs no sorting: "
    "pass both as they are."
)
def values_sorted(values: Array, y: Array) -> float:
    return _either_way(y, np.sort(values))


@lone_column_auc.mistake(
    "You take absolute values, which mixes low negative values with high positive ones. Use the "
    "values as they are."
)
def signs_dropped(values: Array, y: Array) -> float:
    return _either_way(y, abs(values))


@lone_column_auc.mistake(
    "This is the average precision. The task asks for the area under the ROC curve, "
    "`roc_auc_score`."
)
def average_precision(values: Array, y: Array) -> float:
    return max(average_precision_score(y, values), average_precision_score(y, -values))


@lone_column_auc.symptom(
    "You return the worse of the two directions here. Work out both AUCs and take the higher. A "
    "mean or a correlation cannot choose for you, since one outlier can turn it round."
)
def worse_direction(yours: float, expected: float) -> bool:
    return same(yours, 1 - expected)


@lone_column_auc.symptom(
    "You get 0.5, as when the two directions are averaged, or rounding gives every row the same "
    "score. Use the values as they are, and take the higher of the two AUCs."
)
def always_half(yours: float) -> bool:
    return same(yours, 0.5)


@lone_column_auc.symptom(
    "You return how far the AUC is from guessing. Return the AUC itself, between 0.5 and 1."
)
def distance_from_half(yours: float, expected: float) -> bool:
    return same(abs(yours), expected - 0.5) or same(abs(yours), 2 * expected - 1)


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
    areas = (roc_auc_score(y, np.where(gaps, fill, values)) for fill in fills)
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
    flags = values >= np.unique(values)[:, np.newaxis]
    areas = (1 + flags[:, y == 1].mean(axis=1) - flags[:, y == 0].mean(axis=1)) / 2
    return any(same(yours, area) or same(yours, 1 - area) for area in areas)


@lone_column_auc.symptom(
    "You go wrong only where values tie. A tied pair counts a half, so the order of the rows "
    "cannot matter. Ranks from `np.argsort` break ties, and `roc_auc_score` does not.",
    fallback=True,
)
def ties_broken(yours: float, expected: float, values: Array, y: Array) -> bool:
    return abs(yours - expected) <= np.mean(values[y == 1, np.newaxis] == values[y == 0]) / 2


lone_column_auc.error_with(
    "contains NaN",
    id="missing_kept",
    message="A missing value reaches the metric. Find those rows with `np.isnan`, since `==` and "
    "`!=` cannot: NaN is not equal even to itself. Then leave them out.",
)

lone_column_auc.error_with(
    "inconsistent numbers of samples",
    id="labels_not_dropped",
    message="The values and the labels no longer match row for row. Drop the same rows from both.",
)
lone_column_auc.error_with(
    "multi_class must be",
    "continuous format",
    id="scores_first",
    message="`roc_auc_score` takes the labels first and the scores second.",
)
