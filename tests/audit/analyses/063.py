import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import RobustScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.metrics import roc_auc_score

pima = pd.read_csv("diabetes.csv")
gaps = ["bp", "insulin", "bmi"]
pima[gaps] = pima[gaps].replace(0, np.nan)
print(pima.isna().sum())

X = pima.drop(columns="outcome").values
y = pima.outcome.values

oof = np.zeros(len(y))
imp = SimpleImputer(strategy="median")
sc = RobustScaler()
skf = StratifiedKFold(5, shuffle=True, random_state=2021)

for fold, (tr, va) in enumerate(skf.split(X, y)):
    Xt = sc.fit_transform(imp.fit_transform(X[tr]))
    Xv = sc.transform(imp.transform(X[va]))
    m = LogisticRegression().fit(Xt, y[tr])
    oof[va] = m.predict_proba(Xv)[:, 1]
    print("fold", fold, roc_auc_score(y[va], oof[va]))

print("-" * 20)
print("OOF", roc_auc_score(y, oof))
