import numpy as np
from sklearn.datasets import load_wine
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import accuracy_score

X, y = load_wine(return_X_y=True)
print("bottles:", X.shape[0])
print("measurements:", X.shape[1])
for c in np.unique(y):
    print(c, X[y == c, :3].mean(axis=0))
X[:, -1] = np.log(X[:, -1])

order = np.random.default_rng(0).permutation(len(y))
accs = []
for held in np.array_split(order, 5):
    rest = np.setdiff1d(order, held)
    mu = X[rest].mean(axis=0)
    sd = X[rest].std(axis=0)
    knn = KNeighborsClassifier(5)
    knn.fit((X[rest] - mu) / sd, y[rest])
    accs.append(accuracy_score(y[held], knn.predict((X[held] - mu) / sd)))

print(np.round(accs, 3))
print(np.mean(accs))

half = 1.96 * np.std(accs) / np.sqrt(len(accs))
low, high = np.mean(accs) - half, np.mean(accs) + half
print(f"interval {low:.3f} to {high:.3f}")
print("worst fold", int(np.argmin(accs)))
