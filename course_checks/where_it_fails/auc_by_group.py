"""An AUC for each group, from its own rows."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.where_it_fails.shared import auc, explain_array_slips

auc_by_group = Exercise(
    "auc_by_group",
    section="Scores by group",
    returns=shapes.numbers,
    form="a list or array with one AUC for each group, in sorted order of the groups",
    hints=[
        "`np.unique(groups)` lists each group once, in sorted order. Loop over it.",
        "`groups == group` is a mask. Use it on both `y_true` and `scores`, and look at how many "
        "classes are left before you ask for the AUC.",
    ],
)


def rows(rng: Rng, counts: dict[Any, tuple[int, int]]) -> dict[str, Array]:
    """`counts` holds each group's negatives and positives. The groups first appear in its order."""
    pairs = [
        (name, label) for name in counts for label in (0, 1) for _ in range(counts[name][label])
    ]
    firsts = [next(pair for pair in pairs if pair[0] == name) for name in counts]
    for pair in firsts:
        pairs.remove(pair)
    groups, y_true = map(np.array, zip(*firsts, *(pairs[i] for i in rng.permutation(len(pairs)))))
    scores = (0.75 * rng.uniform(size=len(y_true)) + 0.2 * y_true).round(3)
    return dict(y_true=y_true, scores=scores, groups=groups)


@auc_by_group.cases("Groups with both classes")
def named_groups(rng: Rng) -> Cases:
    yield dict(
        y_true=np.array([0, 1, 1, 0, 1, 0, 0]),
        scores=np.array([0.2, 0.4, 0.3, 0.6, 0.7, 0.1, 0.8]),
        groups=np.array(list("bbaaaaa")),
    )
    yield rows(rng, {"LGA": (9, 4), "EWR": (5, 6), "JFK": (11, 7)})
    yield rows(rng, {"b": (7, 5), "d": (13, 9), "a": (6, 11), "c": (8, 3)})


@auc_by_group.cases("Groups that are numbers", points=0.5)
def numbered_groups(rng: Rng) -> Cases:
    yield rows(rng, {10: (7, 5), 2: (9, 4), 33: (5, 8)})
    yield rows(rng, {7: (6, 7), -1: (11, 3), 100: (5, 9), 16: (4, 4)})


@auc_by_group.cases("A group with one class", points=0.5)
def one_class(rng: Rng) -> Cases:
    yield rows(rng, {"c": (3, 2), "b": (0, 2), "a": (2, 3)})
    yield rows(rng, {"x": (4, 0), "z": (7, 5), "y": (1, 0)})


def areas(y_true: Array, scores: Array, groups: Array, order: Any = None) -> Array:
    names = np.unique(groups) if order is None else order
    return np.array([auc(y_true[groups == name], scores[groups == name]) for name in names])


@auc_by_group.mistake(
    "Every group gets the AUC of all the rows. Pick the group's own rows from both `y_true` and "
    "`scores` before you score."
)
def all_rows_each_time(y_true: Array, scores: Array, groups: Array) -> Array:
    return np.full(len(set(groups)), auc(y_true, scores))


@auc_by_group.mistake("You score the rows outside each group. Keep those where `groups == group`.")
def rows_outside(y_true: Array, scores: Array, groups: Array) -> list[float]:
    return [auc(y_true[groups != name], scores[groups != name]) for name in np.unique(groups)]


@auc_by_group.mistake(
    "You cut the scores at 0.5 first, which throws the ranking away. The AUC needs the scores "
    "themselves."
)
def hard_labels(y_true: Array, scores: Array, groups: Array) -> Array:
    return areas(y_true, 1.0 * (scores >= 0.5), groups)


@auc_by_group.mistake(
    "You return an AUC for each row. Go through each group once, as `np.unique(groups)` lists them."
)
def one_for_each_row(y_true: Array, scores: Array, groups: Array) -> Array:
    return areas(y_true, scores, groups, order=groups)


@auc_by_group.mistake(
    "The groups come in the order in which they first appear, so nobody can tell which AUC is "
    "whose. Sort them, as `np.unique` does."
)
def order_of_appearance(y_true: Array, scores: Array, groups: Array) -> Array:
    return areas(y_true, scores, groups, order=dict.fromkeys(groups))


@auc_by_group.mistake(
    "You sort the groups as text, which puts 10 before 2. Sort them as they are given."
)
def sorted_as_text(y_true: Array, scores: Array, groups: Array) -> Array:
    return areas(y_true, scores, groups.astype(str))


@auc_by_group.symptom(
    "You leave out a group that has one class, so every later AUC moves to another group's place. "
    "Put `np.nan` there."
)
def group_left_out(yours: Array, expected: Array) -> bool:
    return same(np.sort(yours), np.sort(expected[~np.isnan(expected)])) and len(yours) < len(
        expected
    )


@auc_by_group.symptom(
    "A group with one class gets a number, as if the model had been measured there. It has no pair "
    "of a positive and a negative to rank, whichever class is missing, so put `np.nan`."
)
def number_for_one_class(yours: Array, expected: Array) -> bool:
    return same(np.where(np.isnan(expected), np.nan, yours), expected)


@auc_by_group.symptom(
    "The AUCs are right, but not in sorted order of the groups. Loop over `np.unique(groups)`, and "
    "keep the results in that order."
)
def out_of_order(yours: Array, expected: Array) -> bool:
    return same(np.sort(yours), np.sort(expected))


@auc_by_group.symptom(
    "You do not return one AUC for each group that occurs. Loop over `np.unique(groups)`, append "
    "inside the loop, and return after it."
)
def not_one_a_group(yours: Array, expected: Array) -> bool:
    return len(yours) != len(expected)


@auc_by_group.symptom(
    "A group that has both classes gets `nan`. Test the labels of that group's own rows, and give "
    "up only if they are all the same."
)
def nan_for_both_classes(yours: Array, expected: Array) -> bool:
    return bool((np.isnan(yours) & ~np.isnan(expected)).any())


auc_by_group.error_with(
    "continuous format is not supported",
    id="scores_first",
    message="`roc_auc_score` takes the true labels first, and then the scores.",
)
auc_by_group.error_with(
    "inconsistent numbers of samples",
    id="one_array_picked",
    message="The labels and the scores have different lengths. Use the same mask on both.",
)
explain_array_slips(auc_by_group)
