"""Listening to scikit-learn and pandas without changing what they do.

Only the user's own calls are heard. What a Pipeline or a search does inside is right by
construction, and ignoring it is what makes a thousand fits, or `n_jobs`, cost nothing.
"""

import sys
import threading
import time
from collections.abc import Iterator
from functools import cache, wraps
from types import FunctionType
from typing import Any

import pandas as pd
from pandas.core.groupby import DataFrameGroupBy, SeriesGroupBy
from sklearn import feature_selection, inspection, metrics, model_selection, utils
from sklearn.base import BaseEstimator

from course_utils.auditing.recorder import Call, Recorder, tapped
from course_utils.auditing.source import is_users, stack_of

_METHODS = {
    "fitted": "fit fit_transform fit_predict partial_fit",
    "applied": "transform predict predict_proba predict_log_proba decision_function",
    "scored": "score",
    "resampled": "fit_resample",
}
_METRICS = """accuracy_score balanced_accuracy_score precision_score recall_score f1_score
    fbeta_score precision_recall_fscore_support classification_report confusion_matrix
    multilabel_confusion_matrix matthews_corrcoef cohen_kappa_score jaccard_score hamming_loss
    zero_one_loss log_loss brier_score_loss roc_auc_score roc_curve det_curve
    average_precision_score precision_recall_curve top_k_accuracy_score r2_score max_error
    explained_variance_score mean_squared_error root_mean_squared_error mean_absolute_error
    median_absolute_error mean_absolute_percentage_error mean_squared_log_error
    root_mean_squared_log_error"""
_FOLDING = """cross_val_score cross_validate cross_val_predict validation_curve learning_curve
    permutation_test_score"""
_RANKING = "f_classif f_regression chi2 mutual_info_classif mutual_info_regression"
_FUNCTIONS = [
    (metrics, "measured", _METRICS),
    (model_selection, "cross_validated", _FOLDING),
    (model_selection, "split_once", "train_test_split"),
    (feature_selection, "ranked", _RANKING),
    (inspection, "ignored", "permutation_importance"),
    (utils, "drawn", "resample"),
]
_PANDAS = {
    "summarised": "mean median mode std min max quantile value_counts transform agg",
    "ranked": "corr corrwith",
    "drawn": "sample",
}

recorder: Recorder | None = None
_busy = threading.Lock()  # not thread-local: a forest fits its trees in other threads
_wrapped: set[type] = set()
_awaiting_folds: list[Call] = []


def _heard(original: Any, event: str, args: tuple, kwargs: dict) -> Any:
    listener, caller = recorder, sys._getframe(2)
    if listener is None:
        return original(*args, **kwargs)
    if event == "split" and _awaiting_folds:  # the first splitter in a call is the outermost
        folds = _awaiting_folds.pop().folds
        return tapped(original(*args, **kwargs), folds)
    is_direct = event == "split" or str(original.__module__).startswith("pandas")
    while caller.f_back and caller.f_code.co_filename.endswith("fromnumeric.py"):
        caller = caller.f_back  # `np.min(frame)` calls the frame's own method
    if is_direct and not is_users(caller.f_code.co_filename):
        return original(*args, **kwargs)
    if event == "fitted" and args:
        listener.forget(args[0])
    if not _busy.acquire(blocking=False):
        return original(*args, **kwargs)
    try:
        call = Call(stack_of(caller), event, original, args, kwargs, caller)
        if not listener.begin(call):
            return original(*args, **kwargs)
        _awaiting_folds[:] = [] if event == "split" else [call]
        start = time.process_time()
        call.result = original(*args, **kwargs)
        call.seconds = time.process_time() - start
        listener.finish(call)
        return call.result
    finally:
        _awaiting_folds.clear()
        _busy.release()


def _wrap(original: Any, event: str) -> Any:
    @wraps(original)
    def watched(*args: Any, **kwargs: Any) -> Any:
        return _heard(original, event, args, kwargs)

    # `warnings` passes over frames so named, so that a warning still points at the user's line.
    function: Any
    for function in (watched, _heard):
        function.__code__ = function.__code__.replace(co_filename="<importlib._bootstrap: watch>")
    return watched


def _wrap_methods(cls: type, events: dict[str, str]) -> None:
    for owner in set(cls.__mro__) - _wrapped:
        _wrapped.add(owner)
        for event, names in events.items():
            for name in names.split():
                method = vars(owner).get(name)
                if isinstance(method, FunctionType):
                    setattr(owner, name, _wrap(method, event))
                elif method is not None and hasattr(method, "fn"):  # under `available_if`
                    method.fn = _wrap(method.fn, event)


def _wrap_function(function: Any, event: str) -> None:
    """From inside its decorator, so that names imported earlier are heard, and pickles load."""
    for cell in function.__closure__ or ():
        if cell.cell_contents is function.__wrapped__:
            cell.cell_contents = _wrap(cell.cell_contents, event)


def _family(cls: Any) -> Iterator[type]:
    yield cls
    for child in cls.__subclasses__():
        yield from _family(child)


def _new_estimator(cls: Any, /, **options: Any) -> None:
    super(BaseEstimator, cls).__init_subclass__(**options)
    _wrap_methods(cls, _METHODS)


@cache
def install() -> None:
    """Once. While `recorder` is None, each wrapper only passes its call on."""
    for cls in _family(BaseEstimator):
        _wrap_methods(cls, _METHODS)
    BaseEstimator.__init_subclass__ = classmethod(_new_estimator)
    splitters = model_selection.BaseCrossValidator, model_selection.BaseShuffleSplit
    repeated = model_selection.RepeatedKFold, model_selection.RepeatedStratifiedKFold
    for cls in (cls for base in splitters + repeated for cls in _family(base)):
        _wrap_methods(cls, {"split": "split"})
    for cls in (pd.DataFrame, pd.Series, DataFrameGroupBy, SeriesGroupBy):
        _wrap_methods(cls, _PANDAS)
    pd.qcut = _wrap(pd.qcut, "summarised")
    for module, event, names in _FUNCTIONS:
        for name in names.split():
            _wrap_function(getattr(module, name), event)
