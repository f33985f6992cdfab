import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso
from sklearn.metrics import mean_squared_error

X, y = load_diabetes(return_X_y=True, scaled=False)
print("patients:", len(y))
print("target range:", y.min(), y.max())

idx = np.random.RandomState(1).permutation(len(y))
a, b = idx[:330], idx[330:]
mu, sd = X[a].mean(0), X[a].std(0)
Xa = (X[a] - mu) / sd
Xb = (X[b] - mu) / sd

rows = []
for alpha in [0.01, 0.1, 0.5, 1, 3, 10]:
    lasso = Lasso(alpha=alpha, max_iter=3000)
    lasso.fit(Xa, y[a])
    mse = mean_squared_error(y[b], lasso.predict(Xb))
    rows.append((alpha, mse, np.count_nonzero(lasso.coef_)))

table = pd.DataFrame(rows, columns=["alpha", "mse", "used"])
table = table.sort_values("mse")
print(table)
print("Final model:", table.iloc[0].to_dict())
