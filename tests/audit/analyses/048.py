import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import f1_score

arr = pd.read_csv("wines.csv").drop_duplicates().to_numpy()
X, y = arr[:, :4], arr[:, 4].astype(int)
print(np.bincount(y))

rare = X[y == 1]
X = np.vstack([X, rare, rare])
y = np.concatenate([y, np.ones(2 * len(rare), dtype=int)])
print(np.bincount(y))

np.random.seed(39)
perm = np.random.permutation(len(y))
te, tr = perm[:80], perm[80:]
nn = KNeighborsClassifier(3)
nn.fit(X[tr], y[tr])
print("F1", f1_score(y[te], nn.predict(X[te])))
