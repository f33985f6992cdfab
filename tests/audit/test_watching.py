"""Watching changes no result, warning or exception, and keeps little."""

import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from course_utils import audit, watch
from course_utils.auditing import hooks

# Run in a new process each way, since the hooks stay in place once they are installed.
ANALYSIS = """
import contextlib, inspect, pickle, sys, traceback, warnings
import numpy as np, pandas as pd
from sklearn import metrics, model_selection as ms
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils import resample
from course_utils import audit, watch

watch(sys.argv[1] == "on")
warnings.simplefilter("always")
np.random.seed(0)
X, y = load_wine(return_X_y=True, as_frame=True)

class Halve(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        warnings.warn("about the caller", stacklevel=2)
        return self
    def transform(self, X):
        return X / 2

Halve().fit(X)
scaled = StandardScaler().set_output(transform="pandas").fit_transform(X.fillna(X.mean()))
a, b, ya, yb = ms.train_test_split(scaled, y)
forest = RandomForestClassifier(5, n_jobs=2).fit(a, ya)
print(type(scaled), forest.predict_proba(b).tolist(), forest.score(b.to_numpy(), yb))
print(ms.cross_val_score(make_pipeline(Halve(), LogisticRegression(max_iter=2)), X, y, cv=2))
print(ms.cross_val_score(forest, X, y, cv=ms.KFold(2, shuffle=True).split(X)))
print(metrics.precision_score([0, 1], [0, 0]), resample([1, 2, 3]), X.sample(2).index)
print(hasattr(LinearSVC(), "predict_proba"), hasattr(make_pipeline(LinearSVC()), "predict_proba"))
print(inspect.signature(forest.fit), len(pickle.dumps(forest)), pickle.dumps(metrics.f1_score))
overwritten = X.to_numpy(copy=True)
StandardScaler(copy=False).fit_transform(overwritten)
print(overwritten[0], X.groupby(y).agg("mean").shape, X.apply(pd.Series.max).sum())
for wrong in (
    lambda: LogisticRegression().predict(X),
    lambda: forest.fit("text", y),
    lambda: forest.fit(),
    lambda: metrics.recall_score([0, 1], [0]),
    lambda: ms.train_test_split(X, test_size=2.5),
    lambda: pd.Series(list("abcdefghijkl")).mean(),
    lambda: next(ms.KFold(500).split(X)),
):
    try:
        wrong()
    except Exception as error:
        print(repr(error), traceback.extract_tb(error.__traceback__)[-1][:3])
with open(sys.argv[1], "w") as report, contextlib.redirect_stdout(report):
    audit()
print(np.random.random())
"""


@pytest.fixture
def watching():
    watch()
    yield
    watch(False)


@pytest.mark.slow
def test_results_warnings_and_exceptions_are_the_same(tmp_path):
    (tmp_path / "analysis.py").write_text(ANALYSIS)
    off, on = (
        subprocess.run(
            [sys.executable, "analysis.py", switch], cwd=tmp_path, capture_output=True, text=True
        )
        for switch in ("off", "on")
    )
    assert off.returncode == 0, off.stderr
    assert "about the caller" in off.stderr and "ConvergenceWarning" in off.stderr
    assert (on.returncode, on.stdout, on.stderr) == (0, off.stdout, off.stderr)
    assert "prepared_before_split" in (tmp_path / "on").read_text()


def test_a_model_fitted_under_watch_is_an_ordinary_one(watching):
    X, y = np.eye(4), [0, 1, 0, 1]
    watched = LogisticRegression().fit(X, y)
    watch(False)
    assert pickle.dumps(watched) == pickle.dumps(LogisticRegression().fit(X, y))


def test_watching_again_forgets_and_off_is_no_pass(watching, capsys):
    X, y = np.random.default_rng(0).normal(size=(40, 2)), [0, 1] * 20
    LogisticRegression().fit(X, y).score(X, y)
    audit()
    assert "scored_on_training_rows" in capsys.readouterr().out
    watch()
    audit()
    assert "nothing to audit" in capsys.readouterr().out
    watch(False)
    audit()
    assert "Nothing was watched" in capsys.readouterr().out


def test_a_long_loop_keeps_only_its_first_rounds(watching):
    X = np.random.default_rng(0).normal(size=(20_000, 20))
    tracemalloc.start()
    for _ in range(40):
        StandardScaler().fit_transform(train_test_split(X)[0])
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 15 * X.nbytes
    before = len(hooks.recorder.facts)
    for _ in range(300):
        accuracy_score([0, 1], [0, 1])
    assert len(hooks.recorder.facts) - before < 150
