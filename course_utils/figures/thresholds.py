"""Figures of chapter 8."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.special import expit, logit, ndtr
from sklearn.calibration import calibration_curve
from sklearn.metrics import (
    average_precision_score,
    precision_recall_curve,
    roc_auc_score,
    roc_curve,
)

from course_utils.figures import BLUE, GREEN, GREY, HONEST, LEAKY, ORANGE, SKY
from course_utils.figures.play import play

# The chapter's synthetic parts: three unit-normal sensors, each 1.2 higher on a faulty part.
SEPARATION = 1.2 * np.sqrt(3)
USUAL_PREVALENCE = 0.02


def steps(recall: pd.Series, precision: pd.Series) -> None:
    """A precision-recall curve over the rectangles that average precision adds up."""
    _, axes = plt.subplots(figsize=(5.6, 3.8))
    widths = np.diff(recall, prepend=0)
    for right, width, height in zip(recall, widths, precision):
        if width:
            axes.bar(right - width / 2, height, width, color=SKY, alpha=0.4, edgecolor="white")
            axes.text(right - width / 2, 0.15, f"{width:.2f} × {height:.2f}", ha="center")
    axes.plot(recall, precision, "o:", color="black")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.03), ylim=(0, 1.05))
    axes.set(xticks=np.linspace(0, 1, 5), title="Recall gained × precision at that point")


def two_views(batches: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> None:
    """The ROC and precision-recall curves of each batch's `(y_true, scores)`."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8.8, 4.4), layout="constrained")
    left.plot([0, 1], [0, 1], ":", color=GREY)
    for (name, rows), colour, style in zip(batches.items(), (BLUE, ORANGE), ("-", "--")):
        label = f"{name}: AUC {roc_auc_score(*rows):.2f}"
        left.plot(*roc_curve(*rows)[:2], style, color=colour, label=label)
        precision, recall, _ = precision_recall_curve(*rows)
        label = f"{name}: AP {average_precision_score(*rows):.2f}"
        right.plot(recall, precision, style, color=colour, label=label, drawstyle="steps-post")
        right.hlines(rows[0].mean(), 0, 1, color=colour, linestyle=":")
    left.set(xlabel="False positive rate", ylabel="True positive rate", title="ROC")
    right.set(xlabel="Recall", ylabel="Precision", title="Precision-recall")
    left.legend(loc="lower right")
    right.legend(loc="lower left", bbox_to_anchor=(0, 0.08))


def cost_curve(costs: pd.Series) -> None:
    """`costs` is indexed by threshold."""
    _, axes = plt.subplots()
    axes.plot(costs.index, costs, color=BLUE)
    for name, threshold, drop in ("cheapest", costs.idxmin(), -14), ("default", 0.5, -18):
        point = threshold, costs[threshold]
        axes.plot(*point, "o", color="black")
        label = f"{name}: {point[1]:,} at {threshold}"
        axes.annotate(label, point, (8, drop), textcoords="offset points")
    axes.set(xlabel="Threshold", ylabel="Cost on the validation parts", ylim=(0, None))


