"""The score without the mistake. Nothing is estimated: each pair of figures is run.

Both runs have the same seeds, so that they differ by the mend alone.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn import base, metrics
from sklearn.model_selection import KFold

from course_utils.auditing import facts
from course_utils.auditing.lineage import Lineage
from course_utils.auditing.scores import Reading, Run, Score
from course_utils.auditing.tables import LARGE

_MOST_SECONDS = 10
Pair = tuple[str, float, float] | None  # the metric, as it was, and mended


def is_classifier(blueprint: Any) -> bool:
    return blueprint is not None and base.is_classifier(blueprint)


def _fresh(blueprint: Any) -> Any:
    copy = base.clone(blueprint)
    unseeded = [n for n, v in copy.get_params().items() if n.endswith("random_state") and v is None]
    return copy.set_params(**dict.fromkeys(unseeded, 0))


def _scorer(score: Score) -> tuple[str, Callable[..., float]]:
    """The user's own metric, where it gives one number."""
    if isinstance(scoring := getattr(score.fit, "scoring", None), str):
        return scoring, metrics.get_scorer(scoring)
    for reading in score.readings:
        metric, method = reading.measured.metric, reading.predicted.method
        if metric and metric.__name__.endswith(("_score", "_error")) and not reading.is_changed:
            options = reading.measured.options
            return metric.__name__, metrics.make_scorer(metric, response_method=method, **options)
    name = "accuracy" if is_classifier(score.fit.blueprint) else "r2"
    return name, metrics.get_scorer(name)


def _prepared(train: Lineage, at: np.ndarray, held: Lineage, to: np.ndarray, y: Any) -> tuple:
    """Those rows of each side, with every step fitted on the training rows alone."""
    sides = [train.table.take(at), held.table.take(to)]
    for use in train.uses:
        step = use.step
        twin = next((u for u in held.uses if u.columns.keys() & use.columns.keys()), None)
        is_whole = (
            len(train.uses) == 1 and len(use.columns) == train.table.width == step.after.width
        )
        is_same = twin and type(twin.step.fit.blueprint) is type(step.fit.blueprint)  # type: ignore[union-attr]
        if not (is_same or is_whole):
            raise LookupError("the held-out rows' path is unknown")
        source = twin.source if twin and is_same else held
        here, there = step.before.find(train.table.ids[at]), source.table.find(held.table.ids[to])
        if min(here.min(), there.min()) < 0:
            raise LookupError("some rows did not pass through this step")
        before = _prepared(use.source, here, source, there, y)
        fitted = _fresh(step.fit.blueprint)  # type: ignore[union-attr]
        after = [fitted.fit_transform(before[0], y), fitted.transform(before[1])]
        if is_whole:
            return tuple(after)
        for n, made in enumerate(after):
            made = made.toarray() if hasattr(made, "toarray") else np.asarray(made)
            if made.shape[1] != step.after.width:
                raise LookupError("the step now makes other columns")
            sides[n] = _with_columns(
                sides[n], list(use.columns), made[:, list(use.columns.values())]
            )
    return tuple(sides)


def _with_columns(data: Any, columns: list[int], values: np.ndarray) -> Any:
    data = data.copy()
    if hasattr(data, "isetitem"):
        for column, one in zip(columns, values.T):
            data.isetitem(column, one)
    else:
        data[:, columns] = values
    return data


def _mean(run: Run, score: Score, folds: list, refit: bool, sampler: Any = None) -> float:
    y, truth, scores = score.fit.y, score.truth, []
    assert y is not None and truth is not None
    for at, to in folds:
        X, held, labels = score.fit.X.take(at), score.used.X.take(to), y.take(at)
        if refit:
            train, test = (run.trace(end.X, end.time) for end in (score.fit, score.used))
            X, held = _prepared(train, at, test, to, labels)
        X, labels = _fresh(sampler).fit_resample(X, labels) if sampler else (X, labels)
        scores.append(
            _scorer(score)[1](_fresh(score.fit.blueprint).fit(X, labels), held, truth.take(to))
        )
    return float(np.mean(scores))


def _is_quick(fit: facts.Fitted | facts.CrossValidated) -> bool:
    return fit.seconds / getattr(fit, "candidates", 1) < _MOST_SECONDS and fit.X.data.size <= LARGE


def _pair(
    run: Run, score: Score, folds: list, sampler: Any = None, on: Score | None = None
) -> Pair:
    if not _is_quick(score.fit):
        return None
    mended = _mean(run, on or score, folds, True, sampler)
    return _scorer(score)[0], _mean(run, score, score.folds, False), mended


def prepared(run: Run, score: Score) -> Pair:
    return _pair(run, score, score.folds)


def resampled(run: Run, score: Score, fact: facts.Resampled) -> Pair:
    is_real = [~np.isin(end.X.ids, fact.made) for end in (score.fit, score.used)]
    folds = [(at[is_real[0][at]], to[is_real[1][to]]) for at, to in score.folds]
    return _pair(run, score, folds, fact.sampler)


def copied(run: Run, score: Score) -> Pair:
    """All the copies of a row go to one side, and only training keeps more than one."""
    folds, rng = [], np.random.default_rng(0)
    for at, to in score.folds:
        mine, theirs = score.fit.X.keys[at], score.used.X.keys[to]
        keys, first, counts = np.unique(theirs, return_index=True, return_counts=True)
        twins = np.searchsorted(np.sort(mine), keys, "right") - np.searchsorted(np.sort(mine), keys)
        stays = rng.random(len(keys)) < counts / (counts + twins)
        folds.append((at[~np.isin(mine, keys[stays])], to[first[stays]]))
    return _pair(run, score, folds)


def unseen(run: Run, score: Score) -> Pair:
    rest = np.flatnonzero(~np.isin(score.fit.X.ids, score.held))
    if len(rest) >= len(score.trained) / 3:
        return _pair(run, score, [(rest, score.folds[0][1])])
    folds = list(KFold(5, shuffle=True, random_state=0).split(score.trained))
    folded = facts.CrossValidated(
        (), score.fit.time, None, score.fit.X, score.fit.y, folds, None, 0
    )
    return _pair(run, score, folds, on=replace(score, used=folded))


def ranked(reading: Reading) -> Pair:
    measured, fit = reading.measured, reading.predicted.fit
    if not isinstance(fit, facts.Fitted) or not fit.y or not _is_quick(fit) or not reading.is_whole:
        return None
    truth = (measured.second, measured.first)[reading.position].data  # type: ignore[union-attr]
    model, X = _fresh(fit.blueprint).fit(fit.X.data, fit.y.data), reading.predicted.X.data
    name = "roc_auc" if "precision" not in measured.metric.__name__ else "average_precision"  # type: ignore[union-attr]
    scorer = metrics.get_scorer(name)
    labels = (measured.first, measured.second)[reading.position].data  # type: ignore[union-attr]
    return name, float(scorer._score_func(truth, labels)), float(scorer(model, X, truth))


def unswapped(measured: facts.Measured) -> Pair:
    assert measured.metric and measured.second
    pair = measured.first.data, measured.second.data
    was, mended = (measured.metric(*order, **measured.options) for order in (pair, pair[::-1]))
    return (measured.metric.__name__, was, mended) if isinstance(was, float) else None
