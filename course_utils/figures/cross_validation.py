"""Figures of chapter 2."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    ShuffleSplit,
    StratifiedKFold,
    StratifiedShuffleSplit,
    TimeSeriesSplit,
)

from course_utils.figures import (
    BLUE,
    GREEN,
    GREY,
    NEGATIVE,
    ORANGE,
    PALE,
    POSITIVE,
    TEST,
    TRAIN,
    VALIDATION,
)
from course_utils.figures.play import play

Splits = Sequence[tuple[np.ndarray, np.ndarray]]

# A strip is a row of codes: three roles, three classes, and two shades for subjects.
_COLOURS = [PALE, TRAIN, VALIDATION, ORANGE, GREEN, BLUE, GREY, "black"]
_NAMES = ["unused", "train", "validate", "class 0", "class 1", "class 2"]
_FIRST_CLASS, _FIRST_SHADE = 3, 6

_SPLITTERS = {
    "KFold": lambda k: KFold(k),
    "KFold, shuffled": lambda k: KFold(k, shuffle=True, random_state=0),
    "StratifiedKFold": lambda k: StratifiedKFold(k),
    "ShuffleSplit": lambda k: ShuffleSplit(k, test_size=0.2, random_state=0),
    "StratifiedShuffleSplit": lambda k: StratifiedShuffleSplit(k, test_size=0.2, random_state=0),
    "GroupKFold": lambda k: GroupKFold(k),
    "TimeSeriesSplit": lambda k: TimeSeriesSplit(k),
    "TimeSeriesSplit, gap of 5": lambda k: TimeSeriesSplit(k, gap=5),
}
_SORTED_CLASSES = np.repeat([0, 1, 2], [10, 30, 60])
_CLASSES = {
    "sorted": _SORTED_CLASSES,
    "mixed": np.random.RandomState(0).permutation(_SORTED_CLASSES),
}
_SUBJECTS = np.repeat(np.arange(12), [7, 11, 6, 9, 12, 5, 8, 10, 4, 13, 6, 9])


def procedure() -> None:
    """Which rows feed which step."""
    _, axes = plt.subplots(figsize=(8, 3.2))
    boxes = {
        "all": (5.9, 2.6, "All rows", PALE),
        "train": (3.2, 1.6, "Training rows", TRAIN),
        "test": (8.6, 1.6, "Test rows, locked away", TEST),
        "select": (
            1.4,
            0.3,
            "1. Select\nfit each candidate on some,\nvalidate on the rest",
            "white",
        ),
        "refit": (5.0, 0.3, "2. Refit\nthe winner, on all\nthe training rows", "white"),
        "score": (8.6, 0.3, "3. Test\nonce, and report\nthat score", "white"),
    }
    drawn = {}
    for name, (x, y, label, colour) in boxes.items():
        frame = {"boxstyle": "round,pad=0.5", "facecolor": colour, "edgecolor": GREY}
        drawn[name] = axes.text(x, y, label, ha="center", va="center", bbox=frame)
    links = "all train, all test, train select, train refit, select refit, refit score, test score"
    for start, end in map(str.split, links.split(",")):
        ends = {"patchA": drawn[start].get_bbox_patch(), "patchB": drawn[end].get_bbox_patch()}
        axes.annotate("", boxes[end][:2], boxes[start][:2], arrowprops={"arrowstyle": "->"} | ends)
    axes.set(xlim=(0, 10), ylim=(-0.3, 2.9))
    axes.axis("off")


def k_fold(k: int) -> None:
    _, axes = plt.subplots(figsize=(7.6, 3))
    for split in range(k):
        for fold in range(k):
            colour, role = (VALIDATION, "validate") if fold == split else (TRAIN, "train")
            axes.barh(split, 0.97, left=fold - 0.485, color=colour)
            axes.text(fold, split, role, ha="center", va="center")
    axes.barh((k - 1) / 2, 1.2, height=k - 0.2, left=k - 0.3, color=TEST)
    axes.text(k + 0.3, (k - 1) / 2, "test rows\n\nnot used", ha="center", va="center")
    numbers = range(1, k + 1)
    axes.set(xticks=range(k), xticklabels=numbers, yticks=range(k), yticklabels=numbers)
    axes.set(ylabel="Split", ylim=(k - 0.5, -0.5))
    axes.set_xlabel("Fold of the training rows", x=0.4)
    axes.spines[:].set_visible(False)


def _strips(axes: Axes, splits: Splits, below: dict[str, np.ndarray]) -> None:
    """A strip for each split, and under them one for each fact about the rows."""
    rows = np.arange(len(below["class"]))
    grid = [np.isin(rows, train) + 2 * np.isin(rows, held) for train, held in splits]
    grid += below.values()
    edges = np.arange(len(rows) + 1), np.arange(len(grid) + 1) - 0.5
    axes.pcolormesh(*edges, grid, cmap=ListedColormap(_COLOURS), vmin=0, vmax=len(_COLOURS) - 1)
    axes.hlines(edges[1], 0, len(rows), color="white", linewidth=3)
    axes.set_yticks(range(len(grid)), [*(f"split {n + 1}" for n in range(len(splits))), *below])
    axes.set_ylim(len(grid) - 0.5, -0.5)
    axes.tick_params(left=False)
    axes.spines[:].set_visible(False)


def _legend(figure: Figure, first: int = 0) -> None:
    handles = [Patch(color=colour, label=name) for name, colour in zip(_NAMES, _COLOURS)][first:]
    figure.legend(handles=handles, loc="lower center", ncols=len(handles))


def strips(splitters: Sequence[Any], y: np.ndarray) -> None:
    """Four splitters on the same rows."""
    figure, panels = plt.subplots(2, 2, figsize=(9, 5), sharex=True, sharey=True)
    figure.subplots_adjust(0.08, 0.17, 0.98, 0.94, wspace=0.08, hspace=0.25)
    for axes, splitter in zip(panels.flat, splitters):
        _strips(axes, list(splitter.split(y, y)), {"class": _FIRST_CLASS + y})
        axes.set_title(type(splitter).__name__)
    for axes in panels[-1]:
        axes.set_xlabel("Row position")
    _legend(figure, first=1)


def subjects(X: np.ndarray, y: np.ndarray, subject: np.ndarray, shown: int = 10) -> None:
    """Two columns cannot show how far apart the subjects lie, so those drawn do not overlap."""
    centres = np.array([X[subject == one, :2].mean(axis=0) for one in np.unique(subject)])
    chosen = [0]
    while len(chosen) < shown:
        gaps = np.linalg.norm(centres[:, np.newaxis] - centres[chosen], axis=2)
        chosen.append(int(gaps.min(axis=1).argmax()))
    _, axes = plt.subplots()
    for label, colour, marker in (0, NEGATIVE, "o"), (1, POSITIVE, "^"):
        rows = X[np.isin(subject, chosen) & (y == label)]
        axes.scatter(
            rows[:, 0], rows[:, 1], s=16, color=colour, marker=marker, label=f"label {label}"
        )
    for one in chosen:
        rows = X[subject == one, :2]
        for row in rows:
            axes.plot(*np.transpose([row, rows.mean(axis=0)]), color=PALE, zorder=0)
    axes.set(xlabel="First measurement", ylabel="Second measurement")
    axes.set_title(f"{shown} of the synthetic patients; lines join the rows of each")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def walk(prices: np.ndarray, rises: np.ndarray) -> None:
    _, axes = plt.subplots(figsize=(7.6, 3))
    axes.plot(prices, color=PALE, zorder=0)
    for label, colour, name in (1, POSITIVE, "will be higher"), (0, NEGATIVE, "will be lower"):
        days = np.flatnonzero(rises == label)
        axes.scatter(days, prices[days], s=5, color=colour, label=name)
    axes.set(xlabel="Day", ylabel="First synthetic price")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, markerscale=3)


def splitter_at(splitter: str, n_splits: int, classes: str) -> Figure:
    """One splitter's strips, with what each split does to classes, subjects and time."""
    y = _CLASSES[classes]
    groups = _SUBJECTS if splitter == "GroupKFold" else None
    splits = list(_SPLITTERS[splitter](n_splits).split(y, y, groups))
    figure = Figure(figsize=(9.6, 3.8))
    axes = figure.add_axes((0.07, 0.24, 0.54, 0.62))
    _strips(axes, splits, {"class": _FIRST_CLASS + y, "subject": _FIRST_SHADE + _SUBJECTS % 2})
    axes.set(title=splitter, xlabel="Row position, in time order", xticks=[0, 50, 100])
    columns: dict[str, list[Any]] = {
        "Validation rows\nof class 0 / 1 / 2": [
            " / ".join(map(str, np.bincount(y[held], minlength=3))) for _, held in splits
        ],
        "Subjects on\nboth sides": [
            len(np.intersect1d(_SUBJECTS[train], _SUBJECTS[held])) for train, held in splits
        ],
        "Trains on\nlater rows": [
            "yes" if train.max() > held.min() else "no" for train, held in splits
        ],
    }
    for x, (heading, values) in zip((117, 143, 163), columns.items()):
        axes.text(x, -0.6, heading, ha="center", va="bottom")
        for split, value in enumerate(values):
            axes.text(x, split, str(value), ha="center", va="center")
    _legend(figure)
    return figure


def splitter_explorer() -> None:
    play(
        splitter_at,
        splitter=(list(_SPLITTERS), "KFold, shuffled"),
        n_splits=(range(2, 7), 4),
        classes=(list(_CLASSES), "sorted"),
    )
