import numpy as np
import pandas as pd
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.model_selection import train_test_split
from sklearn.metrics import r2_score

flats = pd.read_csv("houses.csv")
flats = flats.query("area < 220").dropna()
poly = PolynomialFeatures(2, include_bias=False)
X = poly.fit_transform(flats[["area", "rooms", "age"]])
y = np.log1p(flats.price)
print(poly.get_feature_names_out())

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=26)
reg = make_pipeline(StandardScaler(), RidgeCV(alphas=[0.1, 1, 10]))
reg.fit(X_train, y_train)
back = np.expm1(reg.predict(X_test))
print(r2_score(np.expm1(y_test), back))
