import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error, mean_absolute_error

bikes = pd.read_csv("bikes.csv", parse_dates=["date"])
print(bikes.date.min(), bikes.date.max())
bikes = bikes.sort_values("date")
print("autocorrelation", bikes.rides.autocorr())
print(bikes.nlargest(3, "rides"))

bikes["dow"] = bikes.date.dt.dayofweek
bikes["yesterday"] = bikes.rides.shift(1)
bikes = bikes.dropna()
past = bikes[bikes.date < "2022-11-01"]
future = bikes[bikes.date >= "2022-11-01"]

cols = ["temp", "hum", "wind", "dow", "yesterday"]
model = Ridge().fit(past[cols], past.rides)
f = model.predict(future[cols])
print(mean_squared_error(f, future.rides) ** 0.5)
print(mean_absolute_error(f, future.rides))

future = future.assign(error=f - future.rides)
print(future.groupby("dow").error.mean())
print(dict(zip(cols, model.coef_.round(1))))
