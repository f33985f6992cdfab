import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import TimeSeriesSplit

days = pd.read_csv("bikes.csv", index_col="date", parse_dates=True)
print(days.index.is_monotonic_increasing)
print(days.resample("MS").rides.sum())
days["cold"] = days.temp < 5
print(days.groupby("cold").rides.mean())

days["weekend"] = days.index.dayofweek >= 5
y = days.pop("rides")

def one_fold(a, b):
    s = MinMaxScaler()
    m = LinearRegression().fit(s.fit_transform(days.iloc[a]), y.iloc[a])
    return mean_absolute_error(y.iloc[b], m.predict(s.transform(days.iloc[b])))

maes = [one_fold(a, b) for a, b in TimeSeriesSplit(4).split(days)]
print(pd.Series(maes).describe())

typical = y.mean()
for k, e in enumerate(maes, start=1):
    print(f"window {k}: {e:.0f} rides, {e / typical:.0%}")
