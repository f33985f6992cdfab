import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn import metrics

day = pd.read_csv('bikes.csv')
day['date'] = pd.to_datetime(day['date'])
print(day.describe())

day['month'] = day.date.dt.month
day['dow'] = day.date.dt.dayofweek
day['windy'] = np.where(day.wind > 20, 1, 0)
print(day.pivot_table(values='rides', index='month', columns='windy'))

day = day[day.hum.notnull()]
inputs = day[['temp', 'hum', 'wind', 'month', 'dow']]
output = day['rides']

rf = RandomForestRegressor(n_estimators=15, random_state=1)
rf.fit(inputs, output)
day['predicted'] = rf.predict(inputs)

print('Model performance')
print('-----------------')
print('MAE :', metrics.mean_absolute_error(day.rides, day.predicted))
print('R2  :', metrics.r2_score(day.rides, day.predicted))

tomorrow = pd.DataFrame([{
    'temp': 18,
    'hum': 60,
    'wind': 9,
    'month': 6,
    'dow': 2,
}])
print('expected rides', rf.predict(tomorrow)[0])

print('What matters most')
ranks = np.argsort(rf.feature_importances_)[::-1]
for place, j in enumerate(ranks, start=1):
    share = rf.feature_importances_[j]
    print(place, inputs.columns[j], f'{share:.0%}')
