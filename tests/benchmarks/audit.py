"""What watching costs, in CPU time and peak memory, and how long `audit()` then takes.

    python tests/benchmarks/audit.py [WORKLOAD ...]

Each figure is the least of three new processes. Importing the libraries is not counted.
"""

import json
import resource
import subprocess
import sys
import time

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report, roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import course_utils
from course_utils import load_flights, load_wdbc


def project():
    flights, y = load_flights()
    X = pd.get_dummies(flights.drop(columns=["scheduled", "dest", "dep_delay"]))
    for column in "temp", "humid", "wind_speed", "wind_gust", "pressure":
        X[column] = X[column].fillna(X[column].median())
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    cross_val_score(make_pipeline(StandardScaler(), LogisticRegression()), X_train, y_train)
    forest = RandomForestClassifier(random_state=0).fit(X_train, y_train)
    classification_report(y_test, forest.predict(X_test))


def million_rows():
    X = np.random.default_rng(0).normal(size=(1_000_000, 20))
    y = X[:, 0] + X[:, 1] * X[:, 2] > 0
    X = StandardScaler().fit_transform(X)
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    roc_auc_score(y_test, LogisticRegression().fit(X_train, y_train).decision_function(X_test))


def search_of_1000_fits():
    X_train, X_test, y_train, y_test = train_test_split(*load_wdbc(), random_state=0)
    grid = {"max_depth": range(1, 11), "min_samples_leaf": range(1, 21)}
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), grid).fit(X_train, y_train)
    search.score(X_test, y_test)


def loop_of_1000_fits():
    X, y = (part.to_numpy() for part in load_wdbc())
    for leaf in range(1, 201):
        for train, test in KFold(5).split(X):
            scaler = StandardScaler().fit(X[train])
            tree = DecisionTreeClassifier(min_samples_leaf=leaf, random_state=0)
            tree.fit(scaler.transform(X[train]), y[train]).score(scaler.transform(X[test]), y[test])


WORKLOADS = {f.__name__: f for f in (project, million_rows, search_of_1000_fits, loop_of_1000_fits)}


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def run_here(name, is_watched):
    start = time.process_time()
    if is_watched:
        course_utils.watch()
    WORKLOADS[name]()
    middle, peak = time.process_time(), megabytes()
    from course_utils.auditing.examining import examine

    kinds = [f.kind for f in examine({}, {}, strict=True).mistakes] if is_watched else []
    print(json.dumps([middle - start, peak, time.process_time() - middle, megabytes(), kinds]))


def measure(name, switch):
    command = [sys.executable, __file__, "--here", name, switch]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(3)]
    return [min(figures) for figures in zip(*runs)]


if __name__ == "__main__" and sys.argv[1:2] == ["--here"]:
    run_here(sys.argv[2], sys.argv[3] == "on")
elif __name__ == "__main__":
    for name in sys.argv[1:] or WORKLOADS:
        off, on = measure(name, "off"), measure(name, "on")
        print(
            f"{name}: {off[0]:.2f} s and {off[1]:.0f} MB; watched {on[0]:.2f} s "
            f"({on[0] / off[0] - 1:+.0%}) and {on[1]:.0f} MB; "
            f"audit() {on[2]:.2f} s and {on[3]:.0f} MB, finding {sorted(set(on[4]))}"
        )
