import pandas as pd
from sklearn.model_selection import TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import Lasso
from sklearn.metrics import mean_absolute_percentage_error as mape

ts = pd.read_csv("bikes.csv", parse_dates=["date"]).sort_values("date")

for lag in (1, 7):
    ts[f"lag{lag}"] = ts.rentals.shift(lag)
ts["week_avg"] = ts.rentals.shift(1).rolling(7).mean()
ts = ts.dropna(subset=["lag7"]).reset_index(drop=True)
print(ts.head(3))

X = ts.drop(columns=["date", "rentals"])
y = ts.rentals

model = make_pipeline(SimpleImputer(), StandardScaler(), Lasso(alpha=5))
log = []

for before, after in TimeSeriesSplit(4).split(X):
    model.fit(X.iloc[before], y.iloc[before])
    yhat = model.predict(X.iloc[after])
    log.append((ts.date[after[0]], mape(y.iloc[after], yhat)))

log = pd.DataFrame(log, columns=["from", "mape"])
print(log)
print("average", log.mape.mean())
