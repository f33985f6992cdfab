import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler
from imblearn.over_sampling import SMOTE
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from imblearn.pipeline import Pipeline
patients = pd.read_csv("clinic.csv")
print(patients.sample(5, random_state=1))
print(patients.outcome.mean())
patients = patients[patients.bp > 40]

patients[["glucose", "bmi"]] = patients[["glucose", "bmi"]].replace(0, np.nan)
target = patients.pop("outcome")

flow = Pipeline([
    ("fill", SimpleImputer()),
    ("scale", StandardScaler()),
    ("smote", SMOTE(random_state=0)),
    ("lr", LogisticRegression()),
])
print(cross_val_score(flow, patients, target, cv=4, scoring="recall"))

flow.fit(patients, target)
odds = np.exp(flow["lr"].coef_[0])
print(dict(zip(patients.columns, odds.round(2))))
