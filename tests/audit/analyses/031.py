import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

d = load_digits()
X = d.data[:600] / 16.0
y = d.target[:600]
X_rest, X_test, y_rest, y_test = train_test_split(X, y, random_state=0)
X_tr, X_val, y_tr, y_val = train_test_split(X_rest, y_rest, random_state=0)

ks = [1, 3, 5, 9]
acc = []
for k in ks:
    knn = KNeighborsClassifier(k).fit(X_tr, y_tr)
    acc.append(knn.score(X_val, y_val))
k = ks[np.argmax(acc)]

knn = KNeighborsClassifier(k).fit(X_rest, y_rest)
print(k, knn.score(X_test, y_test))
