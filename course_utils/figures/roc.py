"""Figures of chapter 6."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from sklearn.metrics import auc, roc_curve

from course_utils.figures import BLUE, GREEN, GREY, NEGATIVE, ORANGE, PALE, POSITIVE, RED, SKY
from course_utils.figures.play import play

Curve = tuple[np.ndarray, np.ndarray]


def square(axes: Axes | None = None) -> Axes:
    """Empty ROC axes with the diagonal."""
    axes = axes or plt.subplots(figsize=(4.6, 4.4))[1]
    axes.plot([0, 1], [0, 1], ":", color=GREY)
    axes.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")
    return axes


def sigmoid(students: pd.DataFrame, model: Any, threshold: float) -> None:
    _, axes = plt.subplots(layout="constrained")
    hours = pd.DataFrame({"hours": np.linspace(0, 6, 601)})
    curve = model.predict_proba(hours * 60)[:, 1]
    axes.plot(hours["hours"], curve, color="black", label="score")
    for passed, colour, marker, label in (1, POSITIVE, "^", "passed"), (0, NEGATIVE, "o", "failed"):
        group = students[students["passed"] == passed]
        axes.scatter(group["hours"], group["passed"], color=colour, marker=marker, label=label)
    axes.axhline(threshold, color=GREY, linestyle="--", label=f"threshold {threshold}")
    axes.axvline(np.interp(threshold, curve, hours["hours"]), color=GREY, linestyle=":")
    axes.set(xlabel="Hours studied", ylabel="Score (chance of passing)")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4)


def threshold_points(counts: pd.DataFrame) -> None:
    axes = square()
    beside: dict[str, Any] = {"textcoords": "offset points", "fontsize": 9}
    for threshold, (tn, fp, fn, tp) in counts.iterrows():
        point = fp / (fp + tn), tp / (tp + fn)
        axes.plot(*point, "o", color=BLUE)
        axes.annotate(f"{threshold}", point, (6, -10), color=BLUE, **beside)
    axes.plot([0, 1, 0], [0, 1, 1], "s", color=GREY)
    axes.annotate("flag nobody", (0, 0), (12, -3), **beside)
    axes.annotate("flag everybody", (1, 1), (4, 8), ha="right", **beside)
    axes.annotate("perfect", (0, 1), (8, -3), **beside)
    axes.text(0.5, 0.42, "guessing", rotation=45, color=GREY)
    axes.set_title("Four thresholds of one model", pad=14)


def over_library(ours: Curve, library: Curve) -> None:
    axes = square()
    axes.plot(*library, color=SKY, linewidth=6, label="roc_curve")
    axes.plot(*ours, ".", color="black", label="by hand")
    axes.legend(loc="lower right")


def at_threshold(y_true: np.ndarray, scores: np.ndarray, threshold: float) -> Figure:
    """The scores, the confusion matrix and the ROC point that one threshold gives."""
    figure = Figure(figsize=(9.6, 3.2))
    figure.subplots_adjust(0.07, 0.17, 0.99, 0.9, wspace=0.35, hspace=0.15)
    panels = figure.subplot_mosaic("1mc;0mc", width_ratios=[1.5, 0.8, 1])
    matrix, curve = panels["m"], panels["c"]
    panels["1"].sharey(panels["0"])
    for label, colour, name in (0, NEGATIVE, "Benign"), (1, POSITIVE, "Malignant"):
        pile = panels[str(label)]
        heights, edges = np.histogram(scores[y_true == label], bins=20, range=(0, 1))
        pile.stairs(heights, edges, fill=True, color=colour)
        pile.axvline(threshold, color="black")
        pile.set(xlim=(-0.02, 1.02), ylabel=f"{name}\ntumours")
        pile.locator_params(axis="y", integer=True, nbins=3)
    panels["0"].set(xlabel="Score")
    panels["1"].set(xticklabels=[], title=f"Flag scores of {threshold:.2f} and above")

    tn, fp, fn, tp = counts = np.bincount(2 * y_true + (scores >= threshold), minlength=4)
    matrix.imshow(counts.reshape(2, 2), vmin=0, vmax=len(y_true))
    for place, name in enumerate(["TN", "FP", "FN", "TP"]):
        matrix.text(place % 2, place // 2, f"{name}\n{counts[place]}", ha="center", va="center")
    matrix.set(xticks=[0, 1], yticks=[0, 1], xlabel="Predicted", ylabel="True")

    fpr, tpr = fp / (fp + tn), tp / (tp + fn)
    square(curve).plot(*roc_curve(y_true, scores)[:2], color=SKY)
    curve.plot(fpr, tpr, "o", color="black")
    curve.set(title=f"FPR {fpr:.2f}, TPR {tpr:.2f}", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    return figure


def threshold_slider(y_true: pd.Series, scores: np.ndarray) -> None:
    thresholds = [step / 100 for step in range(101)]
    play(partial(at_threshold, np.asarray(y_true), scores), threshold=(thresholds, 0.5))


def row_order(y_true: pd.Series, scores: pd.Series) -> None:
    """The curves that a point for each row gives in two row orders, and the true one."""
    axes = square(plt.subplots(figsize=(7.2, 4.2), layout="constrained")[1])
    for label, sign, colour in ("malignant rows first", -1, ORANGE), ("benign rows first", 1, BLUE):
        ranked = y_true.to_numpy()[np.lexsort((sign * y_true, -scores))]
        fpr, tpr, _ = roc_curve(ranked, -np.arange(len(ranked)))
        axes.plot(fpr, tpr, "--", color=colour, label=f"{label}: {auc(fpr, tpr):.3f}")
    fpr, tpr, _ = roc_curve(y_true, scores, drop_intermediate=False)
    axes.plot(fpr, tpr, "o-", color="black", label=f"a point for each score: {auc(fpr, tpr):.3f}")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), title="Area under the curve")


def trapezoids(fpr: Sequence[float], tpr: Sequence[float]) -> None:
    axes = square()
    axes.lines[0].remove()
    for step, colour in zip(range(len(fpr) - 1), (ORANGE, SKY, GREEN)):
        across, up = fpr[step : step + 2], tpr[step : step + 2]
        width, height = across[1] - across[0], (up[0] + up[1]) / 2
        axes.fill_between(across, up, color=colour, alpha=0.4)
        axes.hlines(height, across[0], across[1], color=GREY, linestyle="--")
        label = f"{width:.1f} × {height:.1f}\n= {width * height:.2f}"
        axes.text(across[0] + 0.6 * width, height / 4, label, ha="center", fontsize=9)
    axes.plot(fpr, tpr, "o-", color="black")
    axes.set_title("Width × mean height (dashed)")


def pairs(passed: pd.Series, scores: pd.Series) -> None:
    """Every positive against every negative, both sorted, under the ROC curve."""
    up, across = (np.sort(scores[passed == label])[::-1] for label in (1, 0))
    outcome = np.sign(up[:, np.newaxis] - across)
    kinds = {"loss": RED, "tie": PALE, "win": SKY}
    _, axes = plt.subplots(figsize=(5.8, 4.4))
    axes.pcolormesh(outcome, cmap=ListedColormap(list(kinds.values())), edgecolor="white")
    fpr, tpr, _ = roc_curve(passed, scores)
    axes.plot(fpr * len(across), tpr * len(up), color="black", linewidth=2.5, clip_on=False)
    axes.set_xticks(np.arange(len(across)) + 0.5, [f"{score:.2f}" for score in across], fontsize=8)
    axes.set_yticks(np.arange(len(up)) + 0.5, [f"{score:.2f}" for score in up], fontsize=8)
    axes.set(xlabel="Score of a student who failed", ylabel="Score of a student who passed")
    axes.set_aspect("equal")
    handles = [
        Patch(color=colour, label=f"{kind}: {np.sum(outcome == sign)}")
        for sign, (kind, colour) in enumerate(kinds.items(), start=-1)
    ]
    axes.legend(handles=handles[::-1], loc="center left", bbox_to_anchor=(1, 0.5))
