import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_curve, auc

df = pd.read_csv("loans.csv")
print(df.describe(include="all").T)

ohe = OneHotEncoder(sparse_output=False)
dummies = pd.DataFrame(ohe.fit_transform(df[["area"]]), columns=ohe.get_feature_names_out())
df[["married", "approved"]] = OrdinalEncoder().fit_transform(df[["married", "approved"]])
df = pd.concat([df.drop(columns=["area", "loan_id"]), dummies], axis=1)

df["income"] = np.log(df.income)
df["amount"] = np.log(df.amount)

X_train, X_test, y_train, y_test = train_test_split(
    df.drop(columns="approved"), df.approved, random_state=18)

X_test = X_test.fillna(X_train.median())
X_train = X_train.fillna(X_train.median())

rc = RidgeClassifier()
rc.fit(X_train, y_train)
print("accuracy", rc.score(X_test, y_test))

fpr, tpr, _ = roc_curve(y_test, rc.decision_function(X_test))
print("AUC", auc(fpr, tpr))
