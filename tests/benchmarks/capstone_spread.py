"""How far honest forecasts land from the future AUC. The capstone's limits are set from this.

Run it under each supported set of library versions: `python tests/benchmarks/capstone_spread.py`.
It takes a few minutes of one core.
"""

import argparse
import warnings

import numpy as np
import pandas as pd
import sklearn
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, SplineTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from course_utils import load_flights

TEXT = ["carrier", "origin", "dest"]
WEATHER = ["humid", "wind_speed", "precip", "pressure", "visib"]
FEW = ["hour", *WEATHER]
ALL = [*FEW, "month", "day", "weekday", "distance", "temp", "wind_gust"]


def scaled(model, text, numbers, *more):
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    fill = make_pipeline(SimpleImputer(), StandardScaler(), *more)
    return make_pipeline(make_column_transformer((one_hot, text), (fill, numbers)), model)


def coded(model, numbers):
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    return make_pipeline(make_column_transformer((codes, TEXT), ("passthrough", numbers)), model)


def sound_models(seed):
    boosting = HistGradientBoostingClassifier(random_state=seed)
    gentle = clone(boosting).set_params(max_depth=3, learning_rate=0.05)
    forest = RandomForestClassifier(50, random_state=seed)
    yield "boosting", coded(boosting, ALL)
    yield "boosting, gentle, few columns", coded(gentle, FEW)
    yield "forest, full depth", coded(forest, ALL)
    yield "forest, leaves of 20", coded(clone(forest).set_params(min_samples_leaf=20), ALL)
    if seed == 0:  # the rest have no seed to speak of
        logistic = LogisticRegression(max_iter=1000)
        yield "logistic", scaled(logistic, TEXT, ALL)
        yield "logistic, few columns", scaled(logistic, ["carrier"], FEW)
        yield "logistic, splines", scaled(logistic, TEXT, FEW, SplineTransformer())
        yield "logistic, hour and carrier", scaled(logistic, ["carrier"], ["hour"])
        yield "logistic, hour alone", scaled(logistic, [], ["hour"])
        yield "100 neighbours", scaled(KNeighborsClassifier(100), ["origin"], FEW)
        yield "tree of depth 5", coded(DecisionTreeClassifier(max_depth=5, random_state=0), ALL)


def measure(model, X, y, X_future, y_future, seed):
    def scores(cv, groups=None):
        return cross_val_score(model, X, y, cv=cv, groups=groups, scoring="roc_auc")

    def future_auc(rows, labels):
        fitted = clone(model).fit(rows, labels)
        return roc_auc_score(y_future, fitted.predict_proba(X_future)[:, 1])

    def holdout(first, last):
        return np.flatnonzero(X["month"] < first), np.flatnonzero(X["month"].between(first, last))

    monthly = scores([holdout(month, month) for month in range(4, 10)])
    fifth = np.split(np.arange(len(X)), [len(X) * 4 // 5])
    honest = {f"last {n} months": monthly[-n:].mean() for n in (1, 2, 3, 4, 6)} | {
        "worst month": monthly.min(),
        "last quarter": scores([holdout(7, 9)]).mean(),
        "last fifth": scores([fifth]).mean(),
        "3 time folds": scores(TimeSeriesSplit(3)).mean(),
        "5 time folds": scores(TimeSeriesSplit(5)).mean(),
    }
    flawed = {
        "by day": scores(GroupKFold(5), X["scheduled"].dt.date).mean(),
        "shuffled": scores(KFold(5, shuffle=True, random_state=seed)).mean(),
    }
    future = future_auc(X, y)
    some = X.sample(2000, random_state=seed).sort_index()
    errors = pd.Series(honest) - future
    row = dict(future=future, flipped=future_auc(some, 1 - y[some.index]))
    row |= {"honest from": errors.min(), "to": errors.max(), "worst way": errors.idxmax()}
    return row | {name: estimate - future for name, estimate in flawed.items()}


def main(seeds):
    (X, y), (X_future, y_future) = load_flights(), load_flights(future=True)
    rows = {
        (name, seed): measure(model, X, y, X_future, y_future, seed)
        for seed in range(seeds)
        for name, model in sound_models(seed)
    }
    table = pd.DataFrame(rows.values(), index=pd.MultiIndex.from_tuples(rows)).sort_index()
    baseline = roc_auc_score(y_future, X_future["carrier"].map(y.groupby(X["carrier"]).mean()))
    print(f"scikit-learn {sklearn.__version__}; carrier baseline {baseline:.3f}")
    print("Future AUC, the same after flipped labels, then forecasts minus the future AUC:")
    print(table.round(3).to_string())
    print(table.select_dtypes("number").agg(["min", "max"]).round(3).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the spread of honest forecasts.")
    parser.add_argument("--seeds", type=int, default=3)
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=DeprecationWarning),
    ):
        main(parser.parse_args().seeds)
