"""What happened in a run. Nothing here says whether it was right."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from course_utils.auditing.source import Stack
from course_utils.auditing.tables import Table

RANKING = "roc_auc_score roc_curve det_curve average_precision_score precision_recall_curve".split()
Fold = tuple[np.ndarray, np.ndarray]  # the positions of the training and the held-out rows


@dataclass(eq=False)
class Fact:
    stack: Stack
    time: int


@dataclass(eq=False)
class Split(Fact):
    tables: list[Table]
    folds: list[Fold]  # the first few


@dataclass(eq=False)
class Fitted(Fact):
    blueprint: Any  # an unfitted clone
    X: Table
    y: Table | None
    learned: bool  # something from the rows, unlike an encoder or a logarithm
    seconds: float


@dataclass(eq=False)
class Transformed(Fact):
    fit: Fitted | None
    before: Table
    after: Table


@dataclass(eq=False)
class Resampled(Fact):
    sampler: Any  # None for plain drawing with replacement
    before: Table
    after: Table
    made: np.ndarray = field(default_factory=lambda: np.empty(0, int))  # the ids of the new rows


@dataclass(eq=False)
class Predicted(Fact):
    fit: "Fitted | CrossValidated | None"
    X: Table
    method: str
    output: Table | None  # None inside `score`


@dataclass(eq=False)
class Measured(Fact):
    metric: Callable[..., Any] | None  # None for a model's own `score`
    first: Table
    second: Table | None
    options: dict[str, Any]
    value: float | None  # of a model's own `score`
    given: tuple[Predicted | None, Predicted | None]  # where an argument is that very result

    @property
    def is_ranking(self) -> bool:
        return getattr(self.metric, "__name__", "") in RANKING


@dataclass(eq=False)
class CrossValidated(Fact):
    blueprint: Any
    X: Table
    y: Table | None
    folds: list[Fold]
    scoring: Any
    seconds: float
    candidates: int = 1  # more for a search, which also chose among them


@dataclass(eq=False)
class Summarised(Fact):
    """A statistic that pandas computed and the user's code kept."""

    name: str
    X: Table  # the frame that the columns came from
    rows: np.ndarray  # the positions that were summarised
    results: dict[int, np.ndarray]  # by column
    groups: np.ndarray | None  # of those rows, after a `groupby`


@dataclass(eq=False)
class Ranked(Fact):
    """Columns were scored, by a correlation or a test."""

    X: Table
