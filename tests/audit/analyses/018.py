import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split, GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

X, y = load_breast_cancer(return_X_y=True, as_frame=True)
print(X.head())
X = X.loc[:, ~X.columns.str.contains("error")]
print(y.value_counts())

X_dev, X_out, y_dev, y_out = train_test_split(X, y, random_state=8)

steps = Pipeline([
    ("sc", StandardScaler()),
    ("kb", SelectKBest()),
    ("clf", LogisticRegression()),
])
gs = GridSearchCV(steps, {"kb__k": [4, 8, 16]}, cv=3)
gs.fit(X_dev, y_dev)
print(gs.best_params_, gs.best_score_)
print(f1_score(y_out, gs.predict(X_out)))

log = pd.DataFrame(gs.cv_results_)
print(log[["param_kb__k", "mean_test_score"]])
