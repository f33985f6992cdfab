"""The best value on a validation curve."""

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes

pick_from_curve = Exercise(
    "pick_from_curve",
    section="The validation curve",
    returns=shapes.number,
    form="one number, the item of `values` with the highest mean score",
    hints=[
        "First turn the table into one number for each value. Which axis runs across the folds?",
        "`np.argmax` gives the position of the first highest item. What is at that position in "
        "`values`?",
    ],
)


@pick_from_curve.cases("One clear winner")
def clear_winner(rng: Rng) -> Cases:
    scores = [[0.6, 0.5, 1.0], [0.95, 0.8, 0.65], [0.7, 0.7, 0.7]]
    yield dict(values=[10, 20, 30], val_scores=np.array(scores))
    # Each row wins by another rule: mean, best fold, worst fold, median, first fold, last fold.
    rivals = np.array(
        [
            [0.85, 0.85, 0.70, 0.85, 0.85],
            [0.50, 0.99, 0.50, 0.50, 0.50],
            [0.75, 0.75, 0.75, 0.75, 0.75],
            [0.40, 0.90, 0.90, 0.90, 0.40],
            [0.95, 0.60, 0.60, 0.60, 0.60],
            [0.60, 0.60, 0.60, 0.60, 0.95],
        ]
    )
    for place in 0, 3, 5:
        values = rng.choice(np.arange(10, 200), 6, replace=False).tolist()
        yield dict(values=values, val_scores=np.roll(rivals, place, axis=0))
    for _ in range(6):  # so that two wrong rules do not agree by chance
        table = rng.randint(40, 90, (7, 4)) / 100
        table[table.mean(axis=1).argmax()] += 0.02
        yield dict(values=(10 * rng.permutation(7) + 31).tolist(), val_scores=table.round(2))


@pick_from_curve.cases("A tie for first place", points=0.5)
def tied_winners(rng: Rng) -> Cases:
    # Quarters add up exactly, so these tie however the mean is taken.
    scores = np.array([[0.5, 0.5], [0.75, 0.75], [0.5, 1.0], [1.0, 0.5]])
    yield dict(values=[10, 30, 40, 20], val_scores=scores)
    yield dict(values=[25, 15, 35, 45], val_scores=scores[::-1].copy())


@pick_from_curve.cases("Negative scores, and a close finish", points=0.5)
def awkward_scores(rng: Rng) -> Cases:
    for values, order in ([10, 20, 30], [0, 1, 2]), ([70, 50, 60], [2, 0, 1]):
        yield dict(
            values=values, val_scores=np.array([[-0.5, -0.7], [-0.3, -0.2], [-0.2, -0.6]])[order]
        )
    close = np.array([[0.9, 0.9], [0.9, 0.9004], [0.8, 0.9]])
    yield dict(values=[0.001, 0.01, 0.1], val_scores=close)


@pick_from_curve.mistake(
    "You average down the columns, which gives a mean for each fold. You need one for each value: "
    "average across each row, with `axis=1`."
)
def mean_per_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores.mean(axis=0).argmax()]


@pick_from_curve.mistake(
    "You pick the value with the best single fold. That rewards one lucky fold. Compare the means."
)
def best_single_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores.max(axis=1).argmax()]


@pick_from_curve.mistake(
    "You pick the value whose worst fold is highest, so one fold decides. Compare the means."
)
def best_worst_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores.min(axis=1).argmax()]


@pick_from_curve.mistake("You pick the lowest mean. These are scores, so higher is better.")
def lowest_mean(values: list[float], val_scores: Array) -> float:
    return values[val_scores.mean(axis=1).argmin()]


@pick_from_curve.mistake(
    "You average down the columns, and take the lowest. You need a mean for each row, with "
    "`axis=1`, and then the highest."
)
def lowest_mean_per_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores.mean(axis=0).argmin()]


@pick_from_curve.mistake("You compare medians, which ignore the bad folds. Compare the means.")
def highest_median(values: list[float], val_scores: Array) -> float:
    return values[np.median(val_scores, axis=1).argmax()]


@pick_from_curve.mistake(
    "You take the spread of the folds off each mean. That is a cautious rule, but the task asks "
    "for the highest mean alone."
)
def mean_less_spread(values: list[float], val_scores: Array) -> float:
    return values[np.argmax(val_scores.mean(axis=1) - val_scores.std(axis=1))]


@pick_from_curve.mistake(
    "You pick the value whose folds agree best. Steady scores can all be low. Compare the means."
)
def least_spread(values: list[float], val_scores: Array) -> float:
    return values[val_scores.std(axis=1).argmin()]


@pick_from_curve.mistake(
    "You always get the first value. `mean()` with no axis gives one number for the whole table, "
    "and so nothing to compare. You need a mean for each row."
)
def always_first_value(values: list[float], val_scores: Array) -> float:
    return values[0]


@pick_from_curve.mistake(
    "You always get the last value. If you use a loop, keep the best mean so far up to date, and "
    "return the value that went with it."
)
def always_last_value(values: list[float], val_scores: Array) -> float:
    return values[-1]


