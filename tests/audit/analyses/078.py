import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn import metrics

tr = pd.read_csv("train.csv")
print(tr.head(3))
print(tr.survived.value_counts(normalize=True))
print(tr.groupby(["sex", "pclass"]).size())
print("unknown ages", tr.age.isna().sum())

te = pd.read_csv("test.csv")
n = len(tr)
full = pd.concat([tr, te], ignore_index=True)
full["age"] = full["age"].fillna(full["age"].mean())
full["child"] = full.age < 14
full = pd.get_dummies(full.drop(columns="pid"))
y = full.pop("survived")

gb = GradientBoostingClassifier(n_estimators=20)
gb.fit(full[:n], y[:n])
print(metrics.accuracy_score(y[n:], gb.predict(full[n:])))

importance = pd.DataFrame({"feature": full.columns})
importance["gain"] = gb.feature_importances_
print(importance.sort_values("gain").tail())
print(full.shape)
