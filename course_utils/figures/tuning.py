"""Figures of chapter 7."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from course_utils.figures import (
    BLUE,
    GREY,
    HONEST,
    LEAKY,
    ORANGE,
    SKY,
    TEST,
    TRAIN,
    VALIDATION,
)


def _panels(**options: Any) -> Any:
    figure, panels = plt.subplots(1, 2, figsize=(8.6, 3.5), **options)
    figure.subplots_adjust(wspace=0.28)
    return panels


def _curves(axes: Axes, across: Any, training: np.ndarray, validation: np.ndarray) -> None:
    for scores, colour, marker, label in (
        (training, TRAIN, "s", "training"),
        (validation, VALIDATION, "o", "validation"),
    ):
        axes.plot(across, scores, ".", color=colour, alpha=0.35)
        axes.plot(across, scores.mean(axis=1), marker=marker, color=colour, label=label)


def depth_curve(depths: Sequence[int], training: np.ndarray, validation: np.ndarray) -> None:
    _, axes = plt.subplots()
    _curves(axes, depths, training, validation)
    axes.set(xlabel="max_depth", ylabel="Accuracy", title="Means, with a dot for each fold")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def learning_curves(curves: dict[str, Sequence[np.ndarray]]) -> None:
    for axes, (name, curve) in zip(_panels(sharey=True), curves.items()):
        _curves(axes, *curve)
        axes.set(xlabel="Training rows", ylabel="Accuracy", title=name)
        axes.tick_params(labelleft=True)
    axes.legend(loc="lower right")


def grid_scores(results: pd.DataFrame) -> None:
    table = results.pivot(
        index="param_svc__gamma", columns="param_svc__C", values="mean_test_score"
    )
    means = table.to_numpy()
    figure, axes = plt.subplots(figsize=(6, 3.2))
    # One hopeless candidate would otherwise use up the whole colour scale.
    cells = axes.imshow(means, vmin=0.92, vmax=0.99, origin="lower", aspect="auto")
    figure.colorbar(cells, extend="min", label="Accuracy")
    for (row, column), mean in np.ndenumerate(means):
        colour = "white" if mean > 0.965 else "black"
        weight = "bold" if mean == means.max() else "normal"
        axes.text(column, row, f"{mean:.3f}", ha="center", va="center", color=colour, weight=weight)
    axes.set_xticks(range(table.shape[1]), [f"{value:g}" for value in table.columns])
    axes.set_yticks(range(table.shape[0]), [f"{value:g}" for value in table.index])
    axes.set(xlabel="C", ylabel="gamma", title="Mean validation accuracy")


def candidates(searches: dict[str, Any]) -> None:
    for axes, (name, search) in zip(_panels(sharex=True, sharey=True), searches.items()):
        tried = pd.DataFrame(search.cv_results_["params"])[["svc__C", "svc__gamma"]].to_numpy()
        axes.loglog(*tried.T, "o", color=BLUE)
        axes.plot(*tried[search.best_index_], "*", color=ORANGE, markersize=18)
        title = f"{name}: the winner (star) scores {search.best_score_:.3f}"
        axes.set(xlabel="C", ylabel="gamma", title=title)
        axes.set_xticks([0.1, 1, 10, 100], ["0.1", "1", "10", "100"])
        axes.set_yticks([0.001, 0.01, 0.1], ["0.001", "0.01", "0.1"])
        axes.tick_params(labelleft=True)
        axes.minorticks_off()


def _stacked(values: np.ndarray) -> np.ndarray:
    """A height for each dot, so that equal values pile up."""
    rounded = pd.Series(values.round(6))
    return rounded.groupby(rounded).cumcount().to_numpy() + 1


def lottery(means: np.ndarray, on_new_rows: float) -> None:
    _, axes = plt.subplots(figsize=(6.4, 3))
    heights, best = _stacked(means), means == means.max()
    axes.plot(means[~best], heights[~best], "o", color=GREY, label="the other candidates")
    label = f"the winner: {means.max():.2f}"
    axes.plot(means[best], heights[best], "*", color=LEAKY, markersize=16, label=label)
    label = f"the winner on new rows: {on_new_rows:.2f}"
    axes.axvline(on_new_rows, color=HONEST, label=label, zorder=0)
    axes.set(xlabel="Accuracy", ylabel="Candidates", yticks=range(1, heights.max() + 1))
    axes.set_ylim(0.4, heights.max() + 0.6)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def nested_folds() -> None:
    _, axes = plt.subplots(figsize=(7.4, 3.7))

    def bar(place: float, start: float, width: float, colour: str, height: float = 0.75) -> None:
        axes.barh(place, width, height, left=start, color=colour, edgecolor="white")

    rows = {0.0: "Outer round 1", 1.0: "inner fold 1", 1.7: "inner fold 2", 2.4: "inner fold 3"}
    rows |= {3.1: "refit, then test", 4.3: "Outer round 2", 5.3: "Outer round 3"}
    for place, start in (0, 6), (4.3, 3), (5.3, 0):
        bar(place, 0, 9, TRAIN)
        bar(place, start, 3, TEST)
    for place, start in (1, 4), (1.7, 2), (2.4, 0):
        bar(place, 0, 6, TRAIN, 0.5)
        bar(place, start, 2, VALIDATION, 0.5)
    bar(3.1, 0, 6, TRAIN, 0.5)
    bar(3.1, 6, 3, TEST, 0.5)
    axes.text(6.2, 1.7, "Every candidate is tried\nhere, and one wins", va="center", fontsize=9)
    for place, centre, number in (3.1, 7.5, 1), (4.3, 4.5, 2), (5.3, 1.5, 3):
        axes.text(centre, place, f"score {number}", ha="center", va="center", fontsize=9)
    axes.set_yticks(list(rows), list(rows.values()))
    axes.set(xlabel="Rows", xticks=[], xlim=(0, 9))
    axes.invert_yaxis()
    axes.tick_params(left=False)
    axes.spines[:].set_visible(False)
    kinds = {"training": TRAIN, "validation: chooses": VALIDATION, "test: judges": TEST}
    handles = [Patch(color=colour, label=label) for label, colour in kinds.items()]
    axes.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)


def optimism(experiments: dict[str, list[dict[str, float]]]) -> None:
    for axes, (name, runs) in zip(_panels(), experiments.items()):
        table = pd.DataFrame(runs)
        axes.plot(table.to_numpy().T, color=GREY, linewidth=0.8)
        for place, (column, colour) in enumerate(zip(table, (LEAKY, HONEST))):
            axes.plot(np.full(len(table), place), table[column], "o", color=colour)
        axes.set_xticks([0, 1], [f"{column}\nmean {table[column].mean():.3f}" for column in table])
        axes.set(xlim=(-0.4, 1.4), ylabel="Accuracy", title=name)
        # Both panels span the same height, so that their slopes can be compared.
        top = min(table.to_numpy().max() + 0.02, 1)
        axes.set_ylim(top - 0.32, top)


def resamples(results: np.ndarray, ends: np.ndarray) -> None:
    _, axes = plt.subplots(figsize=(6.4, 3))
    values, counts = np.unique(results, return_counts=True)
    axes.bar(values, counts, width=0.85 * np.diff(values).min(), color=SKY)
    axes.vlines(ends, 0, counts.max(), color="black", linestyle="--", label="95% interval")
    axes.set(xlabel="Accuracy of a resample", ylabel="Resamples")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1))


def paired(scores: dict[str, np.ndarray]) -> None:
    both, gaps = _panels(sharex=True)
    (first, a), (second, b) = scores.items()
    splits = np.arange(1, len(a) + 1)
    both.plot(splits, a, "o-", color=BLUE, label=first, markersize=4, linewidth=1)
    both.plot(splits, b, "s--", color=ORANGE, label=second, markersize=4, linewidth=1)
    both.set(xlabel="Split", ylabel="Accuracy")
    both.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    gaps.axhline(0, color=GREY, linewidth=0.8)
    gaps.vlines(splits, 0, a - b, color=GREY)
    gaps.plot(splits, a - b, "o", color="black", markersize=4)
    gaps.set(xlabel="Split", ylabel="Difference", title=f"{first} minus {second}")


def intervals(centres: np.ndarray, margins: dict[str, np.ndarray], shown: int = 25) -> None:
    places, centres = np.arange(1, shown + 1), centres[:shown]
    for axes, (name, margin) in zip(_panels(sharey=True), margins.items()):
        margin = margin[:shown]
        misses = abs(centres) > margin
        for chosen, colour, marker, label in (
            (~misses, GREY, ".", "includes zero"),
            (misses, LEAKY, "x", "names a winner"),
        ):
            axes.vlines(places[chosen], *(centres + [-margin, margin])[:, chosen], color=colour)
            axes.plot(places[chosen], centres[chosen], marker, color=colour, label=label)
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set(xlabel=f"Data set (the first {shown})", ylabel="A minus B", title=name.title())
        axes.tick_params(labelleft=True)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
