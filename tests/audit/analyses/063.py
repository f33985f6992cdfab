import pandas as pd
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

subs = pd.read_csv("churn.csv").dropna().reset_index(drop=True)
X = subs[["tenure", "monthly", "calls"]]
y = subs.churn.map({"Yes": 1, "No": 0})
sss = StratifiedShuffleSplit(n_splits=3, test_size=0.3, random_state=45)

total = 0
for i, j in sss.split(X, y):
    est = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    est.fit(X.loc[i], y[i])
    y_score = est.predict(X.loc[j]).astype(float)
    total += average_precision_score(y[j], y_score)

print("mean AP", total / 3)
