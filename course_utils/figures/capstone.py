"""Figures of chapter 9."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.axes import Axes

from course_utils.figures import BLUE, GREY, HONEST, LEAKY, PALE, POSITIVE, TRAIN, VALIDATION


def _calendar(axes: Axes) -> None:
    axes.xaxis.set_major_locator(dates.MonthLocator())
    axes.xaxis.set_major_formatter(dates.DateFormatter("%b"))
    axes.set_xlabel("Day in 2013")
    axes.margins(x=0)


def reliance(drops: pd.Series) -> None:
    _, axes = plt.subplots(figsize=(6.4, 4.2), layout="constrained")
    drops = drops.sort_values()
    axes.barh(drops.index, drops, color=BLUE)
    axes.set(xlabel="AUC lost when the column is shuffled", ylabel="Column")


def daily_rate(scheduled: pd.Series, late: pd.Series) -> None:
    _, axes = plt.subplots(figsize=(7.6, 3.4), layout="constrained")
    days = late.groupby(scheduled.dt.normalize()).agg(["mean", "size"])
    rate = late.mean()
    luck = 2 * np.sqrt(rate * (1 - rate) / days["size"].median())
    axes.axhspan(rate - luck, rate + luck, color=PALE, label="range of luck, if days were alike")
    axes.plot(days.index, days["mean"], ".", color=POSITIVE, label="one day", clip_on=False)
    axes.set(ylabel="Share of flights late", ylim=(0, 1))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    _calendar(axes)


def fold_days(scheduled: pd.Series, folds: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> None:
    """For one fold of each kind, how each day's flights are shared out."""
    figure, rows = plt.subplots(len(folds), sharex=True, figsize=(7.6, 4.2), layout="constrained")
    day, calendar = pd.factorize(scheduled.dt.normalize(), sort=True)
    for axes, (title, fold) in zip(rows, folds.items()):
        shares = [
            np.bincount(day[part], minlength=len(calendar)) / np.bincount(day) for part in fold
        ]
        names, colours = ["training", "validation"], [TRAIN, VALIDATION]
        axes.stackplot(calendar, shares, labels=names, colors=colours, step="mid", linewidth=0)
        axes.set(ylim=(0, 1), yticks=[0, 1])
        axes.set_title(title, loc="left")
        axes.margins(x=0)
    _calendar(rows[-1])
    figure.supylabel("Share of the day's flights", fontsize=10)
    figure.legend(*rows[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)


def descent(estimates: Mapping[str, np.ndarray], future: float) -> None:
    """Each estimate with its folds, the last being the honest one."""
    _, axes = plt.subplots(figsize=(7.2, 3.8), layout="constrained")
    for place, scores in enumerate(estimates.values()):
        colour = HONEST if place == len(estimates) - 1 else LEAKY
        [dots] = axes.plot(np.full(len(scores), place), scores, ".", color=GREY, zorder=3)
        axes.hlines(scores.mean(), place - 0.15, place + 0.15, color=colour, linewidth=3)
        axes.text(place + 0.19, scores.mean(), f"{scores.mean():.2f}", va="center")
    line = axes.axhline(future, color="black", linestyle="--", linewidth=1)
    axes.legend([dots, line], ["one fold", "October to December"])
    axes.set_xticks(range(len(estimates)), list(estimates))
    axes.set(xlabel="Estimate", ylabel="AUC", xlim=(-0.5, len(estimates) - 0.4), ylim=(0.5, 1))
