import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.svm import SVC
from sklearn.metrics import accuracy_score, cohen_kappa_score


def show(v):
    for row in v.reshape(8, 8):
        print(''.join('#' if p > 7 else '.' for p in row))


digits = load_digits()
X = digits.data[:700]
y = digits.target[:700]
show(X[3])
print(np.bincount(y))

X = X / 16.0
X = X - X.mean(axis=1, keepdims=True)

X_train, X_test = X[:500], X[500:]
y_train, y_test = y[:500], y[500:]

pca = PCA(n_components=20, random_state=0)
pca.fit(X_train)
print('kept', pca.explained_variance_ratio_.sum())
Z = pca.transform(X).astype('float32')

svm = SVC(C=5).fit(Z[:500], y_train)
out = svm.predict(Z[500:])

print('acc', accuracy_score(out, y_test))
print('kappa', cohen_kappa_score(out, y_test))
for i in np.flatnonzero(out != y_test)[:3]:
    print('true', y_test[i], 'got', out[i])

print('first three components')
for comp in pca.components_[:3]:
    show((comp > 0.05) * 16)
    print()
