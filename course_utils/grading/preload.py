"""Imported once by the process that every worker is forked from, so that no worker imports."""

import gc
import pkgutil
import sys
import warnings
from importlib import import_module

import cloudpickle  # noqa: F401
import matplotlib.pyplot as plt
import numpy as np
import psutil  # noqa: F401
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import cli, datasets, figures  # noqa: F401
from course_utils.grading import confine, worker  # noqa: F401

for package in "calibration compose dummy ensemble impute naive_bayes svm tree".split():
    import_module(f"sklearn.{package}")
for module in pkgutil.iter_modules(figures.__path__):
    import_module(f"course_utils.figures.{module.name}")
plt.switch_backend("agg")
confine.obstacle()

# The first fit of a process fills caches and loads more modules.
with warnings.catch_warnings(action="ignore"):
    for model in LogisticRegression(), KNeighborsClassifier():
        chain = make_pipeline(StandardScaler(), SelectKBest(k=1), model)
        cross_val_score(chain, np.arange(40).reshape(20, 2), [0, 1] * 10, scoring="roc_auc")

sys.dont_write_bytecode = True
gc.freeze()  # a collection in a worker would otherwise copy every inherited page
