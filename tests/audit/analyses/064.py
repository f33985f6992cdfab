import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score

d = pd.read_csv("churn.csv").sample(frac=1, random_state=36)
d["left"] = np.where(d.churn == "Yes", 1, 0)
f = ["tenure", "calls"]
train, val, test = d.iloc[:180], d.iloc[180:250], d.iloc[250:]

lr = LogisticRegression().fit(train[f], train.left)
pv = lr.predict_proba(val[f])[:, 1]
cuts = [0.2, 0.3, 0.4, 0.5]
f1s = [f1_score(val.left, pv > c) for c in cuts]
cut = cuts[int(np.argmax(f1s))]
print("threshold", cut)

pt = lr.predict_proba(test[f])[:, 1]
print("F1", f1_score(test.left, pt > cut))
print("AUC", roc_auc_score(test.left, pt))
