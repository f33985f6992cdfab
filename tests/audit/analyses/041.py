import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler
from imblearn.over_sampling import SMOTE
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, recall_score

frame = pd.read_csv("clinic.csv")
frame = frame.loc[(frame[["glucose", "bmi"]] > 0).all(axis=1)]
print(frame.groupby("outcome").median())
X = frame.values[:, :4]
y = frame.values[:, 4].astype(int)

oof = np.zeros(len(y))
skf = StratifiedKFold(n_splits=4, shuffle=True, random_state=11)
for fold, (tr, va) in enumerate(skf.split(X, y)):
    sc = StandardScaler()
    Xt = sc.fit_transform(X[tr])
    Xt, yt = SMOTE(random_state=fold).fit_resample(Xt, y[tr])
    m = LogisticRegression()
    m.fit(Xt, yt)
    oof[va] = m.predict_proba(sc.transform(X[va]))[:, 1]
    print(fold, roc_auc_score(y[va], oof[va]))

print("overall", roc_auc_score(y, oof))
print("recall", recall_score(y, (oof > 0.5).astype(int)))
