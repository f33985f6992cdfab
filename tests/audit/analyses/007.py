import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.feature_selection import RFE
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn import metrics

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
print(X.isna().any().any())
print(y.describe())
X["sex"] = (X["sex"] == 2).astype(int)

rfe = RFE(LinearRegression(), n_features_to_select=5)
rfe.fit(X, y)
ranking = pd.Series(rfe.ranking_, index=X.columns)
print(ranking.sort_values())
X_sel = rfe.transform(X)

X_train, X_test, y_train, y_test = train_test_split(
    X_sel, y, train_size=0.7, random_state=100
)
lm = LinearRegression()
lm.fit(X_train, y_train)
y_pred = lm.predict(X_test)

residuals = y_test - y_pred
print("bias", residuals.mean())
print("R2", metrics.r2_score(y_test, y_pred))
