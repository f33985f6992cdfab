import csv
import numpy as np
from sklearn.linear_model import Perceptron

rows = []
with open("diabetes.csv") as fh:
    reader = csv.reader(fh)
    header = next(reader)
    for r in reader:
        rows.append([float(v) for v in r])

arr = np.array(rows)
print(header, arr.shape)

np.random.seed(3)
np.random.shuffle(arr)

X = arr[:, :-1]
y = arr[:, -1].astype(int)

X -= X.mean(axis=0)
X /= X.std(axis=0)

n = int(0.8 * len(X))
net = Perceptron(eta0=0.1, random_state=3)
net.fit(X[:n], y[:n])

print("epochs", net.n_iter_)
print("weights", net.coef_.round(2))
print("held-out accuracy", net.score(X[n:], y[n:]))
