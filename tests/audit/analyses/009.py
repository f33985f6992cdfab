import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

K = 4
houses = pd.read_csv('houses.csv')
print(houses.isna().sum())
print(houses.corr(numeric_only=True).price)

X = houses[['area', 'rooms', 'built', 'lot']].to_numpy()
y = np.log(houses.price.to_numpy())

rng = np.random.default_rng(0)
folds = np.array_split(rng.permutation(len(y)), K)

imp = SimpleImputer()
sc = StandardScaler()
oof = np.zeros(len(y))

for i in range(K):
    va = folds[i]
    tr = np.concatenate(folds[:i] + folds[i + 1:])

    A = sc.fit_transform(imp.fit_transform(X[tr]))
    B = sc.transform(imp.transform(X[va]))

    m = SVR(epsilon=0.05).fit(A, y[tr])
    oof[va] = m.predict(B)
    print('fold', i, np.sqrt(np.mean((oof[va] - y[va]) ** 2)))

print('RMSLE', np.sqrt(np.mean((oof - y) ** 2)))
houses['err'] = np.exp(oof) - houses.price
print(houses.groupby('zone').err.mean())

# possible bargains
houses['gap_pct'] = 100 * houses.err / houses.price
cheap = houses[houses.gap_pct > 20]
print(len(cheap), 'sold well under the estimate')
print(cheap[['Id', 'area', 'zone', 'price']].head())
