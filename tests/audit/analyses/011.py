import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score, mean_absolute_error

market = pd.read_csv("houses.csv")
print(market.price.quantile([0.1, 0.5, 0.9]))

np.random.seed(12)
msk = np.random.rand(len(market)) < 0.8
train = market[msk].copy()
test = market[~msk].copy()

level = train.groupby("district").price.mean() / 1000
train["level"] = train.district.map(level)
test["level"] = test.district.map(level)

xs = ["area", "rooms", "year", "level"]
sc_X = StandardScaler()
sc_y = StandardScaler()

regr = LinearRegression()
regr.fit(sc_X.fit_transform(train[xs]), sc_y.fit_transform(train[["price"]]))
print("Coefficients:", regr.coef_)

z = regr.predict(sc_X.transform(test[xs]))
euros = sc_y.inverse_transform(z).ravel()

print("MAE %.0f" % mean_absolute_error(test.price, euros))
print("R2 %.2f" % r2_score(test.price, euros))
