import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import accuracy_score, confusion_matrix


def nudge(flat, dx):
    imgs = flat.reshape(-1, 8, 8)
    moved = np.roll(imgs, dx, axis=2)
    if dx > 0:
        moved[:, :, :dx] = 0
    else:
        moved[:, :, dx:] = 0
    return moved.reshape(-1, 64)


X, y = load_digits(return_X_y=True)
X, y = X[::3], y[::3]
print(X.shape, X.max())
print('per class', np.bincount(y))

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=150, random_state=36)

plain = KNeighborsClassifier(3).fit(X_train, y_train)
before = accuracy_score(y_test, plain.predict(X_test))

X_train = np.vstack([X_train, nudge(X_train, 1), nudge(X_train, -1)])
y_train = np.tile(y_train, 3)
print('augmented to', len(X_train))

bigger = KNeighborsClassifier(3).fit(X_train, y_train)
p = bigger.predict(X_test)
after = accuracy_score(y_test, p)

print('before', before, 'after', after)
cm = confusion_matrix(y_test, p)
np.fill_diagonal(cm, 0)
print('most confused', np.unravel_index(cm.argmax(), cm.shape))
