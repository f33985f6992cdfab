import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import accuracy_score

def standardize(m):
    return (m - m.mean(axis=0)) / m.std(axis=0)

cells = load_breast_cancer()
X = cells.data[:, :10]
y = cells.target
print("benign share:", y.mean())

np.random.seed(6)
p = np.random.permutation(len(X))
X, y = X[p], y[p]
n_train = int(0.8 * len(X))

X_train = standardize(X[:n_train])
X_test = standardize(X[n_train:])
y_train = y[:n_train]
y_test = y[n_train:]

net = SGDClassifier(random_state=0)
net.fit(X_train, y_train)
pred = net.predict(X_test)
print("accuracy", accuracy_score(y_test, pred))
print("mistakes", int((pred != y_test).sum()))
