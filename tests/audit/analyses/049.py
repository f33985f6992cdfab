import pandas as pd
from imblearn.pipeline import Pipeline
from imblearn.over_sampling import SMOTE
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate

loans = pd.read_csv("loans_train.csv")
print(loans.default.mean())
X = loans[["income", "debt", "years"]]
steps = [
    ("fill", SimpleImputer(strategy="median")),
    ("std", StandardScaler()),
    ("smote", SMOTE(random_state=0)),
    ("lr", LogisticRegression()),
]
out = cross_validate(Pipeline(steps), X, loans.default, cv=4,
                     scoring=["recall", "roc_auc"], return_train_score=True)
print(pd.DataFrame(out).mean())
