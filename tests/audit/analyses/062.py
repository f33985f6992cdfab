import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error, r2_score

bikes = pd.read_csv("bikes.csv", parse_dates=["date"]).set_index("date")
print(bikes.rentals.resample("MS").mean())

bikes["yesterday"] = bikes.rentals.shift(1)
bikes["weekend"] = (bikes.index.dayofweek > 4) * 1
bikes = bikes.iloc[1:]

past = bikes.loc[:"2022-11-30"]
future = bikes.loc["2022-12-01":]
cols = ["temp", "hum", "wind", "yesterday", "weekend"]

mu = past[cols].mean()
sd = past[cols].std()


def prep(part):
    return ((part[cols] - mu) / sd).fillna(0).to_numpy()


reg = Ridge(alpha=2).fit(prep(past), past.rentals)
forecast = reg.predict(prep(future))

print("MAE", mean_absolute_error(forecast, future.rentals))
print("R2", r2_score(future.rentals, forecast))
print("worst miss", np.abs(forecast - future.rentals).max())
