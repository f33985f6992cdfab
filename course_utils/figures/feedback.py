"""Pictures of a wrong result beside the expected one. Margins are fixed, because that is quick."""

from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from course_utils.figures import BLUE, PALE, RED, TRAIN, VALIDATION


def _curve(yours: Any, expected: Any, x_label: str, y_label: str) -> Figure:
    figure = Figure(figsize=(4.4, 3))
    axes = figure.add_axes((0.14, 0.16, 0.55, 0.8))
    axes.plot(*expected, "o-", color=BLUE, linewidth=4, markersize=9, alpha=0.45, label="expected")
    axes.plot(*yours, "x--", color=RED, label="yours")
    axes.set(xlabel=x_label, ylabel=y_label)
    figure.legend(loc="center right")
    return figure


def roc(yours: Any, expected: Any) -> Figure:
    """For `(fpr, tpr)`."""
    return _curve(yours, expected, "False positive rate", "True positive rate")


def precision_recall(yours: Any, expected: Any) -> Figure:
    """For `(recall, precision)`."""
    return _curve(yours, expected, "Recall", "Precision")


def confusion(yours: Any, expected: Any) -> Figure:
    """For `(tn, fp, fn, tp)`."""
    figure = Figure(figsize=(5, 2.3))
    figure.subplots_adjust(0.12, 0.22, 0.98, 0.86, wspace=0.5)
    for axes, title, counts in zip(figure.subplots(1, 2), ("yours", "expected"), (yours, expected)):
        differs = np.reshape(np.not_equal(counts, expected), (2, 2))
        axes.imshow(differs, cmap=ListedColormap([PALE, RED]), vmin=0, vmax=1, alpha=0.6)
        for place, (name, count) in enumerate(zip(("TN", "FP", "FN", "TP"), counts)):
            axes.text(place % 2, place // 2, f"{name}\n{count:.4g}", ha="center", va="center")
        axes.set(title=title, xlabel="Predicted", ylabel="True")
        axes.set_xticks([0, 1], ["neg", "pos"])
        axes.set_yticks([0, 1], ["neg", "pos"])
    return figure


def folds(yours: Any, expected: Any) -> Figure:
    """For a list of `(train_idx, val_idx)`."""
    n_rows = 1 + max(np.concatenate(fold).max() for fold in expected)
    roles = {"neither": PALE, "train": TRAIN, "validate": VALIDATION, "both": "black"}
    figure = Figure(figsize=(6.4, 2.3))
    figure.subplots_adjust(0.08, 0.22, 0.8, 0.86, wspace=0.3)
    for axes, title, splits in zip(figure.subplots(1, 2), ("yours", "expected"), (yours, expected)):
        rows = np.arange(n_rows)
        grid = [np.isin(rows, train) + 2 * np.isin(rows, held) for train, held in splits[:30]]
        edges = np.arange(n_rows + 1) - 0.5, np.arange(len(grid) + 1) - 0.5
        colours = ListedColormap(list(roles.values()))
        axes.pcolormesh(*edges, np.array(grid), cmap=colours, vmin=0, vmax=3, edgecolor="white")
        axes.set(title=title, xlabel="Row", ylabel="Fold", ylim=(len(grid) - 0.5, -0.5))
        axes.locator_params(integer=True, nbins=5)
    handles = [Patch(color=colour, label=role) for role, colour in roles.items()]
    figure.legend(handles=handles, loc="center right")
    return figure
