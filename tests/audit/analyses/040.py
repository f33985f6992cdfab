import pandas as pd
from sklearn.model_selection import TimeSeriesSplit
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_percentage_error as mape

ts = pd.read_csv("bikes.csv", index_col="date", parse_dates=True)
ts["yesterday"] = ts.rentals.shift(1)
ts["last_week"] = ts.rentals.shift(7)
ts = ts.dropna()
y = ts.pop("rentals")

errors = []
for old, new in TimeSeriesSplit(4).split(ts):
    s = StandardScaler().fit(ts.iloc[old])
    r = Ridge().fit(s.transform(ts.iloc[old]), y.iloc[old])
    p = r.predict(s.transform(ts.iloc[new]))
    errors.append(mape(y_pred=p, y_true=y.iloc[new]))

print(pd.Series(errors).describe())
