import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score

sales = pd.read_csv("houses.csv")
missing = sales.isnull().mean()
print(missing[missing > 0])
print(sales.groupby("zone").price.agg(["mean", "count"]))

sales["lot"] = sales.groupby("zone")["lot"].transform(lambda s: s.fillna(s.median()))
sales["per_room"] = sales.area / sales.rooms
sales = sales.join(pd.get_dummies(sales.zone, dtype=int))
sales = sales.drop(columns=["zone", "id"])

train = sales.sample(frac=0.7, random_state=200)
test = sales.loc[~sales.index.isin(train.index)]
predictors = sales.columns.drop("price")

lm = LinearRegression()
lm.fit(train[predictors], train["price"])
estimate = lm.predict(test[predictors])
print(pd.Series(lm.coef_, predictors))
print("RMSE", np.sqrt(mean_squared_error(test["price"], estimate)))
print("R2", r2_score(test["price"], estimate))
