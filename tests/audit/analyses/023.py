import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score, mean_squared_error

b = pd.read_csv("bikes.csv", parse_dates=["date"])
b["weekend"] = (b.date.dt.dayofweek > 4).astype(int)
b["season"] = np.sin(2 * np.pi * b.date.dt.dayofyear / 365)
b["temp_f"] = b.temp * 1.8 + 32
b["hum"] = b.hum / 100
print(b.groupby(b.date.dt.month).rentals.mean())

past = b[b.date < "2022-09-01"]
future = b[b.date >= "2022-09-01"]
f = ["weekend", "season", "temp_f", "hum"]
reg = LinearRegression().fit(past[f], past.rentals)
fc = reg.predict(future[f])

print(r2_score(future.rentals, fc))
print(mean_squared_error(fc, future.rentals) ** 0.5)
