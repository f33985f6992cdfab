"""A fold's rows, prepared again with every step fitted on its training rows alone.

A transformer stands in for a step by hand only if, on that step's own rows, it gives the same
values. Where the steps cannot be repeated faithfully, these functions raise.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_selection import SelectFromModel, SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from course_utils.auditing import facts
from course_utils.auditing.by_hand import Step
from course_utils.auditing.lineage import Lineage
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.tables import Table, column_keys, dense

Side = tuple[Lineage, np.ndarray]  # some rows of a table, by position


def fresh(blueprint: Any) -> Any:
    copy = clone(blueprint)
    unseeded = [n for n, v in copy.get_params().items() if n.endswith("random_state") and v is None]
    return copy.set_params(**dict.fromkeys(unseeded, 0))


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


class _GroupMean:
    """Column 0 holds the groups, and column 1 what is averaged."""

    def fit(self, pairs: np.ndarray) -> "_GroupMean":
        self.means, self.overall = (
            pd.Series(pairs[:, 1]).groupby(pairs[:, 0]).mean(),
            pairs[:, 1].mean(),
        )
        return self

    def transform(self, pairs: np.ndarray) -> np.ndarray:
        return self.means.reindex(pairs[:, 0]).fillna(self.overall).to_numpy()[:, None]


def _origins(step: Step, ids: np.ndarray, made: np.ndarray) -> Iterator[tuple[Any, np.ndarray]]:
    """Transformers that may have made a column, each with what it would have been given."""
    if "Scaler" in step.code:  # scaling again undoes a scaling
        yield from ((scaler, made[:, None]) for scaler in (StandardScaler(), MinMaxScaler()))
    elif isinstance(fact := step.fact, facts.Summarised):
        there = fact.X.find(ids)
        for raw in fact.X.values[there][:, list(fact.results)].T:
            if fact.groups is not None and there.min() >= 0 and len(fact.groups) == len(fact.X):
                yield _GroupMean(), np.c_[fact.groups[there], raw]
            gappy = np.where((raw == made) | (there < 0), made, np.nan)[:, None]
            if 0 < np.isnan(gappy).mean() < 0.6 and len(np.unique(gappy)) > 4:
                yield from ((SimpleImputer(strategy=name), gappy) for name in ("mean", "median"))


def _redone(step: Step, train: Side, held: Side) -> Iterator[tuple[int, list[np.ndarray]]]:
    """Each column that a step by hand made, made again from the training rows alone."""
    tables = [lineage.table for lineage, _ in (train, held)]
    ids, first = np.unique(np.r_[tables[0].ids, tables[1].ids], return_index=True)
    made, is_its = np.vstack([table.values for table in tables])[first], np.isin(ids, step.rows)
    rows = [np.searchsorted(ids, lineage.table.ids[at]) for lineage, at in (train, held)]
    for j in train[0].own_columns:
        for option, given in _origins(step, ids, made[:, j]):
            again = option.fit(given[is_its]).transform(given[is_its])[:, 0]
            if np.allclose(again, made[is_its, j], 1e-2 if "Scaler" in step.code else 1e-5, 1e-5):
                option.fit(given[rows[0]])
                yield j, [option.transform(given[part]) for part in rows]
                break


def _prepared(train: Side, held: Side, y: Any, by_hand: dict[Step, bool]) -> list[Any]:
    """Both sides, with every step fitted on the training rows alone. Ticks off those `by_hand`."""
    sides = [lineage.table.take(at) for lineage, at in (train, held)]
    for one in by_hand if train[0].own_columns else ():
        for j, columns in _redone(one, train, held):
            sides, by_hand[one] = list(map(_with_columns, sides, [[j]] * 2, columns)), True
    for use in train[0].uses:
        step, twins = use.step, (u for u in held[0].uses if u.columns.keys() & use.columns.keys())
        assert step.fit
        twin = next((u for u in twins if u.step.fit and u.step.fit.name == step.fit.name), None)
        is_whole = len(use.columns) == train[0].table.width == step.after.width
        source = twin.source if twin else held[0]
        if not use.is_exact or (not twin and source.table.width != step.before.width):
            raise LookupError("part of the path is unknown")
        earlier = (
            (use.source, _find(step.before, train, held)),
            (source, _find(source.table, held, train)),
        )
        before, fitted = _prepared(*earlier, y, by_hand), fresh(step.fit.blueprint)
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


def _reselected(score: Score, step: Step, at: np.ndarray, to: np.ndarray) -> list[Any]:
    """Both sides, with the columns that the step picks when it sees only the training rows."""
    fact, fit = step.fact, score.fit
    assert isinstance(fact, facts.Fitted | facts.Ranked) and fit.y and score.truth
    ends = (fit.X, fit.y), (score.used.X, score.truth)
    labels = np.full(len(fact.X), np.nan)
    for X, y in ends:
        labels[fact.X.find(X.ids)] = y.values[:, 0]
    table = dense(fact.X.values)
    table = table[:, (table != labels[:, None]).any(axis=0)]
    selector: Any = SelectKBest(f_regression, k=fit.X.width)  # which ranks by correlation
    if isinstance(fact, facts.Fitted):
        selector = SelectFromModel(fact.blueprint, threshold=-np.inf, max_features=fit.X.width)
        selector = fact.blueprint if hasattr(fact.blueprint, "get_support") else selector
    rows = [fact.X.find(X.ids[part]) for (X, _), part in zip(ends, (at, to))]
    picked = fresh(selector).fit(table, labels).transform(table[rows[0]])
    if set(column_keys(picked)) != set(column_keys(fit.X.values[at])) or min(map(min, rows)) < 0:
        raise LookupError("the step picked in another way")
    selector = fresh(selector).fit(table[rows[0]], labels[rows[0]])
    return [selector.transform(table[part]) for part in rows]


def refit(run: Run, score: Score, steps: list[Step], at: np.ndarray, to: np.ndarray) -> tuple:
    """The training rows, their labels and the held-out rows."""
    train, held = run.lineages(score)
    traced, y = {*train.fits, *held.fits}, score.fit.y and score.fit.y.take(at)
    by_hand = {step: False for step in steps if step.fact not in traced}
    if len(steps) == len(by_hand) == 1 and steps[0].code.startswith("Select"):
        sides = _reselected(score, steps[0], at, to)
    else:
        sides = _prepared((train, at), (held, to), y, by_hand)
        if not all(by_hand.values()):
            raise LookupError("a step by hand has no equivalent")
    return sides[0], y, sides[1]
