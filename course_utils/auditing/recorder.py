"""Turns each call that was heard into facts. It only copies; the thinking waits for `audit()`."""

import inspect
import weakref
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier, is_regressor

from course_utils.auditing import facts
from course_utils.auditing.source import Stack, statement_at
from course_utils.auditing.tables import LARGE, Shelf, Table, numbers, spread

# A line in a loop is followed for so many calls, or until it has had so many cells copied.
MOST_CALLS, _MOST_CELLS = 120, 2 * LARGE
_ROW_BY_ROW = """OneHotEncoder OrdinalEncoder LabelEncoder LabelBinarizer MultiLabelBinarizer
    DictVectorizer Normalizer Binarizer PolynomialFeatures FunctionTransformer HashingVectorizer
    FeatureHasher MissingIndicator GaussianRandomProjection SparseRandomProjection RBFSampler
    AdditiveChi2Sampler""".split()
_LOOKING_BACK = {"shift", "rolling", "expanding", "ewm"}
_parameters = cache(lambda function: list(inspect.signature(function).parameters))


@dataclass
class Call:
    stack: Stack
    event: str
    function: Any
    args: tuple
    kwargs: dict[str, Any]
    frame: Any
    X: Any = None
    result: Any = None
    seconds: float = 0
    folds: list[facts.Fold] = field(default_factory=list)

    def argument(self, position: int) -> Any:
        if position < len(self.args):
            return self.args[position]
        names = _parameters(self.function)
        # A decorator may hide the names; the rows and labels are then X and y.
        return self.kwargs.get(names[position] if position < len(names) else "", None)


def tapped(folds: Iterable[Any], kept: list[facts.Fold]) -> Iterator[Any]:
    for fold in folds:
        if len(kept) < MOST_CALLS and sum(len(a) + len(b) for a, b in kept) < _MOST_CELLS:
            with suppress(Exception):  # the library will object in its own words
                train, held = (np.asarray(part) for part in fold)
                kept.append((_positions(train), _positions(held)))
        yield fold


def _positions(part: np.ndarray) -> np.ndarray:
    return (np.flatnonzero(part) if part.dtype == bool else part).astype(np.int32)


def _learned(step: Any) -> bool:
    for parts in ("steps", "transformers_", "transformer_list"):
        if hasattr(step, parts):
            return any(_learned(part[1]) for part in getattr(step, parts))
    if type(step).__name__ in _ROW_BY_ROW or getattr(step, "strategy", "") == "constant":
        return False
    if getattr(step, "fixed_vocabulary_", False) and not hasattr(step, "idf_"):
        return False
    kept = set(getattr(step, "__dict__", ())) - {"n_features_in_", "feature_names_in_"}
    return any(name.endswith("_") and "fitted" not in name for name in kept)


def _is_model(estimator: Any) -> bool:
    return is_classifier(estimator) or is_regressor(estimator)


@cache
def _is_kept(stack: Stack) -> bool:
    """Whether the statement keeps its result. One that is only shown cannot leak."""
    statement = statement_at(stack[0])
    return bool(statement and statement.writes)


