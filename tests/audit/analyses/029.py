import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, roc_auc_score

df = pd.read_csv("loans.csv").dropna()
print(len(df), "complete applications")
print(df.describe())
print(df.groupby("home")["default"].agg(["mean", "size"]))
df = df[df.age >= 22]

df["burden"] = df.amount / df.income
X = df[["age", "burden", "score"]]
y = df["default"]
X_tr, X_te, y_tr, y_te = train_test_split(X, y, stratify=y, random_state=7)

pipe = make_pipeline(StandardScaler(), LogisticRegression())
pipe.fit(X_tr, y_tr)
out = pipe.predict(X_te)
print("accuracy", accuracy_score(y_te, out))
print("auc", roc_auc_score(y_te, out))

weights = pipe[-1].coef_.ravel()
print(pd.Series(weights, X.columns))
print("rejected:", out.sum(), "of", len(out))
