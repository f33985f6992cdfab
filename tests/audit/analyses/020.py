import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score, mean_absolute_error
from sklearn.model_selection import train_test_split


def report(a, b):
    print('MAE', round(mean_absolute_error(a, b), 2))
    print('R2 ', round(r2_score(a, b), 3))


h = pd.read_csv('houses.csv').set_index('Id')
print(h.describe())
print('skew', h.price.skew())
print(h.groupby('zone').price.median())

h['has_lot'] = h.lot.notna()
h['lot'] = h.lot.fillna(0)
h['age'] = 2024 - h.built
h['room_size'] = h.area / h.rooms
del h['built']
h = pd.get_dummies(h).astype(float)

train, test = train_test_split(h, test_size=80, random_state=21)
feats = [c for c in h if c != 'price']

reg = Ridge(alpha=3)
reg.fit(train[feats], train.price)
est = reg.predict(test[feats])
report(est, test.price)

resid = test.price - est
worst = resid.abs().nlargest(5).index
print(test.loc[worst, ['area', 'price']])
print('resid sd', np.std(resid))
print(dict(zip(feats, reg.coef_.round(2))))

extra_room = reg.coef_[feats.index('rooms')]
ten_years = 10 * reg.coef_[feats.index('age')]
print(f'a room adds {extra_room:.1f}k, ten years changes it by {ten_years:.1f}k')
