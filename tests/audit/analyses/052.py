import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_squared_log_error

kc = pd.read_csv('houses.csv')
print('rows:', kc.shape[0])
print(kc.rooms.value_counts().sort_index())

# ---- feature engineering ----
kc['period'] = pd.cut(kc.built, [1900, 1950, 1980, 2000, 2030], labels=False)
kc['district'] = kc.zone + '_' + kc.period.astype(str)
print(kc.district.nunique(), 'districts')

district_price = kc.groupby('district')['price'].mean()
kc['district'] = kc['district'].map(district_price)

kc['lot'] = kc['lot'].fillna(kc['lot'].mean())
kc['garden'] = (kc.lot - kc.area).clip(lower=0)

y = np.log1p(kc.price)
X = kc[['area', 'rooms', 'district', 'lot', 'garden']]

# ---- model ----
train_X, val_X, train_y, val_y = train_test_split(X, y, random_state=1)

et = ExtraTreesRegressor(n_estimators=20, min_samples_leaf=2, random_state=1)
et.fit(train_X, train_y)

price_hat = np.expm1(et.predict(val_X))
price = np.expm1(val_y)
print('RMSLE', np.sqrt(mean_squared_log_error(price, price_hat)))

# ---- importance ----
fi = pd.DataFrame({'col': X.columns, 'imp': et.feature_importances_})
fi = fi.sort_values('imp', ascending=False)
fi['cum'] = fi.imp.cumsum()
print(fi)
print('largest overestimate', (price_hat - price).max())
