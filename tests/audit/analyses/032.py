import numpy as np
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.preprocessing import Normalizer, FunctionTransformer, LabelEncoder
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import f1_score

w = load_wine()
tab = pd.DataFrame(w.data, columns=w.feature_names)
tab['grower'] = np.array(['Barolo', 'Grignolino', 'Barbera'])[w.target]
print(tab.groupby('grower').median().T)

q1 = tab.magnesium.quantile(.25)
q3 = tab.magnesium.quantile(.75)
print('unusual magnesium:', (tab.magnesium > q3 + 1.5 * (q3 - q1)).sum())

enc = LabelEncoder()
y = enc.fit_transform(tab.grower)

X = tab.drop(columns='grower').values
X = FunctionTransformer(np.log1p).fit_transform(X)
X = Normalizer().fit_transform(X)

sss = StratifiedShuffleSplit(n_splits=5, test_size=0.3, random_state=0)
model = KNeighborsClassifier(3)
f1s = []
for a, b in sss.split(X, y):
    model.fit(X[a], y[a])
    f1s.append(f1_score(y[b], model.predict(X[b]), average='macro'))

print(np.round(f1s, 3))
print('mean', np.mean(f1s))
print('last split:', enc.inverse_transform(model.predict(X[b[:4]])))

print('appendix: raw ranges by grower')
for grower, rows in tab.groupby('grower'):
    lo = rows.proline.min()
    hi = rows.proline.max()
    print(f'{grower:12s} proline {lo:.0f}-{hi:.0f}')
    print(f'{"":12s} bottles {len(rows)}')