class Recorder:
    def __init__(self) -> None:
        self.facts: list[facts.Fact] = []
        self.lost: list[Stack] = []  # calls whose arguments could not be copied
        self._shelf = Shelf()
        self._fits: weakref.WeakKeyDictionary[Any, facts.Fitted] = weakref.WeakKeyDictionary()
        self._outputs: dict[int, tuple[weakref.ref, facts.Predicted]] = {}
        self._calls: Counter[object] = Counter()
        self._cells: Counter[object] = Counter()

    def forget(self, estimator: Any) -> None:
        with suppress(TypeError):  # unhashable
            self._fits.pop(estimator, None)

    def begin(self, call: Call) -> bool:
        """Whether to follow this call. Its rows are copied now, in case it overwrites them."""
        site = call.stack, call.function.__name__
        if not call.stack or self._calls[site] >= MOST_CALLS or self._cells[site] > _MOST_CELLS:
            return False
        if call.event in ("summarised", "ranked") and not _is_kept(call.stack):
            return False
        self._calls[site] += 1
        if call.event in ("fitted", "applied", "scored", "resampled", "cross_validated", "split"):
            return self._safely(call, lambda: setattr(call, "X", self._keep(call.argument(1))))
        return True

    def finish(self, call: Call) -> None:
        self._safely(call, lambda: getattr(self, f"_{call.event}")(call))

    def _safely(self, call: Call, action: Any) -> bool:
        before = self._shelf.cells
        try:
            with np.errstate(all="ignore"):
                action()
        except Exception:  # whatever the user passed, watching must not break their run
            if call.event in ("scored", "measured", "cross_validated"):
                self.lost.append(call.stack)
            return False
        self._cells[call.stack, call.function.__name__] += self._shelf.cells - before
        return True

    def _keep(self, data: Any) -> Any:
        return None if data is None else self._shelf.keep(data)

    def _add(self, kind: Any, call: Call, *fields: Any) -> Any:
        self.facts.append(kind(call.stack, len(self.facts), *fields))
        return self.facts[-1]

    def _fitted(self, call: Call) -> None:
        estimator, method = call.args[0], call.function.__name__
        if method == "partial_fit" or not isinstance(estimator, Hashable):
            return
        winner = getattr(estimator, "best_estimator_", estimator)
        try:
            blueprint = clone(winner)
        except Exception:  # a class of the user's that breaks scikit-learn's conventions
            blueprint = None
        y = self._keep(call.argument(2))
        fields = blueprint, call.X, y, call.seconds
        *earlier, searcher = (step for _, step in getattr(estimator, "steps", [("", estimator)]))
        if tried := getattr(searcher, "cv_results_", {}).get("params"):
            search = self._add(facts.CrossValidated, call, *fields, call.folds, searcher.scoring)
            search.candidates = len(tried)
            search.prepared_by = next((type(s).__name__ for s in earlier if _learned(s)), "")
            fields = blueprint, call.X, y, getattr(searcher, "refit_time_", 0)
        fit = self._add(facts.Fitted, call, *fields, type(winner).__name__, _learned(winner))
        self._fits[estimator] = self._fits[winner] = fit
        made = getattr(estimator, "labels_", None) if method == "fit" else call.result
        if made is not None:
            self._add(facts.Transformed, call, fit, call.X, self._keep(made))

    def _applied(self, call: Call) -> None:
        fit, method = self._fits.get(call.args[0]), call.function.__name__
        output = self._keep(call.result)
        if method == "transform" or not _is_model(call.args[0]):
            self._add(facts.Transformed, call, fit, call.X, output)
        else:
            self._predicted(call, fit, method, output)

    def _predicted(self, call: Call, fit: Any, method: str, output: Table) -> None:
        predicted = self._add(facts.Predicted, call, fit, call.X, method, output)
        self._outputs[id(call.result)] = weakref.ref(call.result), predicted

    def _scored(self, call: Call) -> None:
        if _is_model(call.args[0]):
            fit, y = self._fits.get(call.args[0]), self._keep(call.argument(2))
            predicted = self._add(facts.Predicted, call, fit, call.X, "predict", None)
            value = None if getattr(call.args[0], "scoring", None) else call.result
            self._add(facts.Measured, call, None, (y, y), {}, value, (None, predicted))

    def _measured(self, call: Call) -> None:
        pair, given = [call.argument(0), call.argument(1)], []
        if pair[1] is None:  # under a name that is on its way out
            pair[1] = call.kwargs.get("y_pred", call.kwargs.get("probas_pred"))
        for argument in pair:
            alive, predicted = self._outputs.get(id(argument), (lambda: None, None))
            given.append(predicted if alive() is argument else None)
        options = {n: v for n, v in call.kwargs.items() if not any(v is one for one in pair)}
        tables = tuple(map(self._shelf.keep, pair))
        self._add(facts.Measured, call, call.function, tables, options, None, tuple(given))

    def _cross_validated(self, call: Call) -> None:
        y, scoring = self._keep(call.argument(2)), call.kwargs.get("scoring")
        fields = clone(call.argument(0)), call.X, y, call.seconds, call.folds, scoring
        folded = self._add(facts.CrossValidated, call, *fields)
        if call.function.__name__ == "cross_val_predict":
            method = call.kwargs.get("method", "predict")
            self._predicted(call, folded, method, self._keep(call.result))

    def _split_once(self, call: Call) -> None:
        tables = [self._keep(table) for table in call.args]
        train, held = (getattr(part, "shape", None) or [len(part)] for part in call.result[:2])
        in_order = np.arange(train[0]), train[0] + np.arange(held[0])
        self._add(facts.Split, call, tables, call.folds or [in_order])

    def _split(self, call: Call) -> None:
        tables = [table for table in (call.X, self._keep(call.argument(2))) if table is not None]
        self._add(facts.Split, call, tables, call.folds)
        call.result = tapped(call.result, call.folds)

    def _resampled(self, call: Call) -> None:
        self._add(facts.Resampled, call, clone(call.args[0]), call.X, self._keep(call.result[0]))

    def _drawn(self, call: Call) -> None:
        by_default = call.function.__name__ == "resample"
        if call.kwargs.get("replace", by_default):
            drawn = call.result[0] if by_default and len(call.args) > 1 else call.result
            before = self._keep(_ungrouped(call.args[0]))
            self._add(facts.Resampled, call, None, before, self._keep(drawn))

    def _summarised(self, call: Call) -> None:
        name, data, result = call.function.__name__, _ungrouped(call.args[0]), call.result
        is_grouped = data is not call.args[0]
        if name in ("transform", "agg"):  # the statement names the statistic
            words = statement.words if (statement := statement_at(call.stack[0])) else set()
            name = (
                "" if words & _LOOKING_BACK else min(words & {"mean", "median", "mode"}, default="")
            )
        if not name or call.kwargs.get("axis") in (1, "columns") or len(data) < 10:
            return
        if isinstance(data, pd.DataFrame):
            results = _by_column(data, result, call.kwargs)
            home, rows = data, np.arange(len(data))
        else:
            results = {data.name: np.nan if name == "qcut" else result}
            if name == "value_counts":  # its first label is the mode
                results = {data.name: np.array([result.index[0], *result[:1000]], object)}
            home, rows = _home(data, call)
        # A few more columns tell which rows these are.
        home = home[list(dict.fromkeys([*home.columns[:12], *results]))]
        found = {home.columns.get_loc(c): _distinct(values) for c, values in results.items()}
        groups = call.args[0].ngroup().to_numpy() if is_grouped else None
        self._add(facts.Summarised, call, name, self._keep(home), rows, found, groups)

    def _ranked(self, call: Call) -> None:
        self._add(facts.Ranked, call, call.function.__name__, self._keep(call.argument(0)))

    def _ignored(self, call: Call) -> None:
        """Its scores explain a model, and do not judge it."""


