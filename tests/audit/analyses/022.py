import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score, max_error

np.random.seed(31)
sales = pd.read_csv('houses.csv')
print(sales.groupby('zone').price.agg(['mean', 'count']))
print('price per m2', (sales.price / sales.area).mean())

msk = np.random.rand(len(sales)) < 0.75

zone_price = sales[msk].groupby('zone').price.mean()
sales['zone_te'] = sales.zone.map(zone_price)
sales['lot'] = sales.lot.fillna(sales.loc[msk, 'lot'].mean())

cap = sales.loc[msk, 'area'].quantile(0.99)
sales['area'] = sales.area.clip(upper=cap)

cols = ['area', 'rooms', 'built', 'lot', 'zone_te']
train = sales[msk]
test = sales[~msk]

regr = LinearRegression()
x = np.asanyarray(train[cols])
y = np.asanyarray(train[['price']])
regr.fit(x, y)
print('Coefficients:', regr.coef_)
print('fit R2', regr.score(x, y))

x = np.asanyarray(test[cols])
y = np.asanyarray(test[['price']])
y_ = regr.predict(x)
print('R2', r2_score(y, y_))
print('worst miss', max_error(y_.ravel(), y.ravel()))

listing = test[['Id', 'zone', 'price']].copy()
listing['estimate'] = y_.ravel().round(1)
listing['diff'] = listing.estimate - listing.price
print(listing.sort_values('diff').head())
print(listing.groupby('zone')['diff'].median())
