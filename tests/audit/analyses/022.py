import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score, accuracy_score

df = pd.read_csv("diabetes.csv")
df[["bp", "insulin", "bmi"]] = df[["bp", "insulin", "bmi"]].replace(0, np.nan)
print(100 * df.isnull().mean())


def fill_by_outcome(var):
    med = df.groupby("outcome")[var].median()
    df.loc[(df.outcome == 0) & df[var].isnull(), var] = med[0]
    df.loc[(df.outcome == 1) & df[var].isnull(), var] = med[1]


for var in ["bp", "insulin", "bmi"]:
    fill_by_outcome(var)

df["N1"] = ((df.age <= 30) & (df.glucose <= 120)).astype(int)

X = df.drop("outcome", axis=1)
y = df.outcome
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1234)

gb = GradientBoostingClassifier(n_estimators=35, random_state=0).fit(X_train, y_train)

print(accuracy_score(y_test, gb.predict(X_test)))
print(roc_auc_score(y_test, gb.predict_proba(X_test)[:, 1]))
