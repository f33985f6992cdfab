import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

p = pd.read_csv("patients.csv")
X = p[["age", "bmi", "glucose", "bp"]].to_numpy()
y = p.sick.to_numpy()
oof = np.zeros(len(y))
imp, sc, lr = SimpleImputer(), StandardScaler(), LogisticRegression()

for i, (a, b) in enumerate(StratifiedKFold(4).split(X, y)):
    lr.fit(sc.fit_transform(imp.fit_transform(X[a])), y[a])
    oof[b] = lr.predict_proba(sc.transform(imp.transform(X[b])))[:, 1]
    print(i, roc_auc_score(y[b], oof[b]))

print("OOF", roc_auc_score(y, oof))
