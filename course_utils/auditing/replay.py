"""The score without the mistake. Nothing is estimated: each pair of figures is run.

Both runs have the same seeds, so that they differ by the mend alone. Where a replay cannot be
faithful it raises, and the finding goes without.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from course_utils.auditing import facts
from course_utils.auditing.by_hand import Step
from course_utils.auditing.lineage import Lineage
from course_utils.auditing.scores import Reading, Run, Score
from course_utils.auditing.tables import LARGE, Table

_MOST_SECONDS = 10
Pair = tuple[str, float, float]  # the metric, as it was, and mended
Side = tuple[Lineage, np.ndarray]  # some rows of a table, by position


def _fresh(blueprint: Any) -> Any:
    copy = clone(blueprint)
    unseeded = [n for n, v in copy.get_params().items() if n.endswith("random_state") and v is None]
    return copy.set_params(**dict.fromkeys(unseeded, 0))


def is_row_by_row(fit: Any) -> bool:
    """Whether a transformer of the user's own does the same, whichever rows it is fitted on."""
    if isinstance(fit, facts.Fitted) and "sklearn" not in type(fit.blueprint).__module__:
        with suppress(Exception):  # then its fitted attributes are taken at their word
            halves = np.arange(0, len(fit.X), 2), np.arange(1, len(fit.X), 2)
            fits = (
                clone(fit.blueprint).fit(fit.X.take(h), fit.y and fit.y.take(h)) for h in halves
            )
            return np.array_equal(*(Table(one.transform(fit.X.data.copy())).keys for one in fits))
    return False


def _find(table: Table, side: Side, other: Side) -> np.ndarray:
    """A side's rows in an earlier table. A copy that was made since stands for its original."""
    keys, ids = (
        np.r_[getattr(side[0].table, n), getattr(other[0].table, n)] for n in ("keys", "ids")
    )
    there = table.find(ids)
    originals = dict(zip(keys[there >= 0].tolist(), there[there >= 0]))
    return np.array([there[at] if there[at] >= 0 else originals[int(keys[at])] for at in side[1]])


def _with_columns(data: Any, columns: list[int], values: np.ndarray) -> Any:
    if hasattr(data, "isetitem"):
        data = data.copy()
        for column, one in zip(columns, values.T):
            data.isetitem(column, one)
        return data
    data = data.astype(data.dtype if data.dtype == object else float)
    data[:, columns] = values
    return data


def _redone(step: Step, train: Side, held: Side) -> Iterator[tuple[int, list[np.ndarray]]]:
    """Each column that a step by hand made, made again from the training rows alone.

    A transformer stands in for the step only if, on the step's own rows, it gives the same values.
    """
    fills = [SimpleImputer(strategy=name) for name in ("mean", "median", "most_frequent")]
    options = fills if "Imputer" in step.code else [StandardScaler(), MinMaxScaler()]
    tables = [side[0].table for side in (train, held)]
    ids, first = np.unique(np.r_[tables[0].ids, tables[1].ids], return_index=True)
    made = np.vstack([table.values for table in tables])[first]
    is_its = np.isin(ids, step.rows)
    for j in train[0].own_columns:
        sources = [made[:, j]]  # scaling again undoes a scaling, but a filled gap is gone
        if isinstance(fact := step.fact, facts.Summarised) and options is fills:
            raw = fact.X.values[fact.X.find(ids)]
            gaps = (np.where(raw[:, c] == made[:, j], made[:, j], np.nan) for c in fact.results)
            sources = [x for x in gaps if 0 < np.isnan(x).mean() < 0.6 and len(set(x[:200])) > 3]
        for x, option in ((x[:, None], option) for x in sources for option in options):
            again = clone(option).fit_transform(x[is_its])[:, 0]
            if (step.fact or options is not fills) and np.allclose(
                again, made[is_its, j], 1e-2, 1e-5
            ):
                rows = [
                    x[np.searchsorted(ids, side[0].table.ids[side[1]])] for side in (train, held)
                ]
                yield j, list(map(clone(option).fit(rows[0]).transform, rows))
                break


def _prepared(train: Side, held: Side, y: Any, by_hand: dict[Step, bool]) -> list[Any]:
    """Both sides, with every step fitted on the training rows alone. Ticks off those `by_hand`."""
    sides = [lineage.table.take(at) for lineage, at in (train, held)]
    for step in by_hand if train[0].own_columns else ():
        for j, columns in _redone(step, train, held):
            sides, by_hand[step] = list(map(_with_columns, sides, [[j]] * 2, columns)), True
    for use in train[0].uses:
        step, twins = use.step, (u for u in held[0].uses if u.columns.keys() & use.columns.keys())
        assert step.fit
        twin = next((u for u in twins if u.step.fit and u.step.fit.name == step.fit.name), None)
        is_whole = len(use.columns) == train[0].table.width == step.after.width
        source = twin.source if twin else held[0]
        if not twin and source.table.width != step.before.width:
            raise LookupError("the held-out rows' path is unknown")
        earlier = (
            (use.source, _find(step.before, train, held)),
            (source, _find(source.table, held, train)),
        )
        before, fitted = _prepared(*earlier, y, by_hand), _fresh(step.fit.blueprint)
        after = [fitted.fit_transform(before[0], y), fitted.transform(before[1])]
        if is_whole:
            return after
        for n, made in enumerate(after):
            made = made.toarray() if hasattr(made, "toarray") else np.asarray(made)
            if made.shape[1] != step.after.width:
                raise LookupError("the step now makes other columns")
            sides[n] = _with_columns(
                sides[n], list(use.columns), made[:, list(use.columns.values())]
            )
    return sides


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
    if fit.X.data.size > LARGE:
        raise LookupError("it was not kept exactly")
    for at, to in folds:
        X, y, held = (
            mend(at, to) if mend else (fit.X.take(at), fit.y.take(at), score.used.X.take(to))
        )
        scores.append(_scorer(score)[1](_fresh(fit.blueprint).fit(X, y), held, truth.take(to)))
    return float(np.mean(scores))


def _pair(score: Score, mended: float) -> Pair:
    return _scorer(score)[0], _mean(score, score.folds), mended


def _refit(run: Run, score: Score, steps: list[Step], at: np.ndarray, to: np.ndarray) -> tuple:
    train, held = run.lineages(score)
    traced = {*train.fits, *held.fits}
    by_hand = {step: False for step in steps if step.fact not in traced}
    y = score.fit.y and score.fit.y.take(at)
    sides = _prepared((train, at), (held, to), y, by_hand)
    if not all(by_hand.values()):
        raise LookupError("a step by hand has no equivalent")
    return sides[0], y, sides[1]


def prepared(run: Run, score: Score, steps: list[Step]) -> Pair:
    return _pair(score, _mean(score, score.folds, partial(_refit, run, score, steps)))


def resampled(run: Run, score: Score, fact: facts.Resampled) -> Pair:
    def mend(at: np.ndarray, to: np.ndarray) -> tuple:
        X, y = score.fit.X.take(at), score.fit.y and score.fit.y.take(at)
        return *_fresh(fact.sampler).fit_resample(X, y), score.used.X.take(to)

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
    return _pair(score, _mean(honest, folds, partial(_refit, run, honest, [])))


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
