import numpy as np
import pandas as pd
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsRegressor
from sklearn import metrics

table = pd.read_csv("houses.csv").dropna()
print(table.groupby("rooms").price.mean())
table = table[table.price > 100]
print(table.shape)
print(table[["area", "lot", "price"]].corr())

A = table[["area", "rooms", "year", "lot"]].to_numpy(float)
b = table.price.to_numpy()
A -= A.mean(axis=0)
A /= A.std(axis=0)

errors = []
for i, j in KFold(5, shuffle=True, random_state=1).split(A):
    r = KNeighborsRegressor(8)
    r.fit(A[i], b[i])
    errors.append(metrics.mean_absolute_error(b[j], r.predict(A[j])))
print("MAE", sum(errors) / len(errors))

relative = np.mean(errors) / b.mean()
print("relative error {:.1%}".format(relative))
for number, e in enumerate(errors):
    print(number, round(e, 1))
