import numpy as np
import pandas as pd
from imblearn.pipeline import Pipeline
from imblearn.over_sampling import SMOTE
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate, StratifiedKFold

tx = pd.read_csv("fraud.csv")
print("fraud rate %.1f%%" % (100 * tx.fraud.mean()))
tx["amount"] = np.sqrt(tx.amount)

X = tx.drop(columns="fraud")
y = tx.fraud

steps = [
    ("scale", StandardScaler()),
    ("smote", SMOTE(k_neighbors=3, random_state=0)),
    ("model", LogisticRegression()),
]
pipeline = Pipeline(steps)

cv = StratifiedKFold(4, shuffle=True, random_state=0)
res = cross_validate(pipeline, X, y, cv=cv,
                     scoring=["recall", "roc_auc"], return_train_score=True)
print(pd.DataFrame(res).mean())

# the one to deploy
pipeline.fit(X, y)
print(dict(zip(X.columns, pipeline[-1].coef_[0])))
