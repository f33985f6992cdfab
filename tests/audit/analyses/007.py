import pandas as pd
from sklearn.tree import DecisionTreeRegressor
from sklearn.metrics import mean_absolute_error

days = pd.read_csv("bikes.csv")
days["date"] = pd.to_datetime(days["date"])
days["dow"] = days.date.dt.dayofweek
print(days.tail())

predictors = ["temp", "hum", "dow"]
size = int(len(days) * 0.8)
train = days[:size]
test = days[:len(days) - size]
print(len(train), len(test))

regressor = DecisionTreeRegressor(max_depth=7, random_state=0)
regressor.fit(train[predictors], train.rentals)
forecast = regressor.predict(test[predictors])

print("test MAE:", mean_absolute_error(test.rentals, forecast))
