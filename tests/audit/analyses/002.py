import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.metrics import roc_auc_score, precision_score

telco = pd.read_csv("churn.csv", index_col="customer_id")
print(telco.groupby("contract").churn.value_counts(normalize=True))

y = (telco.churn == "Yes").astype(int)
X = telco.drop(columns="churn")
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=42)

num = Pipeline([("imp", SimpleImputer()), ("sc", StandardScaler())])
pre = ColumnTransformer([
    ("num", num, ["tenure", "monthly", "total", "calls"]),
    ("cat", OneHotEncoder(), ["contract", "internet"]),
])
pipe = Pipeline([("pre", pre), ("lr", LogisticRegression())])

gs = GridSearchCV(pipe, {"lr__C": [0.1, 1, 10]}, cv=2, scoring="roc_auc")
gs.fit(X_train, y_train)
print(gs.best_params_, gs.best_score_)

proba = gs.predict_proba(X_test)[:, 1]
print(roc_auc_score(y_score=proba, y_true=y_test))
print(precision_score(y_pred=gs.predict(X_test), y_true=y_test))
