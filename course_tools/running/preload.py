"""Imported once by the process that every worker is forked from, so that no worker imports."""

import gc
import pkgutil
import sys
import warnings
from importlib import import_module

import cloudpickle  # noqa: F401
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import psutil  # noqa: F401
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_tools import cli  # noqa: F401
from course_tools.running import (
    confine,
    worker,  # noqa: F401
)
from course_utils import (
    datasets,  # noqa: F401
    figures,
)

for package in "calibration compose dummy ensemble impute naive_bayes svm tree".split():
    import_module(f"sklearn.{package}")
for module in pkgutil.iter_modules(figures.__path__):
    import_module(f"course_utils.figures.{module.name}")
plt.switch_backend("agg")
confine.obstacle()

# First uses load more modules and fill caches.
with warnings.catch_warnings(action="ignore"):
    table = pd.DataFrame(np.arange(40).reshape(20, 2), columns=["a", "b"])
    labels = pd.Series([0, 1] * 10)
    pd.crosstab(table["a"], labels).reindex([0]).groupby("a").mean().stack()
    for model, rows in (LogisticRegression(), table), (KNeighborsClassifier(), table.to_numpy()):
        chain = make_pipeline(StandardScaler(), SelectKBest(k=1), model)
        cross_val_score(chain, rows, labels, scoring="roc_auc")

sys.dont_write_bytecode = True
gc.set_threshold(50_000)
gc.freeze()  # a collection in a worker would otherwise copy every inherited page