@pick_from_curve.mistake(
    "You stop as soon as the mean fails to rise. A curve can dip and recover, and `values` may be "
    "in any order, so look at every row."
)
def stops_at_first_dip(values: list[float], val_scores: Array) -> float:
    return values[np.argmax(np.diff(val_scores.mean(axis=1), append=0) <= 0)]


@pick_from_curve.mistake(
    "You compare each mean with the one just before it. Compare it with the best so far."
)
def last_rise(values: list[float], val_scores: Array) -> float:
    return values[np.flatnonzero(np.diff(val_scores.mean(axis=1), prepend=-2) > 0)[-1]]


@pick_from_curve.mistake(
    "You pick the value that wins the most folds, which ignores how far it wins or loses by. "
    "Compare the means."
)
def most_folds_won(values: list[float], val_scores: Array) -> float:
    return values[np.bincount(val_scores.argmax(axis=0)).argmax()]


@pick_from_curve.mistake(
    "You take absolute values, so a very negative score looks good. Higher is better, below 0 too."
)
def signs_dropped(values: list[float], val_scores: Array) -> float:
    return values[abs(val_scores.mean(axis=1)).argmax()]


@pick_from_curve.mistake(
    "You return the largest of `values`, whatever it scored. If you take `max` of pairs, put the "
    "mean first in each, or pass a `key`."
)
def largest_value(values: list[float], val_scores: Array) -> float:
    return max(values)


@pick_from_curve.mistake(
    "You sort `values`, and the rows of the table stay where they were. Row `i` belongs to "
    "`values[i]` as it was given."
)
def values_sorted(values: list[float], val_scores: Array) -> float:
    return sorted(values)[val_scores.mean(axis=1).argmax()]


ONE_FOLD = (
    "You pick the winner of a single fold. One fold is noisy, so average each row over all of them."
)


@pick_from_curve.mistake(ONE_FOLD)
def winner_of_one_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores[:, 0].argmax()]


@pick_from_curve.mistake(ONE_FOLD)
def winner_of_last_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores[:, -1].argmax()]


BELOW_ZERO = (
    "You go wrong when every mean is negative. Does your best so far start at 0? Then no "
    "mean beats it. Start it at `-np.inf`, or use `np.argmax`."
)


@pick_from_curve.mistake(BELOW_ZERO)
def nothing_beats_zero(values: list[float], val_scores: Array) -> float | None:
    means = val_scores.mean(axis=1)
    return values[means.argmax()] if means.max() > 0 else None


@pick_from_curve.symptom(BELOW_ZERO)
def first_when_negative(yours: float, values: list[float], val_scores: Array) -> bool:
    return val_scores.max() < 0 and yours in (values[0], values[-1], 0, -1)


@pick_from_curve.error(BELOW_ZERO)
def unset_when_negative(error: str, val_scores: Array) -> bool:
    return val_scores.max() < 0 and (error.startswith("Unbound") or "NoneType" in error)


@pick_from_curve.symptom("This is a score. Return the item of `values` that earned the best mean.")
def score_for_value(yours: float) -> bool:
    return 0.3 < yours <= 1 and isinstance(yours, float)


@pick_from_curve.symptom(
    "You turn the value into an integer, and values such as 0.01 are not whole. Return it as it is."
)
def value_truncated(yours: float, expected: float) -> bool:
    return yours == int(expected)


@pick_from_curve.symptom(
    "This is the winner's position, not its value. Look the position up in `values`."
)
def position_for_value(yours: float, expected: float, values: list[float]) -> bool:
    return yours - values.index(expected) in (0, 1)


@pick_from_curve.symptom(
    "Your value shares the highest mean, but it is not the first in `values` to do so. In a loop, "
    "replace the best so far only when a mean is strictly higher."
)
def later_of_a_tie(yours: float, expected: float, values: list[float], val_scores: Array) -> bool:
    return bool(val_scores[values.index(yours)].sum() == val_scores[values.index(expected)].sum())


@pick_from_curve.symptom(
    "Your value is just behind the winner. Compare the means as they are, without rounding them."
)
def rounded_means(yours: float, expected: float, values: list[float], val_scores: Array) -> bool:
    return same(val_scores[values.index(yours)], val_scores[values.index(expected)], 0.001)


@pick_from_curve.symptom(
    "You go wrong only when the winner is the first or the last of `values`. Check where your "
    "loop or your slice starts and stops.",
    fallback=True,
)
def end_row_skipped(expected: float, values: list[float]) -> bool:
    return expected in (values[0], values[-1])


@pick_from_curve.symptom(
    "Your value stands next to the winner in `values`. Positions count from 0, in the table and "
    "in the list alike.",
    fallback=True,
)
def one_place_off(yours: float, expected: float, values: list[float]) -> bool:
    return (values.index(yours) - values.index(expected)) % len(values) in (1, len(values) - 1)


@pick_from_curve.symptom(
    "Your results look like positions, and not the winner's. Find the row with the highest mean "
    "across its folds, then look its position up in `values`.",
)
def another_position(yours: float, values: list[float], val_scores: Array) -> bool:
    return yours not in values and yours in range(val_scores.size)


pick_from_curve.error_with(
    raised="IndexError",
    id="position_in_whole_table",
    message="A position runs past the end. The table has a row for each value and a column for "
    "each fold. Reduce it to one mean for each row before you look for the highest.",
)
