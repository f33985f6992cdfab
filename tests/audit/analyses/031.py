import numpy as np
from sklearn.datasets import load_wine
from sklearn.utils import shuffle
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score


def zscore(M):
    return (M - np.mean(M, axis=0)) / np.std(M, axis=0)


def split(M, v, ratio):
    k = int(len(M) * ratio)
    return M[:k], M[k:], v[:k], v[k:]


data, target = load_wine(return_X_y=True)
data, target = shuffle(data, target, random_state=13)
print("ranges", np.ptp(data, axis=0))

Xa, Xb, ya, yb = split(data, target, 0.7)
Xa = zscore(Xa)
Xb = zscore(Xb)

softmax = LogisticRegression(C=0.5)
softmax.fit(Xa, ya)

print("Task 3a:", accuracy_score(ya, softmax.predict(Xa)))
print("Task 3b:", accuracy_score(yb, softmax.predict(Xb)))
print("Task 3c:", np.abs(softmax.coef_).argmax(axis=1))
