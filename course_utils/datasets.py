"""The course's data. Nothing is downloaded."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer


def load_wdbc() -> tuple[pd.DataFrame, pd.Series]:
    """Breast tumour measurements `X` and labels `y`, with **malignant = 1**.

    Breast Cancer Wisconsin (Diagnostic), by Wolberg, Mangasarian, Street and Street,
    UCI Machine Learning Repository, CC BY 4.0. scikit-learn's copy has benign = 1.
    """
    X, benign = load_breast_cancer(return_X_y=True, as_frame=True)
    return X, (1 - benign).rename("malignant")


def load_hours() -> pd.DataFrame:
    """Twenty students: `hours` studied, and whether they `passed` (1) or not (0).

    The worked example of Wikipedia's article "Logistic regression".
    """
    failed = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5]
    passed = [1.75, 2.25, 2.75, 3.25, 4, 4.25, 4.5, 4.75, 5, 5.5]
    students = pd.DataFrame({"hours": failed + passed, "passed": np.repeat([0, 1], 10)})
    return students.sort_values(["hours", "passed"], ignore_index=True)


def load_csv(name: str, **options: Any) -> pd.DataFrame:
    """A table from the course's `data` folder. The options are those of `pandas.read_csv`."""
    return pd.read_csv(Path(__file__).parent / "data" / name, **options)


def load_flights(future: bool = False) -> tuple[pd.DataFrame, pd.Series]:
    """Flights from New York in time order, `X`, and `y`: 1 if 15 minutes or more late to arrive.

    January to September 2013, or October to December if `future`. A sample of nycflights13, CC0;
    data/README.md has the credit. Chapter 9 describes the columns.
    """
    flights = load_csv("flights.csv.gz", parse_dates=[0])
    when = flights["scheduled"].dt
    calendar = {
        "month": when.month,
        "day": when.day,
        "weekday": when.day_of_week,
        "hour": when.hour,
    }
    for place, (name, values) in enumerate(calendar.items(), start=1):
        flights.insert(place, name, values.astype(int))
    flights = flights[(flights["month"] >= 10) == future].reset_index(drop=True)
    return flights.drop(columns="late"), flights["late"]
