"""The rows of one resample of whole clusters."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.where_it_fails.shared import explain_array_slips

rows_of_clusters = Exercise(
    "rows_of_clusters",
    section="Rows that come in clusters",
    returns=shapes.positions,
    form="row positions, in one flat sequence",
    hints=[
        "Try the example. How often should row 0 appear, and how often does it?",
        "Go through `drawn`, find the rows of each name, and join the results with "
        "`np.concatenate`.",
    ],
)


def resample(rng: Rng, names: Any, shuffled: bool) -> dict[str, Array]:
    """One cluster is drawn three times, one twice, and one never."""
    clusters = np.repeat(names, rng.permutation(len(names)) + 1)
    drawn = rng.permutation(names)[[0, 1, 0, 2, 0, 1]]
    return dict(clusters=rng.permutation(clusters) if shuffled else clusters, drawn=drawn)


@rows_of_clusters.cases("Clusters that are drawn more than once", points=0.5)
def repeated(rng: Rng) -> Cases:
    yield dict(clusters=np.array(list("aabccc")), drawn=np.array(list("cac")))
    for names in list("abcd"), list("pqrstu"):
        yield resample(rng, names, shuffled=False)


@rows_of_clusters.cases("Scattered rows, and numbers for names", points=0.5)
def scattered(rng: Rng) -> Cases:
    yield dict(clusters=np.array([7, 3, 7, 5, 3]), drawn=np.array([3, 7, 3]))
    for names in [0, 1, 2, 3], [1, 10, 11, 25, 110], ["May 1", "May 12", "May 2", "May 21"]:
        yield resample(rng, names, shuffled=True)


def rows(clusters: Array, drawn: Any) -> Array:
    return np.concatenate([np.flatnonzero(clusters == name) for name in drawn])


@rows_of_clusters.mistake(
    "A cluster that was drawn twice still comes once. Its rows have to appear as often as it was "
    "drawn, or the resamples vary too little. Go through `drawn`, repeats and all.",
    central=True,
)
def repeats_lost(clusters: Array, drawn: Array) -> Array:
    return rows(clusters, np.unique(drawn))


@rows_of_clusters.mistake(
    "You return a separate array for each cluster. Join them, with `np.concatenate` or `extend`."
)
def not_joined(clusters: Array, drawn: Array) -> list[Array]:
    return [rows(clusters, [name]) for name in drawn]


@rows_of_clusters.mistake(
    "You find the rows in the sorted names, or take each cluster to be one block. Its rows can be "
    "anywhere, so find them with `clusters == name`."
)
def assumes_sorted_rows(clusters: Array, drawn: Array) -> Array:
    return rows(np.sort(clusters), drawn)


@rows_of_clusters.symptom(
    "You take one row from each cluster. A cluster that is drawn brings all of its rows."
)
def one_row_each(yours: Array, clusters: Array, drawn: Array) -> bool:
    return sorted(clusters[yours]) in (sorted(drawn), sorted(set(drawn)))


@rows_of_clusters.symptom(
    "You return the rows of just one of the drawn clusters. Collect them inside the loop, and "
    "return after it."
)
def one_cluster_only(yours: Array, clusters: Array, drawn: Array) -> bool:
    return any(same(yours, rows(clusters, [name])) for name in drawn)


@rows_of_clusters.symptom("Your positions count from 1. The first row is at position 0.")
def counts_from_one(yours: Array, expected: Array) -> bool:
    return same(yours - 1, expected)


@rows_of_clusters.symptom(
    "These are places in `drawn`, each repeated for the rows of its cluster. Return the positions "
    "of those rows in `clusters`."
)
def places_in_drawn(yours: Array, clusters: Array, drawn: Array) -> bool:
    return same(yours, np.nonzero(drawn[:, np.newaxis] == clusters)[0])


@rows_of_clusters.symptom(
    "These are the right rows, but not each as often as its cluster was drawn. Add a cluster's "
    "rows once for every time that it stands in `drawn`."
)
def wrong_repeats(yours: Array, expected: Array) -> bool:
    return set(yours) == set(expected)


@rows_of_clusters.symptom(
    "Some rows of the drawn clusters are missing. For each name in `drawn`, take every position "
    "where `clusters` equals it."
)
def rows_missing(yours: Array, expected: Array) -> bool:
    return set(yours) < set(expected)


@rows_of_clusters.symptom(
    "These are not the rows of the drawn clusters. Look each name in `drawn` up with "
    "`clusters == name`. Its rows can be anywhere, and a name is not a position, even if a number.",
    fallback=True,
)
def other_rows() -> bool:
    return True


rows_of_clusters.error_with(
    "could not be broadcast",
    "inhomogeneous",
    "must match exactly",
    id="unequal_lengths",
    message="Clusters differ in size, and `drawn` is not as long as `clusters`. Compare `clusters` "
    "with one name at a time, take the flat positions, and join them end to end.",
)
rows_of_clusters.error_with(
    "must be of integer",
    "only integers",
    id="names_as_positions",
    message="A cluster's name is not a position. Find its rows with `clusters == name`.",
)
explain_array_slips(rows_of_clusters)