def _ungrouped(data: Any) -> Any:
    return data.obj if hasattr(type(data), "ngroups") else data


def _by_column(data: pd.DataFrame, result: Any, named: dict[str, Any]) -> dict[Any, Any]:
    if np.isscalar(result):
        return dict.fromkeys(data.columns, result)
    pairs = {how[0]: result[name] for name, how in named.items() if isinstance(how, tuple)}
    return pairs or {column: result[column] for column in data if column in result}


def _distinct(values: Any) -> np.ndarray:
    """The first is converted on its own, since it may be a label among counts."""
    distinct = pd.Series(np.ravel(values)).drop_duplicates()
    return np.concatenate([numbers(distinct.iloc[:1]), numbers(distinct.iloc[1:])])


def _home(column: pd.Series, call: Call) -> tuple[pd.DataFrame, np.ndarray]:
    """The user's frame that a column was taken from, and the column's rows in it."""
    everywhere, some = np.arange(len(column)), spread(len(column), 500)
    mine, statement = numbers(column.iloc[some]), statement_at(call.stack[0])
    variables = call.frame.f_globals | dict(call.frame.f_locals)
    owned = getattr(variables.get("self"), "__dict__", {})
    variables |= {f"self.{name}": value for name, value in owned.items()}
    frames = {name: v for name, v in variables.items() if isinstance(v, pd.DataFrame)}
    named, homes = statement.reads if statement else set(), []
    for name, home in frames.items():
        is_whole = home.index.equals(column.index)
        is_larger = len(home) > len(column) and home.index.is_unique
        if column.name in home and home.columns.is_unique and (is_whole or is_larger):
            rows = everywhere if is_whole else home.index.get_indexer(column.index)
            theirs = numbers(home[column.name].iloc[rows[some]])
            if rows.min() >= 0 and (mine == theirs)[~np.isnan(mine)].all():
                homes.append(((name in named, np.isnan(theirs).sum(), len(home)), home, rows))
    best = max(homes, key=lambda one: one[0], default=None)
    return best[1:] if best else (column.to_frame(column.name), everywhere)
