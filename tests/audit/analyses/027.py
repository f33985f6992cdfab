import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import train_test_split
from sklearn import metrics

rides = pd.read_csv("bikes.csv")
rides["date"] = pd.to_datetime(rides.date)
print(rides.isna().sum())

avg_hum = rides["hum"].mean()
rides["hum"] = np.where(rides["hum"].isna(), avg_hum, rides["hum"])

doy = rides.date.dt.dayofyear
rides["sin"] = np.sin(2 * np.pi * doy / 365)
rides["cos"] = np.cos(2 * np.pi * doy / 365)
rides = rides.set_index("date")

target = rides.rentals
rides = rides.drop(columns="rentals")

X1, X2, y1, y2 = train_test_split(rides, target, test_size=0.2, shuffle=False)
print("testing from", X2.index[0])

rfr = RandomForestRegressor(n_estimators=15, max_depth=6, random_state=0)
rfr.fit(X1, y1)
yp = rfr.predict(X2)

print("MAE:", metrics.mean_absolute_error(y2, yp))
print("R2:", metrics.r2_score(y2, yp))
