"""Figures of chapter 5."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from scipy.stats import binomtest

from course_utils.figures import BLUE, GREY, NEGATIVE, PALE, POSITIVE

# The hue is the true class, and errors are the darker cells.
FILLS = {
    "TN": to_rgba(NEGATIVE, 0.15),
    "FP": to_rgba(NEGATIVE, 0.5),
    "FN": to_rgba(POSITIVE, 0.7),
    "TP": to_rgba(POSITIVE, 0.22),
}


def _cell(axes: Axes, row: int, column: int, text: str, kind: str = "") -> None:
    fill = FILLS.get(kind, "white")
    axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=fill, ec="white", linewidth=3))
    axes.text(column, row, text, ha="center", va="center", fontsize=11 if kind else 10)


def _headings(axes: Axes, rows: Sequence[str], columns: Sequence[str]) -> None:
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def margins(matrix: np.ndarray) -> None:
    """A confusion matrix of tumours, with its row and column totals."""
    _, axes = plt.subplots(figsize=(6, 3.4), layout="constrained")
    for place, (kind, count) in enumerate(zip(FILLS, matrix.ravel())):
        _cell(axes, place // 2, place % 2, f"{kind}\n{count}", kind)
    for row, name in enumerate(["negatives\nTN + FP", "positives\nFN + TP"]):
        _cell(axes, row, 2, f"{name} = {matrix[row].sum()}")
    for column, name in enumerate(["cleared\nTN + FN", "flagged\nFP + TP"]):
        _cell(axes, 2, column, f"{name} = {matrix[:, column].sum()}")
    _cell(axes, 2, 2, f"all rows\n{matrix.sum()}")
    classes = ["benign (0)", "malignant (1)", "total"]
    _headings(axes, classes, classes)
    axes.set_xlabel("Predicted class", x=1 / 3)
    axes.set_ylabel("True class", y=2 / 3)


def layouts() -> None:
    """The order of the four cells in scikit-learn, and in many textbooks."""
    _, (ours, theirs) = plt.subplots(
        1, 2, figsize=(7.6, 2.6), layout="constrained", gridspec_kw={"wspace": 0.15}
    )
    for axes, kinds, classes in (
        (ours, ["TN", "FP", "FN", "TP"], ["negative", "positive"]),
        (theirs, ["TP", "FP", "FN", "TN"], ["positive", "negative"]),
    ):
        for place, kind in enumerate(kinds):
            _cell(axes, place // 2, place % 2, kind, kind)
        _headings(axes, classes, classes)
        axes.set_box_aspect(0.75)
    ours.set(xlabel="Predicted class", ylabel="True class")
    theirs.set(xlabel="True class", ylabel="Predicted class")
    ours.set_title("scikit-learn", fontweight="bold")
    theirs.set_title("Many textbooks", fontweight="bold")


def crowds(sick_counts: Sequence[int], wrong_one_in: int) -> None:
    """A dot for each of 1,000 people, with the flagged ones first."""
    figure, panels = plt.subplots(1, len(sick_counts), figsize=(9.6, 3), layout="constrained")
    kinds = {
        "sick, flagged (TP)": (POSITIVE, "^"),
        "healthy, flagged (FP)": (NEGATIVE, "o"),
        "sick, cleared (FN)": (GREY, "^"),
        "healthy, cleared (TN)": (PALE, "o"),
    }
    for axes, sick in zip(panels, sick_counts):
        fn, fp = sick // wrong_one_in, (1000 - sick) // wrong_one_in
        tp = sick - fn
        groups = np.split(np.arange(1000), np.cumsum([tp, fp, fn]))
        for people, (label, (colour, marker)) in zip(groups, kinds.items()):
            axes.plot(people % 40, -(people // 40), marker, color=colour, ms=3.5, label=label)
        axes.set_title(f"Prevalence {sick / 1000:.0%}\n{tp} of the {tp + fp} flagged are sick")
        axes.set_axis_off()
    figure.legend(handles=panels[0].lines, loc="outside lower center", ncols=4, markerscale=2)


def intervals(matrix: np.ndarray) -> None:
    """Three shares from one confusion matrix, each with its Wilson interval."""
    tn, fp, fn, tp = matrix.ravel()
    shares = {
        "accuracy": (tn + tp, matrix.sum()),
        "sensitivity": (tp, tp + fn),
        "specificity": (tn, tn + fp),
    }
    _, axes = plt.subplots(figsize=(6.4, 2.6), layout="constrained")
    for row, (k, n) in enumerate(shares.values()):
        ends = binomtest(k, n).proportion_ci(method="wilson")
        axes.plot(ends, [row, row], "|-", color=BLUE, linewidth=2, markersize=10)
        axes.plot(k / n, row, "o", color="black")
        for end in ends:
            axes.text(end, row - 0.2, f"{end:.2f}", ha="center", fontsize=9)
    axes.set_yticks(range(3), [f"{name}\n{k} of {n}" for name, (k, n) in shares.items()])
    axes.set(xlabel="Estimate and 95% Wilson interval", ylabel="Metric", ylim=(2.5, -0.6))
