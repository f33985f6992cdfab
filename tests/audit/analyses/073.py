import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.base import clone
from sklearn.metrics import accuracy_score

def features(d):
    out = d[["pclass", "fare"]].copy()
    out["male"] = d.sex == "male"
    out["kid"] = d.age.lt(15)
    return out.astype(float)

known = pd.read_csv("train.csv")
unseen = pd.read_csv("test.csv")
fit, val = train_test_split(known, test_size=0.3, random_state=5)

candidates = [
    LogisticRegression(max_iter=300),
    GaussianNB(),
    DecisionTreeClassifier(max_depth=3),
]
marks = []
for c in candidates:
    c.fit(features(fit), fit.survived)
    marks.append(c.score(features(val), val.survived))
print(marks)

final = clone(candidates[int(np.argmax(marks))])
final.fit(features(known), known.survived)
print(accuracy_score(unseen.survived, final.predict(features(unseen))))
