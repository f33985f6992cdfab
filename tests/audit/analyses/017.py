import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.feature_selection import RFE
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import r2_score

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
print(X.describe().round(1))
print(X.corrwith(y).abs().sort_values())

X["ratio"] = X.s1 / X.s3

rfe = RFE(LinearRegression(), n_features_to_select=5)
rfe.fit(X, y)
print(list(zip(X.columns, rfe.ranking_)))

chosen = X.columns[rfe.support_]
X = X[chosen]

X_train, X_test, y_train, y_test = train_test_split(
    X, y, train_size=0.7, random_state=100)

ols = LinearRegression().fit(X_train, y_train)
r2 = r2_score(y_test, ols.predict(X_test))

n, k = X_test.shape
print("R2", r2)
print("adjusted", 1 - (1 - r2) * (n - 1) / (n - k - 1))
print(pd.Series(ols.coef_, chosen))
