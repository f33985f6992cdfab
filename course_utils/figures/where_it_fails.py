"""Figures of chapter 11."""

from collections.abc import Mapping, Sequence
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from course_utils.figures import BLUE, GREY, RED, SKY
from course_utils.figures.play import play


def groups(tables: Mapping[str, pd.DataFrame], overall: float) -> None:
    """Each table has a row for each group, with its `sensitivity`, `low` and `high`."""
    figure, panels = plt.subplots(1, len(tables), figsize=(7.6, 2.6), layout="constrained")
    for axes, (title, table) in zip(panels, tables.items()):
        names = list(table.index)
        line = axes.axvline(overall, color=GREY, linestyle=":")
        axes.hlines(names, table["low"], table["high"], color=BLUE)
        axes.plot(table["sensitivity"], names, "o", color=BLUE)
        for name, value, high in zip(names, table["sensitivity"], table["high"]):
            axes.text(high + 0.02, name, f"{value:.2f}", va="center")
        axes.set(title=title, xlabel="Sensitivity", xlim=(0, 1.05), ylim=(len(names) - 0.5, -0.5))
    figure.legend([line], ["all flights"], loc="outside right center")


def league(places: pd.Series, warned: pd.Series, shuffle: int, fewest_late: int) -> Figure:
    """Shuffle 0 leaves every flight with its own destination."""
    dealt = np.random.RandomState(shuffle).permutation(places) if shuffle else places
    table = warned.groupby(dealt).agg(["size", "mean"])
    listed = table[table["size"] >= fewest_late]
    worst = listed["mean"].idxmin()
    size, lowest = listed.loc[worst]

    figure = Figure(figsize=(7.2, 3.6))
    axes = figure.add_axes((0.09, 0.14, 0.66, 0.76))
    axes.axhline(warned.mean(), color=GREY, linestyle=":", label="all flights")
    axes.plot(listed["size"], listed["mean"], "o", color=BLUE, alpha=0.6, label="a destination")
    axes.plot(size, lowest, "D", color=RED, label=f"worst: {worst}, {lowest:.2f}")
    axes.set(xlabel="Late flights to that destination", ylabel="Sensitivity")
    axes.set(xlim=(0, table["size"].max() + 3), ylim=(-0.04, 1.04))
    axes.set_title("Destinations shuffled" if shuffle else "The real destinations")
    figure.legend(loc="center right")
    return figure


def explore_places(places: pd.Series, warned: pd.Series) -> None:
    play(
        partial(league, places, warned),
        shuffle=(range(13), 0),
        fewest_late=([1, 3, 5, 10, 20, 30, 40], 10),
    )


def coverage(intervals: Mapping[str, np.ndarray], truth: float, shown: int = 40) -> None:
    figure, panels = plt.subplots(
        1, len(intervals), sharex=True, sharey=True, figsize=(7.6, 4), layout="constrained"
    )
    for axes, (title, ends) in zip(panels, intervals.items()):
        low, high = ends[:shown].T
        colours = np.where((truth < low) | (high < truth), RED, SKY)
        axes.hlines(np.arange(1, shown + 1), low, high, colors=colours, linewidth=2)
        line = axes.axvline(truth, color="black", linewidth=1)
        axes.set(title=title, xlabel="Sensitivity")
    panels[0].set_ylabel("Simulated autumn")
    handles = [line, Line2D([], [], color=SKY, linewidth=2), Line2D([], [], color=RED, linewidth=2)]
    figure.legend(handles, ["the truth", "holds it", "misses it"], loc="outside right center")


def paired(ours: Sequence[float], rival: Sequence[float]) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(7.6, 3.5), layout="constrained")
    left.plot(ours, rival, ".", color=BLUE, markersize=4, label="one resample")
    left.axline((min(ours), min(ours)), slope=1, color=GREY, linestyle=":", label="equal")
    left.set(xlabel="Our AUC", ylabel="The rival's AUC", aspect="equal")
    left.legend(loc="upper left")
    right.hist(np.subtract(ours, rival), bins=20, color=BLUE)
    right.axvline(0, color=GREY, linestyle=":")
    right.set(xlabel="Our AUC minus the rival's", ylabel="Resamples")
    right.locator_params("x", nbins=5)
