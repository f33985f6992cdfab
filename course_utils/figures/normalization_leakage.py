"""Figures of chapter 3."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from course_utils.figures import GREY, HONEST, LEAKY, NEGATIVE, PALE, POSITIVE, TRAIN, VALIDATION
from course_utils.figures.play import play

KEPT = 20


def side_by_side(raw: pd.DataFrame, y: pd.Series, scaled: Mapping[str, np.ndarray]) -> None:
    """Two columns before scaling, and after each scaler."""
    figure, grid = plt.subplots(2, 3, figsize=(9.6, 6))
    figure.set_layout_engine("constrained", hspace=0.08)
    classes = (0, NEGATIVE, "o", "benign"), (1, POSITIVE, "^", "malignant")
    for axes, (name, table) in zip(grid.flat, {"Raw": raw.to_numpy(), **scaled}.items()):
        for label, colour, marker, kind in classes:
            points = table[y.to_numpy() == label].T
            axes.scatter(*points, s=10, color=colour, marker=marker, alpha=0.6, label=kind)
        axes.set(title=name, xlabel=raw.columns[0], ylabel=raw.columns[1])
    grid[1, 2].axis("off")
    grid[1, 2].legend(*grid[0, 0].get_legend_handles_labels(), loc="center", markerscale=2)


def what_the_scaler_sees() -> None:
    figure, panels = plt.subplots(1, 2, figsize=(9.2, 3.3), sharey=True, layout="constrained")
    titles = "Leaky: one scaler, fitted before the folds", "Honest: a scaler fitted in each fold"
    for axes, title, leaky in zip(panels, titles, (True, False)):
        for fold in range(5):
            colours = [VALIDATION if part == fold else TRAIN for part in range(5)]
            axes.barh(fold, 1, 0.45, left=range(5), color=colours, edgecolor="white")
            seen = [part for part in range(5) if leaky or part != fold]
            axes.barh(fold + 0.33, 1, 0.1, left=seen, color="black")
        axes.set(title=title, xlabel="Rows", xticks=[], ylim=(4.6, -0.5))
        axes.set_yticks(range(5), [f"Fold {fold + 1}" for fold in range(5)])
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    handles = [
        Patch(color=TRAIN, label="training rows"),
        Patch(color=VALIDATION, label="validation rows"),
        Line2D([], [], color="black", linewidth=3, label="rows that the scaler learns from"),
    ]
    figure.legend(handles=handles, loc="outside lower center", ncols=3)


def at_width(trials: pd.DataFrame, correlations: np.ndarray, noise_features: int) -> Figure:
    """Both scores against the number of features, and the features that selection keeps."""
    figure = Figure(figsize=(9.6, 3.6))
    figure.subplots_adjust(0.07, 0.15, 0.98, 0.9, wspace=0.25)
    curves, flukes = figure.subplots(1, 2, width_ratios=[1.25, 1])
    means = trials.groupby("features").mean()
    places, chosen = means.index.get_indexer(trials["features"]), means.loc[noise_features]
    curves.axvline(list(means.index).index(noise_features), color=PALE, linewidth=16)
    curves.axhline(0.5, color=GREY, linestyle=":")
    for name, colour, marker in ("leaky", LEAKY, "^"), ("honest", HONEST, "o"):
        curves.plot(places, trials[name], marker, color=colour, markersize=3, alpha=0.4)
        curves.plot(means[name].to_numpy(), marker=marker, color=colour, label=name)
    curves.set_xticks(range(len(means)), [f"{width:,}" for width in means.index])
    curves.set(
        xlabel="Noise features", ylabel="Accuracy", ylim=(0.25, 1), yticks=[0.25, 0.5, 0.75, 1]
    )
    curves.set_title(f"Mean accuracy: leaky {chosen['leaky']:.2f}, honest {chosen['honest']:.2f}")
    curves.legend(loc="upper left")

    shown = correlations[:noise_features]
    kept = np.argsort(np.abs(shown))[-KEPT:]
    flukes.plot(shown, ".", color=GREY, markersize=2)
    flukes.plot(kept, shown[kept], "^", color=LEAKY, markersize=5)
    flukes.set(xlabel="Feature", ylabel="Correlation with one set of labels")
    flukes.set(
        ylim=(-0.5, 0.5), yticks=[-0.4, 0, 0.4], xticks=[0, noise_features // 2, noise_features]
    )
    flukes.set_title(f"The {KEPT} of {noise_features:,} that selecting first keeps")
    return figure


def noise_slider(trials: pd.DataFrame, noise: np.ndarray, labels: np.ndarray) -> None:
    # With two classes, the F-test ranks features by the size of this correlation.
    covariances = (labels - labels.mean()) @ noise / len(labels)
    correlations = covariances / labels.std() / noise.std(axis=0)
    widths = trials["features"].unique().tolist()
    play(partial(at_width, trials, correlations), noise_features=(widths, widths[-1]))


def leak_sizes(scores: Mapping[str, tuple[Any, Any]]) -> None:
    """The mean leaky and honest score of each preparation step."""
    _, axes = plt.subplots(figsize=(8, 3.6), layout="constrained")
    places = np.arange(len(scores))
    for side, (name, colour, hatch) in enumerate([("leaky", LEAKY, "//"), ("honest", HONEST, "")]):
        heights = [np.mean(pair[side]) for pair in scores.values()]
        style: dict[str, Any] = {"color": colour, "hatch": hatch, "edgecolor": "white"}
        bars = axes.bar(places + 0.36 * side - 0.18, heights, 0.36, label=name, **style)
        axes.bar_label(bars, fmt="%.2f", padding=3)
    axes.hlines(0.5, 0.55, len(scores) - 0.55, color="black", linestyle=":", label="guessing")
    axes.set_xticks(places, list(scores))
    axes.set(ylabel="Cross-validated score", ylim=(0, 1.1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
