import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss

def prepare(frame, ref):
    cols = ["income", "debt", "years"]
    x = frame[cols].fillna(ref[cols].mean())
    x = (x - ref[cols].min()) / (ref[cols].max() - ref[cols].min())
    x["owner"] = np.where(frame.home == "own", 1, 0)
    return x

old = pd.read_csv("loans_train.csv")
new = pd.read_csv("loans_test.csv")
logit = LogisticRegression(C=10)
logit.fit(prepare(old, old), old.default)

risk = logit.predict_proba(prepare(new, old))[:, 1]
print("Brier", brier_score_loss(new.default, risk))
print("accuracy", logit.score(prepare(new, old), new.default))
