"""What happened in a run. Nothing here says whether it was right."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.base import is_classifier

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
class Trained(Fact):
    blueprint: Any  # an unfitted clone, or None if it cannot be cloned
    X: Table
    y: Table | None
    seconds: float
    candidates: int = field(default=1, kw_only=True)  # more for a search

    @property
    def classifies(self) -> bool:
        return self.blueprint is not None and is_classifier(self.blueprint)


@dataclass(eq=False)
class Fitted(Trained):
    name: str
    learned: bool  # something from the rows, unlike an encoder or a logarithm


@dataclass(eq=False)
class CrossValidated(Trained):
    folds: list[Fold]
    scoring: Any
    prepared_by: str = ""  # a step that a Pipeline fitted before the search at its end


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
    fit: Trained | None
    X: Table
    method: str
    output: Table | None  # None inside `score`


@dataclass(eq=False)
class Measured(Fact):
    metric: Callable[..., Any] | None  # None for a model's own `score`
    arguments: tuple[Table, Table]  # for `score`, the labels twice
    options: dict[str, Any]
    value: float | None  # of a model's own `score`, where that is the usual one
    given: tuple[Predicted | None, Predicted | None]  # where an argument is that very result

    @property
    def name(self) -> str:
        return getattr(self.metric, "__name__", "")


@dataclass(eq=False)
class Summarised(Fact):
    """A statistic that pandas computed and the user's code kept."""

    name: str
    X: Table  # the frame that the columns came from
    rows: np.ndarray  # the positions that were summarised
    results: dict[int, np.ndarray]  # by column
    groups: np.ndarray | None  # of those rows, after a `groupby`

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.X.names[column] for column in self.results)


@dataclass(eq=False)
class Ranked(Fact):
    """Columns were scored, by a correlation or a test."""

    name: str
    X: Table
