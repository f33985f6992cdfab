"""Pick the worst group on some rows, and judge it on others."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.where_it_fails.shared import explain_array_slips

Counts = tuple[int, int, int, int]  # right and all earlier rows, then right and all fresh rows

second_look = Exercise(
    "second_look",
    section="The worst of many groups",
    returns=shapes.several(group=shapes.text, accuracy=shapes.number),
    form="two results, the group's name and its accuracy on the fresh rows",
    hints=[
        "Which rows does the starter look at while it chooses? And where does it use `min_rows`?",
        "`~fresh` marks the rows that may choose. Count each group's rows among them, keep the "
        "groups with enough, and take the lowest accuracy on those same rows.",
    ],
)


def league(rng: Rng, min_rows: int, *counts: Counts, names: Any = None) -> dict[str, Any]:
    names = names or rng.permutation(["ATL", "BOS", "DFW", "LAX", "MIA", "ORD"])
    rows = [
        (name, row < right, is_fresh)
        for name, (a, b, c, d) in zip(names, counts)
        for right, size, is_fresh in ((a, b, False), (c, d, True))
        for row in range(size)
    ]
    groups, correct, fresh = map(np.array, zip(*(rows[i] for i in rng.permutation(len(rows)))))
    return dict(groups=groups, correct=correct, fresh=fresh, min_rows=min_rows)


# In each league the first group is the answer. The others win under one mistake or another.
@second_look.cases("A fresh look")
def clear_suspects(rng: Rng) -> Cases:
    yield league(rng, 2, (1, 3, 3, 4), (2, 3, 0, 3))
    more = rng.randint(3)
    yield league(rng, 5, (3, 8, 9 + more, 13), (5, 7, 1, 11), (9, 20, 2, 6), (8, 9, 4, 5))
    yield league(rng, 4, (5, 12, 6, 7 + more), (3, 5, 2, 9), (12, 14, 0, 4), (11, 22, 3, 5))
    yield league(rng, 3, (6, 15, 5, 6), (3, 4, 3, 3), (9, 10, 0, 17), (7, 12, 1, 3))
    for names in ["ATL", "DFW", "ORD"], ["ORD", "DFW", "ATL"]:
        yield league(rng, 4, (4, 10, 4, 4), (19, 20, 2, 3), (3, 6, 0, 5), names=names)


@second_look.cases("Groups that are too small", points=0.5)
def small_groups(rng: Rng) -> Cases:
    yield league(rng, 3, (2, 4, 2, 3), (0, 1, 1, 1), (4, 5, 1, 3))
    yield league(rng, 5, (3, 8, 5, 7), (0, 2, 1, 7), (5, 7, 1, 6))
    yield league(rng, 6, (4, 9, 2, 3), (6, 11, 3, 8), (1, 5, 4, 4), (0, 2, 1, 2))


@second_look.cases("A group of exactly `min_rows`, and groups that are all fresh", points=0.5)
def at_the_limit(rng: Rng) -> Cases:
    yield league(rng, 3, (1, 3, 2, 3), (3, 5, 1, 4))
    yield league(rng, 5, (2, 5, 4, 7), (4, 7, 1, 3), (0, 4, 1, 5), (0, 0, 0, 6))
    yield league(rng, 1, (0, 1, 3, 5), (1, 2, 1, 3), (0, 0, 1, 2), (3, 4, 0, 0))


def lowest(groups: Array, correct: Array, chooser: Array, counted: Array, least: int) -> Any:
    """The worst group on the rows `chooser`, of those with `least` rows among `counted`."""
    names = [name for name in np.unique(groups[chooser]) if sum(groups[counted] == name) >= least]
    return min(names, key=lambda name: correct[(groups == name) & chooser].mean())


def looked_at(name: str, groups: Array, correct: Array, fresh: Array) -> tuple[str, float]:
    return name, correct[(groups == name) & fresh].mean()


@second_look.mistake(
    "The fresh rows no longer help to choose, which was the main fault. But a group with very few "
    "rows can still come last by one piece of bad luck. Keep only those with `min_rows` or more."
)
def size_ignored(groups: Array, correct: Array, fresh: Array, min_rows: int) -> Any:
    return looked_at(lowest(groups, correct, ~fresh, ~fresh, 0), groups, correct, fresh)


@second_look.mistake(
    "You count a group's fresh rows towards its size, so a group can be accused on very few rows. "
    "Count only the rows that choose: those that are not fresh."
)
def size_of_all_rows(groups: Array, correct: Array, fresh: Array, min_rows: int) -> Any:
    return looked_at(
        lowest(groups, correct, ~fresh, fresh | True, min_rows), groups, correct, fresh
    )


@second_look.mistake("A group with exactly `min_rows` rows is large enough. Compare with `>=`.")
def more_than_min_rows(groups: Array, correct: Array, fresh: Array, min_rows: int) -> Any:
    return looked_at(lowest(groups, correct, ~fresh, ~fresh, min_rows + 1), groups, correct, fresh)


@second_look.mistake(
    "You pick the group with the fewest right rows, so a small group loses for being small. "
    "Compare accuracies: the mean of `correct`, not its sum."
)
def fewest_right_rows(groups: Array, correct: Array, fresh: Array, min_rows: int) -> Any:
    names, sizes = np.unique(groups[~fresh], return_counts=True)
    name = min(names[sizes >= min_rows], key=lambda name: correct[(groups == name) & ~fresh].sum())
    return looked_at(name, groups, correct, fresh)


@second_look.mistake("You pick the group with the highest accuracy. The suspect has the lowest.")
def picks_the_best(groups: Array, correct: Array, fresh: Array, min_rows: int) -> Any:
    return looked_at(lowest(groups, ~correct, ~fresh, ~fresh, min_rows), groups, correct, fresh)


@second_look.symptom(
    "The group is right, but that is its accuracy on the rows that chose it. It was picked for "
    "being low there, so that number is too gloomy. Measure it on the fresh rows.",
    central=True,
)
def judged_on_choosing_rows(
    yours: Any, expected: Any, groups: Array, correct: Array, fresh: Array
) -> bool:
    return same(yours, looked_at(expected.group, groups, correct, ~fresh))


@second_look.symptom(
    "The group is right, but its accuracy takes in the rows that chose it, bad luck and all. "
    "Measure it on the fresh rows alone.",
    central=True,
)
def judged_on_all_rows(yours: Any, expected: Any, groups: Array, correct: Array) -> bool:
    return same(yours, (expected.group, correct[groups == expected.group].mean()))


@second_look.symptom(
    "The group that you choose has fewer than `min_rows` rows that are not fresh. Count those rows "
    "for each group, and leave the small groups out before you compare."
)
def small_group_chosen(yours: Any, groups: Array, fresh: Array, min_rows: int) -> bool:
    return yours.group in groups and sum(groups[~fresh] == yours.group) < min_rows


@second_look.symptom(
    "You choose the group that is worst over all its rows, so the fresh rows help to accuse it, "
    "and then are not fresh. Choose from the rows where `~fresh` is True.",
    central=True,
)
def fresh_rows_choose(yours: Any, expected: Any, groups: Array, correct: Array) -> bool:
    every = np.full(len(groups), True)
    return yours.group == lowest(groups, correct, every, every, 0) != expected.group


@second_look.symptom(
    "You choose the group by its fresh rows. It is the rows that are not fresh that choose, and "
    "the fresh ones that judge.",
    central=True,
)
def roles_swapped(yours: Any, expected: Any, groups: Array, correct: Array, fresh: Array) -> bool:
    return yours.group == lowest(groups, correct, fresh, fresh, 0) != expected.group


@second_look.symptom(
    "The group is right, but the number is not its accuracy on the fresh rows. Take the mean of "
    "`correct` over the rows that are in that group and also fresh.",
    fallback=True,
)
def other_accuracy(yours: Any, expected: Any) -> bool:
    return yours.group == expected.group


@second_look.symptom(
    "Another group that is large enough has a lower accuracy on the rows that are not fresh. "
    "Compare shares of right rows, not counts, and look at every group.",
    fallback=True,
)
def not_the_lowest(yours: Any, expected: Any, groups: Array) -> bool:
    return yours.group in groups and yours.group != expected.group


second_look.error_with(
    "boolean index did not match",
    "could not be broadcast",
    id="masks_differ",
    message="A mask and the array that it picks from have different lengths. Either join two masks "
    "with `&` and pick once, or cut every array down to the same rows first.",
)
explain_array_slips(second_look)