def at_costs(percent_faulty: float, cost_of_a_miss: int) -> Figure:
    """Exact curves for an ideal model of the usual line, used on a line with another prevalence."""
    prevalence = percent_faulty / 100
    best = logit(USUAL_PREVALENCE) - logit(prevalence) - np.log(cost_of_a_miss)
    log_odds = np.append(np.linspace(-10, 8, 200), best)  # the best threshold goes last
    standardised = (logit(USUAL_PREVALENCE) - log_odds) / SEPARATION
    recall, fpr = ndtr(standardised + SEPARATION / 2), ndtr(standardised - SEPARATION / 2)
    caught, false_alarms = prevalence * recall, (1 - prevalence) * fpr
    precision = caught / (caught + false_alarms)
    cost = 1000 * (false_alarms + cost_of_a_miss * (prevalence - caught))

    figure = Figure(figsize=(8.8, 3.4))
    figure.subplots_adjust(0.09, 0.16, 0.98, 0.9, wspace=0.25)
    left, right = figure.subplots(1, 2, width_ratios=[1.4, 1])
    left.plot(log_odds[:-1], cost[:-1], color=BLUE)
    left.plot(best, cost[-1], "o", color="black")
    ticks = [0.001, 0.01, 0.1, 0.5, 0.9]
    left.set_xticks(logit(ticks), map(str, ticks))
    left.set(xlim=(-10, 4), ylim=(0, 4 * cost[-1]), title=f"Best threshold {expit(best):.2g}")
    left.set(xlabel="Threshold (stretched near 0 and 1)", ylabel="Cost per 1,000 parts")
    left.locator_params(axis="y", nbins=4)
    right.plot(recall[:-1], precision[:-1], color=BLUE)
    right.plot(recall[-1], precision[-1], "o", color="black", clip_on=False)
    right.set(xlim=(0, 1), ylim=(0, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    right.set(xlabel="Recall", ylabel="Precision")
    right.set(title=f"Recall {recall[-1]:.2f}, precision {precision[-1]:.2f}")
    return figure


def cost_sliders() -> None:
    play(
        at_costs,
        percent_faulty=([0.2, 0.5, 1, 2, 5, 10, 20, 50], 2),
        cost_of_a_miss=([1, 2, 5, 10, 20, 50, 100], 20),
    )


def reports(trials: pd.DataFrame) -> None:
    """Each way of reporting sensitivity against the truth, a dot for each trial."""
    _, panels = plt.subplots(1, 2, figsize=(8, 3.9), sharey=True, layout="constrained")
    for axes, column, colour in zip(panels, ("same batch", "other batch"), (LEAKY, HONEST)):
        axes.plot([0.5, 1], [0.5, 1], ":", color=GREY)
        axes.scatter(trials["truth"], trials[column], s=14, color=colour, alpha=0.5)
        axes.set(xlabel="True sensitivity", title=f"Measured on the {column}")
    panels[0].set(ylabel="Reported sensitivity")


def reliability(y_true: np.ndarray, forecasts: Mapping[str, np.ndarray], n_bins: int = 5) -> None:
    """A reliability diagram, beside the number of rows behind each of its points."""
    _, (curve, counts) = plt.subplots(1, 2, figsize=(8.4, 4), layout="constrained")
    curve.plot([0, 1], [0, 1], ":", color=GREY)
    width = 0.8 / n_bins / len(forecasts)
    for place, (name, probabilities) in enumerate(forecasts.items()):
        colour, marker = (ORANGE, BLUE, GREEN)[place], "so^"[place]
        observed, predicted = calibration_curve(
            y_true, probabilities, n_bins=n_bins, strategy="uniform"
        )
        curve.plot(predicted, observed, marker=marker, color=colour, label=name)
        sizes, edges = np.histogram(probabilities, n_bins, (0, 1))
        lefts = edges[:-1] + 0.1 / n_bins + place * width
        bars = counts.bar(lefts, sizes, width, align="edge", color=colour, log=True)
        counts.bar_label(bars, fontsize=8)
    curve.set(xlabel="Mean predicted probability", ylabel="Share that are faulty")
    curve.legend(loc="upper left")
    counts.set(xlabel="Predicted probability", ylabel="Parts in the bin (log scale)")
    counts.set_ylim(bottom=1)


def low_scores(predicted: np.ndarray, observed: np.ndarray, threshold: float) -> None:
    """A reliability diagram on square-root axes, which give small probabilities room."""
    _, axes = plt.subplots(figsize=(5.4, 4.4), layout="constrained")
    ticks = [0, 0.01, 0.05, 0.1, 0.2, 0.3]
    axes.plot([0, 0.35], [0, 0.35], ":", color=GREY, label="calibrated")
    axes.axvline(threshold, color="black", linewidth=1, label=f"threshold {threshold:.3f}")
    axes.plot(predicted, observed, "o", color=BLUE, label="one bin", clip_on=False)
    axes.set(xlim=(0, 0.35), ylim=(0, 0.35))
    axes.set_xscale("function", functions=(np.sqrt, np.square))
    axes.set_yscale("function", functions=(np.sqrt, np.square))
    axes.set_xticks(ticks, map(str, ticks))
    axes.set_yticks(ticks, map(str, ticks))
    axes.set(xlabel="Mean predicted probability (stretched near 0)", ylabel="Share that are faulty")
    axes.legend(loc="lower right")
