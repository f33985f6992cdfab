import pandas as pd
from sklearn.preprocessing import PowerTransformer, OneHotEncoder
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

credit = pd.read_csv("loans_train.csv").dropna()
print(credit[["income", "debt"]].skew())
credit[["income", "debt"]] = PowerTransformer().fit_transform(credit[["income", "debt"]])
print(credit[["income", "debt"]].skew())
credit = credit.sort_values("years").set_index("loan_id")

enc = ColumnTransformer([("home", OneHotEncoder(), ["home"])], remainder="passthrough")
clf = Pipeline([("enc", enc), ("lr", LogisticRegression(max_iter=200))])
X = credit.drop(columns="default")
y = credit["default"]

aucs = cross_val_score(clf, X, y, cv=4, scoring="roc_auc")
print("AUC %.3f (%.3f)" % (aucs.mean(), aucs.std()))
