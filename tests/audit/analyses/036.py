import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, r2_score

h = pd.read_csv("houses.csv")
print(h.head())
print(h.isna().sum())
print("skew", h.price.skew())
h = h[h.area > 45]

h["age"] = 2024 - h.year
h = h.drop(columns=["id", "year", "lot"])
h = pd.get_dummies(h, drop_first=True)
price = h.pop("price")
xtr, xte, ytr, yte = train_test_split(h, price, random_state=10)

reg = LinearRegression()
reg.fit(xtr, ytr)
yhat = reg.predict(xte)
print("MAE", mean_absolute_error(yhat, yte))
print("R2", r2_score(yhat, yte))

compare = pd.DataFrame({"actual": yte, "predicted": yhat})
compare["diff"] = compare.actual - compare.predicted
print(compare.head(10))
