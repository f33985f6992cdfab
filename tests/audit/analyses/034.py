import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.utils import resample
from sklearn.naive_bayes import GaussianNB
from sklearn import metrics

raw = pd.read_csv("loans.csv").dropna()
print(raw.head())
print(raw["default"].value_counts())
raw["income"] = np.log(raw.income)

xs = ["age", "income", "amount", "score"]
train, test = train_test_split(raw, stratify=raw["default"], random_state=0)

minor = train[train["default"] == 1]
major = train[train["default"] == 0]
minor = resample(minor, n_samples=len(major), random_state=0)
train = pd.concat([major, minor])

nb = GaussianNB()
nb.fit(train[xs], train["default"])
print(metrics.average_precision_score(test["default"], nb.predict_proba(test[xs])[:, 1]))

centres = pd.DataFrame(nb.theta_, columns=xs)
print(centres)
print("priors", nb.class_prior_)
