import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

X, y = load_breast_cancer(return_X_y=True)
print(X.mean(axis=0)[:5], X.std(axis=0)[:5])
rng = np.random.default_rng(0)
order = rng.permutation(len(y))
X, y = X[order], y[order]
cut = 420

mu = X[:cut].mean(axis=0)
sd = X[:cut].std(axis=0)
X = (X - mu) / sd
model = LogisticRegression(max_iter=300)
model.fit(X[:cut], y[:cut])
z = model.decision_function(X[cut:])
print("auc", roc_auc_score(y[cut:], z))
print("acc", np.mean((z > 0) == y[cut:]))
