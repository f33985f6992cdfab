import pandas as pd
from sklearn.base import clone
from sklearn.impute import KNNImputer
from sklearn.linear_model import HuberRegressor
from sklearn.model_selection import TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import median_absolute_error

log = pd.read_csv("bikes.csv", parse_dates=["date"]).sort_values("date")
assert log.date.is_unique
print(log.isna().sum())

log["week_avg"] = log.rides.shift(1).rolling(7).mean()
log = log[log.week_avg.notna()].reset_index(drop=True)

F = log[["temp", "hum", "wind", "week_avg"]]
t = log["rides"]

base = make_pipeline(StandardScaler(), KNNImputer(), HuberRegressor())
history = []

for n, (old, new) in enumerate(TimeSeriesSplit(4).split(F), 1):
    m = clone(base).fit(F.iloc[old], t.iloc[old])
    guess = m.predict(F.iloc[new])
    history.append(dict(
        fold=n,
        start=log.date[new[0]].date(),
        medae=median_absolute_error(guess, t.iloc[new]),
    ))

history = pd.DataFrame(history)
print(history)
print("typical error", history.medae.mean())

huber = m[-1]
print("days treated as outliers:", huber.outliers_.sum())
odd = log.iloc[old][huber.outliers_]
print(odd[["date", "temp", "rides"]].tail())
for name, w in zip(F.columns, huber.coef_):
    print(name, round(w, 1))
