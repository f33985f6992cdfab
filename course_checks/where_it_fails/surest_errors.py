"""The misclassified rows on which the model was surest."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.where_it_fails.shared import explain_array_slips

surest_errors = Exercise(
    "surest_errors",
    section="Read the errors",
    returns=shapes.ordered_positions,
    form="the positions of at most `k` rows, in one flat sequence",
    hints=[
        "There are three steps: find the misclassified rows, order them, and keep the first `k`.",
        "`np.flatnonzero` turns a mask into positions. A row's distance from its label is "
        "`np.abs(y_true - probabilities)`.",
        "`np.argsort` sorts upwards, and counts within the array that it is given. Use its result "
        "to pick from the positions of the errors.",
    ],
)


def case(y_true: Any, probabilities: Any, threshold: float, k: int) -> dict[str, Any]:
    y_true, probabilities = np.array(y_true), np.array(probabilities)
    return dict(y_true=y_true, probabilities=probabilities, threshold=threshold, k=k)


def drawn(rng: Rng, n: int, threshold: float, k: int) -> dict[str, Any]:
    """No two distances are equal, and no probability is at a round threshold."""
    y_true = rng.permutation(n) % 2
    distances = (rng.permutation(n) + 0.37) / n
    return case(y_true, np.abs(y_true - distances).round(4), threshold, k)


@surest_errors.cases("Both kinds of error")
def both_kinds(rng: Rng) -> Cases:
    yield case([0, 1, 0, 1, 1, 0], [0.1, 0.4, 0.8, 0.9, 0.05, 0.7], 0.5, 3)
    # With a low or a high threshold, a row can be far from its label and still be right.
    yield case([1, 0, 1, 0, 1, 0], [0.3, 0.4, 0.1, 0.85, 0.7, 0.1], 0.2, 3)
    yield case([0, 1, 1, 0, 0, 1], [0.7, 0.6, 0.25, 0.95, 0.1, 0.75], 0.8, 3)
    for n, threshold, k in (24, 0.5, 7), (30, 0.25, 9), (40, 0.7, 12):
        yield drawn(rng, n, threshold, k)


@surest_errors.cases("Fewer than `k` errors", points=0.5)
def few_errors(rng: Rng) -> Cases:
    yield case([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.2], 0.5, 3)
    yield case([1, 0], [0.9, 0.2], 0.5, 2)
    yield drawn(rng, 10, 0.5, 20)


@surest_errors.cases("A probability at the threshold", points=0.5)
def at_the_threshold(rng: Rng) -> Cases:
    yield case([0, 1, 1], [0.5, 0.25, 0.75], 0.5, 2)
    yield case([1, 0, 0], [0.25, 0.5, 0.125], 0.25, 2)


def errors(y_true: Array, probabilities: Array, threshold: float) -> Array:
    return np.flatnonzero((probabilities >= threshold) != y_true)


def first(rows: Array, by: Array, k: int) -> Array:
    """The `k` of those rows where `by` is highest."""
    return rows[np.argsort(-by[rows], kind="stable")][:k]


@surest_errors.mistake(
    "You take the rows furthest from their label, whether or not they are misclassified. The "
    "threshold decides which rows are errors, so pick those out first."
)
def right_rows_included(y: Array, p: Array, threshold: float, k: int) -> Array:
    return first(np.arange(len(y)), abs(y - p), k)


@surest_errors.mistake("You cut at 0.5. A row is flagged if it reaches `threshold`.")
def cuts_at_a_half(y: Array, p: Array, threshold: float, k: int) -> Array:
    return first(errors(y, p, 0.5), abs(y - p), k)


@surest_errors.mistake("A probability equal to the threshold is flagged. Compare with `>=`.")
def strictly_above(y: Array, p: Array, threshold: float, k: int) -> Array:
    return first(errors(y, p, threshold + 1e-9), abs(y - p), k)


@surest_errors.mistake(
    "You order the errors by their distance from the threshold. The task asks for the distance "
    "from the label, which differs whenever the threshold is not 0.5."
)
def distance_from_threshold(y: Array, p: Array, threshold: float, k: int) -> Array:
    return first(errors(y, p, threshold), abs(p - threshold), k)


@surest_errors.mistake(
    "You start with the errors that are nearest their label. `np.argsort` sorts upwards, so turn "
    "the order round before you keep `k`."
)
def least_sure_first(y: Array, p: Array, threshold: float, k: int) -> Array:
    return first(errors(y, p, threshold), -abs(y - p), k)


@surest_errors.mistake(
    "These are places within your list of errors, not positions in `y_true`. Use them to pick from "
    "the positions of the errors."
)
def places_among_errors(y: Array, p: Array, threshold: float, k: int) -> Array:
    return np.argsort(-abs(y - p)[errors(y, p, threshold)])[:k]


@surest_errors.symptom(
    "You return more than `k` rows. After sorting, keep the first `k` with `[:k]`."
)
def more_than_k(yours: Array, k: int) -> bool:
    return len(yours) > k


@surest_errors.symptom(
    "The rows are right, but not in order. The one furthest from its label comes first."
)
def out_of_order(yours: Array, expected: Array) -> bool:
    return same(np.sort(yours), np.sort(expected))


@surest_errors.symptom(
    "There are fewer than `k` errors here, and you fill up with rows that the model got right. "
    "Return the errors alone."
)
def filled_up(yours: Array, expected: Array, k: int) -> bool:
    return len(expected) < min(k, len(yours)) and same(yours[: len(expected)], expected)


@surest_errors.symptom(
    "You keep only one kind of error. A miss is far below its label and a false alarm far above "
    "it, so take both, and measure the distance with `np.abs`."
)
def one_kind_only(yours: Array, y_true: Array, probabilities: Array, threshold: float) -> bool:
    wrong = errors(y_true, probabilities, threshold)
    return any(set(yours) <= set(wrong[y_true[wrong] == label]) for label in (0, 1))


@surest_errors.symptom(
    "The errors are in the right order, but you keep too few. `[:k]` gives exactly `k`."
)
def fewer_than_k(yours: Array, expected: Array) -> bool:
    return same(yours, expected[: len(yours)])


@surest_errors.symptom(
    "These rows are misclassified, but they are not the furthest from their label. Order all the "
    "errors by `np.abs(y_true - probabilities)`, highest first, and only then keep `k`.",
    fallback=True,
)
def other_errors(yours: Array, y_true: Array, probabilities: Array, threshold: float) -> bool:
    return set(yours) <= set(errors(y_true, probabilities, threshold))


@surest_errors.symptom(
    "Some of these positions are rows that the model got right. An error is a row where "
    "`probabilities >= threshold` differs from the label, and its position counts in the whole "
    "array, from 0.",
    fallback=True,
)
def not_errors(yours: Array, y_true: Array, probabilities: Array, threshold: float) -> bool:
    return bool(set(yours) - set(errors(y_true, probabilities, threshold)))


@surest_errors.error(
    "There are fewer than `k` errors here. A slice, `[:k]`, takes as many as there are."
)
def too_few_errors(error: str, expected: Array, k: int) -> bool:
    return len(expected) < k and ("IndexError" in error or "out of bounds" in error)


explain_array_slips(surest_errors)
