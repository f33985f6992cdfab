import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeRegressor
from sklearn.metrics import mean_squared_error, r2_score

day = pd.read_csv("bikes.csv")
day["date"] = pd.to_datetime(day["date"])
print(day.date.min(), day.date.max())

day["month"] = day.date.dt.month
day["weekday"] = day.date.dt.weekday
day = day.dropna()

print(day.groupby("weekday").rentals.mean())
print(day[["temp", "hum", "wind", "rentals"]].corr())

inputs = ["temp", "hum", "wind", "month", "weekday"]

regressor = DecisionTreeRegressor(max_depth=8, random_state=0)
regressor.fit(day[inputs], day["rentals"])

day["predicted"] = regressor.predict(day[inputs])
print(day[["date", "rentals", "predicted"]].tail())

rmse = np.sqrt(mean_squared_error(day.rentals, day.predicted))
r2 = r2_score(day.rentals, day.predicted)

print("Model performance")
print(f"  expected error: {rmse:.0f} bikes a day")
print(f"  accuracy: {r2:.1%}")
