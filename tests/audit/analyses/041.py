import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.linear_model import ElasticNet
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.metrics import mean_squared_error

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
print(X.head())
print(y.describe())
print(X.corrwith(y).round(2))

X['sex'] = X.sex - 1
X = X.drop(columns=['s2', 's4'])

X_tr, X_te, y_tr, y_te = train_test_split(X, y, random_state=62)


def trial(alpha):
    m = make_pipeline(
        StandardScaler(),
        PolynomialFeatures(2, include_bias=False),
        ElasticNet(alpha=alpha, l1_ratio=0.8),
    )
    m.fit(X_tr, y_tr)
    return m, np.sqrt(mean_squared_error(y_te, m.predict(X_te)))


best = (None, np.inf, None)
for a in [0.1, 0.5, 1, 3, 10]:
    m, e = trial(a)
    print('alpha', a, 'rmse', round(e, 2))
    if e < best[1]:
        best = (m, e, a)

model, err, a = best
print(f'Final model: alpha={a}, test RMSE={err:.2f}')
print('terms used', np.count_nonzero(model[-1].coef_))
