import numpy as np
import pandas as pd
from sklearn.linear_model import LassoCV
from sklearn.dummy import DummyRegressor
from sklearn.metrics import mean_squared_error, r2_score

est = pd.read_csv('houses.csv')
print(est.isna().mean().round(2))
print(est.groupby('rooms').price.median())

design = pd.DataFrame({
    'area100': est.area / 100,
    'rooms': est.rooms,
    'decades_old': (2025 - est.built) / 10,
    'lot_k': est.lot.fillna(0) / 1000,
    'lot_unknown': est.lot.isna().astype(float),
})
for z in sorted(est.zone.unique())[1:]:
    design['zone_' + z] = (est.zone == z).astype(float)
print(design.head())

testing = est.Id % 4 == 0
D_fit, D_out = design[~testing], design[testing]
p_fit, p_out = est.price[~testing], est.price[testing]

null = DummyRegressor().fit(D_fit, p_fit)
null_mse = mean_squared_error(p_out, null.predict(D_out))

lasso = LassoCV(alphas=np.logspace(-2, 1, 8), cv=4)
lasso.fit(D_fit, p_fit)
print('alpha', lasso.alpha_)

fit_out = lasso.predict(D_out)
mse = mean_squared_error(y_pred=fit_out, y_true=p_out)
print('null rmse', null_mse ** 0.5)
print('lasso rmse', mse ** 0.5)
print('r2', r2_score(p_out, fit_out))

for name, b in zip(design, lasso.coef_):
    print(name, 'dropped' if b == 0 else round(b, 1))
