import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score

b = pd.read_csv('bikes.csv', parse_dates=['date'])
print(b.date.min(), b.date.max())
print(b.groupby(b.date.dt.month).rides.mean())

b['weekend'] = (b.date.dt.dayofweek > 4) * 1
b['yesterday'] = b.rides.shift(1)
b = b.iloc[1:]

cols = ['temp', 'hum', 'wind', 'weekend', 'yesterday']
past = b[b.date < '2022-10-01']
future = b[b.date >= '2022-10-01']

mu = past[cols].mean()
sd = past[cols].std()


def z(frame):
    return ((frame[cols] - mu) / sd).fillna(0)


lm = LinearRegression().fit(z(past), past.rides)
fc = lm.predict(z(future))

rmse = np.sqrt(mean_squared_error(fc, future.rides))
print('RMSE', rmse)
print('R2', r2_score(y_pred=fc, y_true=future.rides))

for c, w in zip(cols, lm.coef_):
    print(f'{c:>10} {w:8.1f}')

print(future.assign(fc=fc.round()).tail(7))

# bikes to keep ready
need = pd.Series(fc, index=future.date)
weekly = need.resample('W').max() * 1.1
print(weekly.round().head())
