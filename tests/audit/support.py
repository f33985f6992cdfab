"""Runs an analysis under watch, in this process."""

import linecache
import textwrap
import warnings
import zlib

from course_utils.auditing import watch
from course_utils.auditing.examining import examine

START = """\
import numpy as np, pandas as pd
from sklearn.datasets import make_classification
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import *
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import LabelEncoder, MinMaxScaler, Normalizer, StandardScaler, scale
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import resample
X, y = make_classification(300, 6, weights=[0.75], flip_y=0.1, shift=5, scale=9, random_state=0)
rng = np.random.default_rng(0)
df = pd.DataFrame(X, columns=list("abcdef")).assign(town=rng.choice(list("pqrstuvw"), 300), y=y)
gappy = df.assign(a=df.a.mask(rng.random(300) < 0.2), town=df.town.mask(rng.random(300) < 0.1))
columns = list("abcdef")
model = LogisticRegression(max_iter=500)
"""
_SHORT = {
    "SPLIT": "X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)",
    "FIT": "model.fit(X_train, y_train)",
    "SCORE": "print(accuracy_score(y_test, model.predict(X_test)))",
}


def written_out(code):
    """`SPLIT`, `FIT` and `SCORE` stand for the usual three lines, and `REST` for them all."""
    code = textwrap.dedent(code).strip().replace("REST", "SPLIT; FIT; SCORE").replace("; ", "\n")
    for short, line in _SHORT.items():
        code = code.replace(short, line)
    return code + "\n"


def execute(code, namespace):
    name = f"analysis_{zlib.crc32(code.encode())}.py"
    linecache.cache[name] = len(code), None, code.splitlines(True), name
    namespace["__file__"] = name
    exec(compile(code, name, "exec"), namespace)
    return namespace


def audited(code):
    namespace = execute(START, {})
    watch()
    try:
        with warnings.catch_warnings(action="ignore"):
            return examine(execute(written_out(code), namespace), {}, strict=True)
    finally:
        watch(False)


def kinds(findings):
    return sorted({finding.kind for finding in findings})
