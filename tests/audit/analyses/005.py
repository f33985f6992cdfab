import numpy as np
from sklearn.datasets import load_wine
from sklearn.neighbors import NearestCentroid
from sklearn.metrics import f1_score

X, y = load_wine(return_X_y=True)
print("overall means", X.mean(axis=0).round(1))

rng = np.random.RandomState(4)
idx = rng.permutation(len(X))
chunks = np.array_split(idx, 6)


def standardise(a, b):
    m, s = a.mean(axis=0), a.std(axis=0)
    return (a - m) / s, (b - m) / s


results = []
for i in range(6):
    held = chunks[i]
    used = np.concatenate(chunks[:i] + chunks[i + 1:])
    A, B = standardise(X[used], X[held])

    nc = NearestCentroid()
    nc.fit(A, y[used])
    results.append(f1_score(y[held], nc.predict(B), average="macro"))

print(np.round(results, 3))
print(np.mean(results), "+/-", np.std(results))
