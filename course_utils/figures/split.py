"""Figures of chapter 1."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from sklearn.base import clone
from sklearn.model_selection import StratifiedShuffleSplit, train_test_split

from course_utils.figures import GREEN, GREY, NEGATIVE, PALE, POSITIVE, SKY, TEST
from course_utils.figures.play import play

TEST_SIZES = 0.1, 0.2, 0.3, 0.5, 0.9
SEEDS = range(100)


def who_is_tested(y: pd.Series, test_size: float) -> None:
    """The labels in file order, above the test rows of three splits."""
    kinds = {"benign": NEGATIVE, "malignant": POSITIVE, "training": PALE, "test": TEST}
    rows = np.arange(len(y))
    strips = {"label": y.to_numpy()}
    for name, value in ("shuffle", False), ("random_state", 0), ("random_state", 1):
        _, tested = train_test_split(rows, test_size=test_size, **{name: value})
        strips[f"{name}={value}"] = 2 + np.isin(rows, tested)
    _, axes = plt.subplots(figsize=(8.4, 2.2))
    colours = ListedColormap(list(kinds.values()))
    axes.imshow(list(strips.values()), cmap=colours, aspect="auto", interpolation="nearest")
    axes.hlines(np.arange(len(strips) - 1) + 0.5, -0.5, len(y) - 0.5, color="white", linewidth=6)
    axes.set_yticks(range(len(strips)), list(strips))
    axes.set_xlabel("Position of the row in the file")
    handles = [Patch(color=colour, label=kind) for kind, colour in kinds.items()]
    axes.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(kinds))


def defect_counts(plain: Sequence[int], stratified: Sequence[int]) -> None:
    _, axes = plt.subplots(figsize=(6.4, 3.2))
    defects = np.arange(max(plain) + 1)
    for shift, found, colour, label in (
        (-0.2, plain, GREY, "plain shuffle"),
        (0.2, stratified, GREEN, "stratified"),
    ):
        counts = np.bincount(found, minlength=len(defects))
        bars = axes.bar(defects + shift, counts, width=0.4, color=colour, label=label)
        axes.bar_label(bars, [str(count or "") for count in counts], fontsize=9)
    axes.set(xlabel="Defects among the 100 test parts", ylabel="Splits", xticks=defects)
    axes.legend()


def noisy_copies(images: np.ndarray) -> None:
    """An 8 by 8 image, then its copies."""
    _, panels = plt.subplots(1, len(images), figsize=(6.4, 1.5))
    for place, (axes, image) in enumerate(zip(panels, images)):
        axes.imshow(image.reshape(8, 8), cmap="Greys", vmin=-2, vmax=16)
        axes.set_title(f"copy {place}" if place else "original")
        axes.set_axis_off()


def spread(scores: dict[float, np.ndarray], n: int, test_size: float, seed: int) -> Figure:
    """One seed's accuracy among those of all the seeds, at one test size and at each."""
    figure = Figure(figsize=(9.2, 3.3))
    figure.subplots_adjust(0.07, 0.16, 0.99, 0.9, wspace=0.25)
    pile, ranges = figure.subplots(1, 2, width_ratios=[1.3, 1])
    limits = min(row.min() for row in scores.values()) - 0.01, 1.005
    yours, n_test = scores[test_size][seed], int(np.ceil(n * test_size))

    values, counts = np.unique(scores[test_size], return_counts=True)
    pile.vlines(values, 0, counts, color=SKY, linewidth=min(10, 1800 / n_test))
    pile.plot(yours, 0, "o", color="black", clip_on=False, zorder=3)
    pile.set(xlim=limits, ylim=(0, 45), xlabel="Test accuracy", ylabel="Seeds with that accuracy")
    pile.set_title(f"{n - n_test} training rows, {n_test} test rows. Seed {seed}: {yours:.3f}")

    places, table = np.arange(len(scores)), np.array(list(scores.values()))
    colours = [SKY if size == test_size else PALE for size in scores]
    ranges.vlines(places, table.min(axis=1), table.max(axis=1), color=colours, linewidth=12)
    ranges.plot(places, table.mean(axis=1), "_", color=GREY, markersize=22, mew=2, label="mean")
    ranges.plot(list(scores).index(test_size), yours, "o", color="black", label=f"seed {seed}")
    ranges.set_xticks(places, [str(size) for size in scores])
    ranges.set(xlim=(-0.5, len(scores) - 0.5), ylim=limits)
    ranges.set(xlabel="Test size", ylabel="Test accuracy", title="Lowest to highest of all seeds")
    ranges.legend(loc="lower center", ncols=2, fontsize=9, columnspacing=1)
    return figure


def spread_sliders(model: Any, X: pd.DataFrame, y: pd.Series) -> None:
    rows, labels, model = X.to_numpy(), y.to_numpy(), clone(model)

    def accuracy(test_size: float, seed: int) -> float:
        # The rows that a stratified train_test_split picks, at less cost.
        splitter = StratifiedShuffleSplit(1, test_size=test_size, random_state=seed)
        train, test = next(splitter.split(rows, labels))
        return np.mean(model.fit(rows[train], labels[train]).predict(rows[test]) == labels[test])

    scores = {size: np.array([accuracy(size, seed) for seed in SEEDS]) for size in TEST_SIZES}
    play(partial(spread, scores, len(y)), test_size=(TEST_SIZES, 0.1), seed=(SEEDS, 16))
