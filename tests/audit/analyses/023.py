import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.inspection import permutation_importance
from sklearn.model_selection import train_test_split
from sklearn.metrics import root_mean_squared_error

prop = pd.read_csv('houses.csv', usecols=lambda c: c != 'Id')
print(prop.head())
print(prop.zone.value_counts(normalize=True))

prop['zone'] = prop.zone.map({'north': 0, 'south': 1, 'old town': 2, 'river': 3})
value = prop.pop('price')

P_tr, P_te, v_tr, v_te = train_test_split(prop, value, random_state=45)

by_zone = P_tr.groupby('zone').lot.median()


def fill(part):
    part = part.copy()
    part['lot'] = part.lot.fillna(part.zone.map(by_zone))
    return part


P_tr, P_te = fill(P_tr), fill(P_te)

gbm = GradientBoostingRegressor(n_estimators=40, random_state=45)
gbm.fit(P_tr, v_tr)

print('train rmse', root_mean_squared_error(v_tr, gbm.predict(P_tr)))
print('test rmse', root_mean_squared_error(v_te, gbm.predict(P_te)))
print('test r2', gbm.score(P_te, v_te))

pi = permutation_importance(gbm, P_te, v_te, n_repeats=3, random_state=45)
for i in np.argsort(pi.importances_mean)[::-1]:
    print(f'{prop.columns[i]:<8}'
          f'{pi.importances_mean[i]:.3f}'
          f' +/- {pi.importances_std[i]:.3f}')
print('trees', gbm.n_estimators_)
