import numpy as np
from sklearn.datasets import load_digits
from sklearn.svm import SVC
from sklearn import metrics

X, y = load_digits(return_X_y=True)
print(X.shape, X.min(), X.max())
for row in X[8].reshape(8, 8):
    print("".join("#" if v > 7 else "." for v in row))
print(np.unique(y, return_counts=True))

X = X[:700] / 16.0
y = (y[:700] == 8).astype(int)
print("share of eights", y.mean())

cut = 500
m = SVC(gamma=0.1)
m.fit(X[:cut], y[:cut])
pred = m.decision_function(X[cut:])
fpr, tpr, _ = metrics.roc_curve(y[cut:], pred)
print(metrics.auc(fpr, tpr))
pred = m.predict(X[cut:])
print(metrics.recall_score(y[cut:], pred))

print(metrics.precision_score(y[cut:], pred))
missed = np.flatnonzero((y[cut:] == 1) & (pred == 0))
print("missed images", missed + cut)
print("vectors", len(m.support_))
