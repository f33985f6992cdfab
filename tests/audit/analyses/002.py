import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

heart = pd.read_csv("heart.csv")
print(heart.nunique())
print(heart.groupby("target")[["age", "hr"]].mean())
heart["peak"] = np.sqrt(heart.peak)

print("repeated:", heart.duplicated().sum())
heart = pd.get_dummies(heart, columns=["cp"], dtype=int)
labels = heart.pop("target")
a, b, ya, yb = train_test_split(heart, labels, random_state=9)

num = ["age", "chol", "hr", "peak"]
mm = MinMaxScaler()
a[num] = mm.fit_transform(a[num])
b[num] = mm.transform(b[num])

lr = LogisticRegression().fit(a, ya)
print(roc_auc_score(yb, lr.predict_proba(b)[:, 1]))

for n, w in zip(a.columns, lr.coef_[0]):
    print(n.ljust(8), round(w, 2))
print("intercept", lr.intercept_)
