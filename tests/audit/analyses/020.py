import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.linear_model import RidgeClassifier
from sklearn import metrics

rng = np.random.default_rng(3)
X, y = load_digits(return_X_y=True)
X = X[:500] / 16
y = y[:500]
print("blank pixels", (X.max(axis=0) == 0).sum())

X, X_test, y, y_test = train_test_split(X, y, test_size=150, random_state=3)

noisy = np.clip(X + rng.normal(0, 0.08, X.shape), 0, 1)
X = np.vstack([X, noisy])
y = np.concatenate([y, y])
print("after augmenting", X.shape)

clf = RidgeClassifier(alpha=2)
clf.fit(X, y)
pred = clf.predict(X_test)

cm = metrics.confusion_matrix(y_test, pred)
print("per digit", (cm.diagonal() / cm.sum(axis=1)).round(2))
print("overall", metrics.accuracy_score(pred, y_test))
