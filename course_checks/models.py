"""Stand-in estimators, in plain NumPy: quick, and the same under every library version.

Exercises recognise the errors raised here by their text.
"""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from course_checks import Array


class Fit(NamedTuple):
    """One call of `fit`, and the rows of each prediction that followed it."""

    X: Array
    y: Array
    asked: list[Array]
    attributes: dict[str, Any]  # the model's, just before
    by_library: bool  # whether `cross_val_score` or a relative made the call


@contextmanager
def recording() -> Iterator[list[Fit]]:
    """Collect the fits of every stand-in classifier."""
    fits = StandIn.fits = []
    try:
        yield fits
    finally:
        StandIn.fits = None  # a record left on the class would travel with it


def labelled_rows(step: Any, X: Any, y: Any) -> tuple[Array, Array]:
    if y is None:
        raise TypeError(f"{type(step).__name__} needs the labels y in order to fit.")
    if len(X) != len(y):
        raise ValueError(
            f"Found inconsistent numbers of samples: {len(X)} rows were given with {len(y)} labels."
        )
    X, y = np.array(X, dtype=float), np.ravel(y).copy()
    if X.ndim != 2 or len(X) != len(y):
        raise ValueError("Expected a 2D array of features, then one label a row.")
    return X, y


def require_fitted(step: Any, attribute: str) -> None:
    if not hasattr(step, attribute):
        raise NotFittedError(f"This {type(step).__name__} is not fitted yet.")


def class_means(X: Array, y: Array) -> Array:
    return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])


