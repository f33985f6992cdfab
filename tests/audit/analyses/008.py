import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from sklearn.metrics import accuracy_score


def shift(batch, dx):
    pics = batch.reshape(-1, 8, 8)
    return np.roll(pics, dx, axis=2).reshape(-1, 64)


X, y = load_digits(return_X_y=True)
keep = np.isin(y, [3, 5, 8])
X, y = X[keep] / 16, y[keep]
print(np.unique(y, return_counts=True))

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.4, random_state=5)

X_big = np.vstack([X_train, shift(X_train, 1), shift(X_train, -1)])
y_big = np.tile(y_train, 3)
print(X_big.shape)

svm = SVC(gamma=0.1)
svm.fit(X_big, y_big)

got = svm.predict(X_test)
print("accuracy", accuracy_score(got, y_test))
for digit in (3, 5, 8):
    print(digit, (got[y_test == digit] == digit).mean())
