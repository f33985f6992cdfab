"""The score without the mistake. Nothing is estimated: each pair of figures is run.

Both runs have the same seeds, so that they differ by the mend alone. Where a replay cannot be
faithful it raises, and the finding goes without.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.base import clone
from sklearn.model_selection import KFold, StratifiedKFold

from course_utils.auditing import facts
from course_utils.auditing.by_hand import Step
from course_utils.auditing.refit import fresh, refit
from course_utils.auditing.scores import Reading, Run, Score
from course_utils.auditing.tables import LARGE, Table

_MOST_SECONDS = 10
Pair = tuple[str, float, float]  # the metric, as it was, and mended


def is_row_by_row(fit: Any) -> bool:
    """Whether a transformer of the user's own does the same, whichever rows it is fitted on."""
    if isinstance(fit, facts.Fitted) and "sklearn" not in type(fit.blueprint).__module__:
        with suppress(Exception):  # then its fitted attributes are taken at their word
            halves = np.arange(0, len(fit.X), 2), np.arange(1, len(fit.X), 2)
            fits = (
                clone(fit.blueprint).fit(fit.X.take(h), fit.y and fit.y.take(h)) for h in halves
            )
            first, second = (Table(one.transform(fit.X.data.copy())).keys for one in fits)
            return np.array_equal(first, second)
    return False


def _scorer(score: Score) -> tuple[str, Callable[..., float]]:
    """The user's own metric, where it gives one number."""
    if isinstance(score.fit, facts.CrossValidated) and isinstance(score.fit.scoring, str):
        return score.fit.scoring, metrics.get_scorer(score.fit.scoring)
    for reading in (reading for reading in score.readings if not reading.is_changed):
        measured, method = reading.measured, reading.predicted.method
        if measured.name.endswith(("_score", "_error")):
            scorer = metrics.make_scorer(
                measured.metric, response_method=method, **measured.options
            )
            return measured.name, scorer
    name = "accuracy" if score.fit.classifies else "r2"
    return name, metrics.get_scorer(name)


def _mean(score: Score, folds: list[facts.Fold], mend: Callable[..., Any] | None = None) -> float:
    """`mend` makes a fold's training rows, their labels and its held-out rows anew."""
    fit, truth, scores = score.fit, score.truth, []
    if not (fit.y and truth) or fit.seconds / fit.candidates > _MOST_SECONDS:
        raise LookupError("its labels are unknown, or it is too slow")
    is_converted = all(reading.is_changed for reading in score.readings)
    if is_converted and not isinstance(fit, facts.CrossValidated):
        raise LookupError("the predictions were changed before they were scored")
    if fit.X.data.size > LARGE:
        raise LookupError("it was not kept exactly")
    for at, to in folds:
        X, y, held = (
            mend(at, to) if mend else (fit.X.take(at), fit.y.take(at), score.used.X.take(to))
        )
        scores.append(_scorer(score)[1](fresh(fit.blueprint).fit(X, y), held, truth.take(to)))
    return float(np.mean(scores))


def _pair(score: Score, mended: float) -> Pair:
    return _scorer(score)[0], _mean(score, score.folds), mended


def prepared(run: Run, score: Score, steps: list[Step]) -> Pair:
    return _pair(score, _mean(score, score.folds, partial(refit, run, score, steps)))


def resampled(run: Run, score: Score, fact: facts.Resampled) -> Pair:
    def mend(at: np.ndarray, to: np.ndarray) -> tuple:
        X, y = score.fit.X.take(at), score.fit.y and score.fit.y.take(at)
        return *fresh(fact.sampler).fit_resample(X, y), score.used.X.take(to)

    is_real = [~np.isin(end.X.ids, fact.made) for end in (score.fit, score.used)]
    folds = [(at[is_real[0][at]], to[is_real[1][to]]) for at, to in score.folds]
    if score.is_folded and score.fit.y:  # the old folds may hold no real row of the rare class
        real, splitter = (
            np.flatnonzero(is_real[0]),
            StratifiedKFold(len(folds), shuffle=True, random_state=0),
        )
        folds = [(real[at], real[to]) for at, to in splitter.split(real, score.fit.y.take(real))]
    return _pair(score, _mean(score, folds, mend))


def copied(run: Run, score: Score) -> Pair:
    """All the copies of a row go to one side, and only training keeps more than one."""
    folds, rng = [], np.random.default_rng(0)
    for at, to in score.folds:
        mine, theirs = score.fit.X.keys[at], score.used.X.keys[to]
        keys, first = np.unique(theirs, return_index=True)
        # Each row is held out as often as it would have been before it was copied.
        copies = np.bincount(np.searchsorted(keys, theirs))
        twins = np.diff(
            [np.searchsorted(np.sort(mine), keys, end) for end in ("left", "right")], axis=0
        )[0]
        stays = rng.random(len(keys)) < copies / (copies + twins)
        folds.append((at[~np.isin(mine, keys[stays])], to[first[stays]]))
    return _pair(score, _mean(score, folds))


def unseen(run: Run, score: Score) -> Pair:
    """Without the scored rows in training or, if that leaves too few, on five folds."""
    fit, rest = score.fit, np.flatnonzero(~np.isin(score.fit.X.ids, score.held))
    honest, folds = score, [(rest, score.folds[0][1])]
    if len(rest) < len(fit.X) / 3:
        folds = list(KFold(5, shuffle=True, random_state=0).split(fit.X.ids))
        folded = facts.CrossValidated((), fit.time, None, fit.X, fit.y, 0, folds, None)
        honest = replace(score, used=folded)
    return _pair(score, _mean(honest, folds, partial(refit, run, honest, [])))


def ranked(reading: Reading) -> Pair:
    fit, X = reading.predicted.fit, reading.predicted.X
    name = "average_precision" if "precision" in reading.measured.name else "roc_auc"
    if not isinstance(fit, facts.Fitted) or not reading.is_whole:
        raise LookupError("its folds were pooled")
    folds = [(np.arange(len(fit.X)), np.arange(len(X)))]
    scoring = facts.CrossValidated((), 0, fit.blueprint, fit.X, fit.y, fit.seconds, folds, name)
    mended = _mean(Score((), scoring, reading.predicted, folds, [reading]), folds)
    return (
        name,
        metrics.get_scorer(name)._score_func(reading.truth.data, reading.given.data),
        mended,
    )


def unswapped(reading: Reading) -> Pair:
    measured, pair = reading.measured, (reading.given.data, reading.truth.data)
    assert measured.metric
    was, mended = (measured.metric(*order, **measured.options) for order in (pair, pair[::-1]))
    return measured.name, float(was), float(mended)
