import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.neighbors import KNeighborsRegressor
from sklearn.metrics import mean_absolute_percentage_error

flats = pd.read_csv('houses.csv')
flats = flats.rename(columns=str.lower)
print(flats.zone.unique())
print(flats.price.quantile([.05, .5, .95]))

flats = flats[flats.area < 300]
flats['river'] = flats.zone.str.contains('river').astype(float)
flats = flats.drop(columns=['id', 'zone'])

train = flats.sample(frac=0.8, random_state=200)
test = flats.loc[~flats.index.isin(train.index)].copy()

typical_lot = train.lot.median()
for part in (train, test):
    part['lot'] = part['lot'].fillna(typical_lot)

scaler = MinMaxScaler()
for c in ['area', 'rooms', 'built', 'lot']:
    train[c] = scaler.fit_transform(train[[c]]).round(3)
    test[c] = scaler.transform(test[[c]]).round(3)

train_y = train.pop('price')
test_y = test.pop('price')

knr = KNeighborsRegressor(6, weights='distance')
knr.fit(train, train_y)
p = knr.predict(test)

print('MAPE', mean_absolute_percentage_error(test_y, p))
print('within 10%:', (abs(p / test_y - 1) < .1).mean())

# comparables for the first test flat
dist, who = knr.kneighbors(test.head(1))
comps = flats.loc[train.index[who[0]]]
print(comps.assign(distance=dist[0].round(2)))
print('asking', test_y.iloc[0], 'estimate', round(p[0], 1))
