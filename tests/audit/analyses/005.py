import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import mean_absolute_error, r2_score

ts = pd.read_csv('bikes.csv', index_col='date', parse_dates=True)
print(ts.resample('QS').rides.sum())
print('autocorrelation', ts.rides.autocorr())

ts = ts.drop(columns='hum')
for lag in (1, 2, 7):
    ts[f'lag{lag}'] = ts.rides.shift(lag)
ts['doy_sin'] = np.sin(2 * np.pi * ts.index.dayofyear / 365)
ts = ts.dropna()
print(len(ts), 'days')

y = ts.pop('rides')

X_train = ts.iloc[:308]
y_train = y.iloc[:308]
X_test = ts.iloc[-50:]
y_test = y.iloc[-50:]

gbr = GradientBoostingRegressor(
    n_estimators=40,
    learning_rate=0.15,
    random_state=0,
)
gbr.fit(X_train, y_train)
forecast = pd.Series(gbr.predict(X_test), index=X_test.index)

print('test MAE', mean_absolute_error(y_test, forecast))
print('test R2', r2_score(y_test, forecast))
print(forecast.tail())

miss = (y_test - forecast).rename('miss').to_frame()
miss['day'] = miss.index.day_name()
print(miss.groupby('day').miss.mean().round())

used = pd.Series(gbr.feature_importances_, ts.columns)
print(used.sort_values().round(3))