class StandIn(ClassifierMixin, BaseEstimator):
    """Checks its input and keeps the record. A classifier adds `learn` and `decide`."""

    fits: ClassVar[list[Fit] | None] = None  # on the class, so that every kind of copy writes to it

    def fit(self, X: Any, y: Any) -> Self:
        X, y = labelled_rows(self, X, y)
        if StandIn.fits is not None:
            callers = {
                f.f_globals.get("__name__") for f, _ in traceback.walk_stack(sys._getframe())
            }
            by_library = "sklearn.model_selection._validation" in callers
            StandIn.fits.append(Fit(X, y, [], dict(vars(self)), by_library))
            self.place_ = len(StandIn.fits) - 1
        self.classes_, self.n_features_in_ = np.unique(y), X.shape[1]
        self.learn(X, y)
        return self

    def predict(self, X: Any) -> Array:
        return self.decide(self.asked_about(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        if len(X) != len(y):
            raise ValueError(f"Found inconsistent numbers of samples: {[len(X), len(y)]}")
        return float(np.mean(self.predict(X) == np.ravel(y)))

    def asked_about(self, X: Any) -> Array:
        require_fitted(self, "classes_")
        X = np.array(X, dtype=float)
        if X.ndim != 2:
            raise ValueError(f"Expected a 2D array of features, got the shape {X.shape}.")
        if StandIn.fits and hasattr(self, "place_"):
            StandIn.fits[self.place_].asked.append(X)
        return X

    def learn(self, X: Array, y: Array) -> None:
        pass

    def decide(self, X: Array) -> Array:
        raise NotImplementedError


class Certain(StandIn):
    """Gives all the probability to the class that it predicts."""

    def predict_proba(self, X: Any) -> Array:
        return (self.predict(X)[:, np.newaxis] == self.classes_).astype(float)


class Probabilistic(StandIn):
    """Predicts the likeliest class. A classifier adds `chances` in place of `decide`."""

    def predict_proba(self, X: Any) -> Array:
        return self.chances(self.asked_about(X))

    def decide(self, X: Array) -> Array:
        return self.classes_[self.chances(X).argmax(axis=1)]

    def chances(self, X: Array) -> Array:
        raise NotImplementedError


class ThreeNeighbours(StandIn):
    """The three nearest training rows vote, so its predictions give away which rows it saw."""

    def learn(self, X: Array, y: Array) -> None:
        self.rows_, self.codes_ = X, np.searchsorted(self.classes_, y)

    def decide(self, X: Array) -> Array:
        distances = np.square(X[:, np.newaxis] - self.rows_).sum(axis=2)
        nearest = np.argsort(distances, axis=1, kind="stable")[:, :3]
        return self.classes_[(self.codes_[nearest].mean(axis=1) > 0.5).astype(int)]


class Memoriser(Certain):
    """Keeps the label, 0 or 1, of each training row. Column 0 tells the rows apart."""

    warm_start = False

    def learn(self, X: Array, y: Array) -> None:
        earlier = getattr(self, "known_", {}) if self.warm_start else {}
        self.known_ = earlier | dict(zip(X[:, 0].tolist(), y.tolist()))
        self.classes_ = np.array([0, 1])


class Neighbours(Memoriser):
    """A vote among the nearest training rows. With `warm_start`, earlier fits are kept."""

    def __init__(self, n_neighbors: int = 1, warm_start: bool = False) -> None:
        self.n_neighbors, self.warm_start = n_neighbors, warm_start

    def decide(self, X: Array) -> Array:
        places, labels = np.transpose(sorted(self.known_.items()))
        nearest = np.argsort(abs(X[:, :1] - places), kind="stable")[:, : self.n_neighbors]
        return (labels[nearest].mean(axis=1) > 0.5).astype(int)


class CopiesColumn(Memoriser):
    """Recites the label of a training row. For a new row, it predicts the value in `column`."""

    def __init__(self, column: int = 0) -> None:
        self.column = column

    def decide(self, X: Array) -> Array:
        return np.array([self.known_.get(row[0], row[self.column]) for row in X.tolist()], int)


class CutRule(StandIn):
    """Predicts 1 where `X[:, column]` is above `cut`, but recalls its training rows' labels.

    So its score on new rows can be worked out by eye, and a leak shows as a perfect score.
    """

    def __init__(self, column: int = 0, cut: float = 0.5, invert: bool = False) -> None:
        self.column, self.cut, self.invert = column, cut, invert

    def learn(self, X: Array, y: Array) -> None:
        self.classes_ = np.array([0, 1])
        self.seen_ = dict(zip(map(tuple, X.tolist()), y.tolist()))

    def decide(self, X: Array) -> Array:
        guesses = (X[:, self.column] > self.cut) != self.invert
        return np.array(list(map(self.seen_.get, map(tuple, X.tolist()), guesses)), dtype=int)


class NearestMean(StandIn):
    """Predicts the class whose mean is nearest, so it needs scaling."""

    def learn(self, X: Array, y: Array) -> None:
        self.means_ = class_means(X, y)

    def decide(self, X: Array) -> Array:
        return self.classes_[np.square(X[:, np.newaxis] - self.means_).sum(axis=2).argmin(axis=1)]


class CertainNearestMean(Certain, NearestMean):
    """The same, for tasks that may be solved through `predict_proba`."""


class NearbyRows(Probabilistic):
    """Favours the class whose training rows lie closer, so its scores show what it was fitted on.

    With a tiny `reach`, the nearest row alone decides.
    """

    def __init__(self, reach: float = 1e-9) -> None:
        self.reach = reach

    def learn(self, X: Array, y: Array) -> None:
        self.rows_, self.labels_ = X, y

    def chances(self, X: Array) -> Array:
        pull = 1 / (self.reach + np.square(X[:, np.newaxis] - self.rows_).sum(axis=2))
        votes = np.transpose([pull[:, self.labels_ == c].mean(axis=1) for c in self.classes_])
        return votes / votes.sum(axis=1, keepdims=True)


class GivenScores(Probabilistic):
    """Takes the only column of `X` as its probability of `positive`."""

    def __init__(self, positive: Any = 1) -> None:
        self.positive = positive

    def chances(self, X: Array) -> Array:
        return np.where(self.classes_ == self.positive, X, 1 - X)


class SensorModel(Probabilistic):
    """Scores a row by how far its first column lies above the training mean."""

    def __init__(self, softness: float = 3) -> None:
        self.softness = softness

    def learn(self, X: Array, y: Array) -> None:
        self.centre_ = X[:, 0].mean()

    def chances(self, X: Array) -> Array:
        lead = X[:, 0] - self.centre_
        score = 0.5 + 0.5 * lead / (self.softness + np.abs(lead))
        return np.column_stack([1 - score, score])

    def decide(self, X: Array) -> Array:
        return self.classes_[(self.chances(X)[:, 1] >= 0.5).astype(int)]


class TinyTransformer(BaseEstimator):
    fit: Any
    transform: Any

    def fit_transform(self, X: Array, y: Array | None = None) -> Array:
        return self.fit(X, y).transform(X)


class DistanceFromMean(TinyTransformer):
    def fit(self, X: Array, y: Array | None = None) -> Self:
        self.mean_ = np.mean(X, axis=0)
        return self

    def transform(self, X: Array) -> Array:
        require_fitted(self, "mean_")
        return np.abs(X - self.mean_)


class WeighByLabels(TinyTransformer):
    def fit(self, X: Array, y: Array | None = None) -> Self:
        means = class_means(*labelled_rows(self, X, y))
        self.weights_ = (means[-1] - means[0]) / np.var(X, axis=0)
        return self

    def transform(self, X: Array) -> Array:
        require_fitted(self, "weights_")
        return X * self.weights_
