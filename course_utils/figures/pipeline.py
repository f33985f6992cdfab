"""Figures of chapter 4."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch, Rectangle

from course_utils.figures import GREY, HONEST, LEAKY, PALE, TRAIN, VALIDATION

Point = tuple[float, float]


def _canvas(width: float, height: float) -> Axes:
    """Blank axes, measured in inches."""
    axes = plt.figure(figsize=(width, height)).add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, width), ylim=(0, height))
    axes.axis("off")
    return axes


def _box(axes: Axes, centre: Point, text: str, colour: str, width: float = 1.5) -> None:
    corner = centre[0] - width / 2, centre[1] - 0.3
    axes.add_patch(Rectangle(corner, width, 0.6, facecolor=to_rgba(colour, 0.35), edgecolor=GREY))
    axes.text(*centre, text, ha="center", va="center", fontsize=9.5)


def _arrow(axes: Axes, start: Point, end: Point, style: str = "-") -> None:
    axes.annotate("", end, start, arrowprops=dict(arrowstyle="->", color=GREY, linestyle=style))


def two_lanes() -> None:
    """What `fit` and `predict` on a Pipeline call on each step."""
    axes = _canvas(8.2, 2.8)
    fitting = "training rows\nand labels", "fit_transform", "fit_transform", "fit"
    lanes = [
        (2.05, "pipeline\n.fit", TRAIN, fitting),
        (0.45, "pipeline\n.predict", VALIDATION, ("new rows", "transform", "transform", "predict")),
    ]
    places = 1.75, 3.6, 5.45, 7.3
    for height, call, colour, texts in lanes:
        axes.text(0.1, height, call, va="center", family="monospace")
        for place, text in zip(places, texts):
            _box(axes, (place, height), text, PALE if place == places[0] else colour, 1.3)
        for left, right in zip(places, places[1:]):
            _arrow(axes, (left + 0.65, height), (right - 0.65, height))
    for place, title in zip(places[1:], ("First transformer", "Next transformer", "Predictor")):
        axes.text(place, 2.5, title, ha="center", weight="bold")
        _arrow(axes, (place, 1.75), (place, 0.75), "--")
        axes.text(place + 0.08, 1.25, "what it\nlearned", va="center", color=GREY, fontsize=9)


def inside_folds(copies: Sequence[Any], scores: Sequence[float], column: int) -> None:
    """For each fold: its rows, what its own scaler learned, and its score."""
    k = len(copies)
    axes = _canvas(8.4, 0.75 * k + 1.0)
    for fold, (copy, score) in enumerate(zip(copies, scores)):
        height = 0.75 * (k - fold) + 0.05
        axes.text(0.05, height, f"Fold {fold + 1}", va="center")
        for part in range(k):
            corner, colour = (0.65 + 2 * part / k, height - 0.15), (TRAIN, VALIDATION)[part == fold]
            axes.add_patch(Rectangle(corner, 2 / k, 0.3, facecolor=colour, edgecolor="white"))
        scaler = copy[0]
        learned = f"{scaler.n_samples_seen_:.0f} rows, mean {scaler.mean_[column]:.1f}"
        _box(axes, (4.4, height), f"fit scaler, then model\n{learned}", TRAIN, 2.4)
        _box(axes, (7.2, height), f"transform, then predict\naccuracy {score:.3f}", VALIDATION, 2.1)
        _arrow(axes, (2.7, height), (3.2, height))
        _arrow(axes, (5.6, height), (6.15, height))
    titles = {1.65: "Split the rows", 4.4: "Fit a fresh copy", 7.2: "Score that copy"}
    for place, title in titles.items():
        axes.text(place, 0.75 * k + 0.55, title, ha="center", weight="bold")
    kinds = [
        Patch(color=TRAIN, label="training rows"),
        Patch(color=VALIDATION, label="validation rows"),
    ]
    axes.legend(handles=kinds, loc="lower center", ncols=2, borderaxespad=0)


def routes() -> None:
    """The lesson's ColumnTransformer."""
    axes = _canvas(8.2, 2.5)
    _box(axes, (0.55, 1.25), "table", PALE, 0.9)
    for height, columns in (2.1, "age, weight"), (1.25, "clinic"), (0.4, "record"):
        _box(axes, (2.15, height), columns, PALE, 1.1)
        _arrow(axes, (1.0, 1.25), (1.6, height))
    for place, height, step in (3.8, 2.1, "fill gaps"), (5.5, 2.1, "scale"), (3.8, 1.25, "one-hot"):
        _box(axes, (place, height), step, TRAIN, 1.1)
        _arrow(axes, (place - 1.12, height), (place - 0.55, height))
    _arrow(axes, (2.7, 0.4), (3.25, 0.4))
    axes.text(3.3, 0.4, "not listed, so dropped", va="center", color=GREY)
    _box(axes, (7.4, 1.25), "results joined\nside by side", PALE, 1.4)
    _arrow(axes, (6.05, 2.1), (6.7, 1.4))
    _arrow(axes, (4.35, 1.25), (6.7, 1.25))


def flattered(results: pd.DataFrame, guessing: Sequence[float] = ()) -> None:
    """Accuracy with each leak, without it, and of a guess. `results` has a row a leak."""
    _, axes = plt.subplots(figsize=(7.2, 3.4))
    places = np.arange(len(results))
    for shift, colour, hatch, name in zip((-0.2, 0.2), (LEAKY, HONEST), ("//", ""), results):
        style: dict[str, Any] = dict(color=colour, hatch=hatch, edgecolor="white", label=name)
        bars = axes.bar(places + shift, results[name], 0.4, **style)
        axes.bar_label(bars, fmt="%.2f", padding=3, bbox=dict(color="white", pad=0))
    if guessing:
        axes.hlines(guessing, places - 0.47, places + 0.47, "black", "dotted", label="guessing")
    axes.set_xticks(places, list(results.index))
    axes.set(xlabel="Kind of leak", ylabel="Cross-validated accuracy", ylim=(0, 1.08))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
