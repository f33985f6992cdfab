"""Folds that keep each subject on one side."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng
from course_checks.cross_validation.shared import PAIRS, listed, partition, validated

subject_folds = Exercise(
    "subject_folds",
    section="One subject on both sides",
    returns=PAIRS,
    form="`k` pairs `(train_idx, val_idx)` of row positions",
    by_hand=["sklearn.model_selection.GroupKFold", "sklearn.model_selection.StratifiedGroupKFold"],
    compare=False,
    hints=[
        "Do it in two stages: share out the subjects, then find the rows of each share.",
        "`np.unique(subjects)` lists each subject once. You already know how to cut a list into "
        "`k` nearly equal parts.",
        "`np.isin(subjects, chosen)` is True for the rows of the chosen subjects, and "
        "`np.flatnonzero` turns such a mask into positions.",
    ],
)


def visits(rng: Rng, n_subjects: int) -> Array:
    """Ids in sorted runs of uneven length. No id could be taken for a row position."""
    ids = np.sort(rng.choice(np.arange(100, 999), n_subjects, replace=False))
    return np.repeat(ids, rng.randint(2, 6, n_subjects))


@subject_folds.cases("Each subject's rows together")
def rows_together(rng: Rng) -> Cases:
    yield dict(subjects=np.array([11, 11, 11, 14, 17, 17]), k=3)
    yield dict(subjects=np.array([20, 20, 20, 20, 20, 22, 24, 26]), k=2)
    for n_subjects, k in (6, 3), (12, 4):
        yield dict(subjects=visits(rng, n_subjects), k=k)


@subject_folds.cases("Scattered rows, names and leftover subjects")
def rows_scattered(rng: Rng) -> Cases:
    yield dict(subjects=np.array([14, 11, 17, 11, 17, 14]), k=3)
    yield dict(subjects=np.array(["Cy", "Al", "Ed", "Bo", "Al", "Di", "Cy"]), k=3)
    for n_subjects, k in (7, 2), (9, 4), (13, 5):
        yield dict(subjects=rng.permutation(visits(rng, n_subjects)), k=k)


def shares_a_subject(pairs: Any, subjects: Array) -> bool:
    return any(set(subjects[train]) & set(subjects[held]) for train, held in pairs)


@subject_folds.fault(
    "You do not return `k` pairs. Make one for each fold, however many subjects there are, and "
    "return after the loop."
)
def not_k_pairs(yours: Any, k: int) -> bool:
    return len(yours) != k


@subject_folds.fault(
    "These are subject ids. A fold is used to index `X`, so return the positions of those "
    "subjects' rows."
)
def ids_for_positions(yours: Any, subjects: Array) -> bool:
    rows = set(sum(validated(yours), []))
    return bool(rows) and rows <= set(subjects.tolist())


@subject_folds.fault(
    "These are positions in the list of distinct subjects. Look up which subjects they stand for, "
    "and return the positions of all their rows."
)
def positions_of_subjects(yours: Any, subjects: Array) -> bool:
    return all(partition(pair, len(set(subjects))) for pair in yours)


@subject_folds.fault("Some positions are not rows. They must run from 0 to `len(subjects) - 1`.")
def not_rows(yours: Any, subjects: Array) -> bool:
    return any(not 0 <= row < len(subjects) for pair in listed(yours) for row in pair[0] + pair[1])


@subject_folds.fault(
    "Some rows are in both `train_idx` and `val_idx`, so a model would be scored on rows that it "
    "has seen. Train on the rows of the other subjects only."
)
def row_on_both_sides(yours: Any) -> bool:
    return any(set(train) & set(held) for train, held in yours)


@subject_folds.fault(
    "These folds would be right if the rows were sorted by subject, but they are not, so a subject "
    "lands on both sides. Find each subject's rows in `subjects` as it was given.",
    central=True,
)
def assumes_sorted_rows(yours: Any, subjects: Array) -> bool:
    enough = len(subjects) > 20  # with few rows, folds can fit the sorted ids by chance
    tidy = enough and not shares_a_subject(yours, np.sort(subjects))
    return tidy and shares_a_subject(yours, subjects)


@subject_folds.fault(
    "A subject has rows on both sides of a split, so a model can score by recognising the subject. "
    "Share out the distinct subjects, and let every row follow its subject, wherever it stands.",
    central=True,
)
def subject_on_both_sides(yours: Any, subjects: Array) -> bool:
    return shares_a_subject(yours, subjects)


@subject_folds.fault(
    "Each pair is the wrong way round, so a model would train on one fold and be scored on all the "
    "others. The training positions come first."
)
def subject_pair_swapped(yours: Any, subjects: Array) -> bool:
    firsts, seconds = (partition(side, len(subjects)) for side in zip(*yours))
    return firsts and not seconds and all(len(pair.train_idx) for pair in yours)


@subject_folds.fault(
    "Some rows are validated more than once. Share the subjects out once, before the loop, so that "
    "each belongs to exactly one fold, and start each fold's list of rows afresh."
)
def validated_twice(yours: Any) -> bool:
    rows = sum(validated(yours), [])
    return len(set(rows)) < len(rows)


@subject_folds.fault(
    "Some rows are never validated. Every subject needs a fold for all of its rows, also when the "
    "subjects do not divide evenly by `k`."
)
def never_validated(yours: Any, subjects: Array) -> bool:
    return not partition(validated(yours), len(subjects))


@subject_folds.fault("`train_idx` must hold every row outside the validation fold, once each.")
def training_side_incomplete(yours: Any, subjects: Array) -> bool:
    return not all(partition(pair, len(subjects)) for pair in yours)


@subject_folds.fault(
    "Subjects stay whole, but one fold has at least two more of them than another. Share them "
    "out evenly by their place in the list of distinct subjects, whatever their ids or sizes."
)
def uneven_shares(yours: Any, subjects: Array) -> bool:
    sizes = [len(set(subjects[pair.val_idx])) for pair in yours]
    return max(sizes) - min(sizes) > 1


@subject_folds.error(
    "`==` and `in` cannot test a whole array against several subjects. `np.isin` does that."
)
def membership_test(error: str, line: str) -> bool:
    clash = "could not be broadcast" in error or "truth value of an array" in error
    return clash and ("==" in line or "!=" in line or "subjects in " in line)
