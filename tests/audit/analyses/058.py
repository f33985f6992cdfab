import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler, OneHotEncoder
from sklearn.compose import ColumnTransformer
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

credit = pd.read_csv("loans.csv")
credit.info()
print(credit.nunique())
target = credit["default"]
numeric = ["age", "income", "amount", "score"]

numeric_steps = Pipeline([
    ("imp", SimpleImputer(strategy="median")),
    ("std", StandardScaler()),
])
ct = ColumnTransformer([
    ("num", numeric_steps, numeric),
    ("cat", OneHotEncoder(drop="first"), ["home"]),
])
ready = pd.DataFrame(ct.fit_transform(credit), columns=ct.get_feature_names_out())

X_train, X_valid, y_train, y_valid = train_test_split(ready, target, random_state=0)
clf = LogisticRegression(class_weight="balanced")
clf.fit(X_train, y_train)
print(roc_auc_score(y_valid, clf.predict_proba(X_valid)[:, 1]))
