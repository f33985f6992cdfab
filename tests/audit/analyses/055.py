import numpy as np
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from sklearn.metrics import confusion_matrix

wine = load_wine()
print(wine.feature_names)
print("samples per cultivar", np.bincount(wine.target))

X, y = wine.data, wine.target
coords = PCA(2).fit_transform(StandardScaler().fit_transform(X))
for k in range(3):
    print(wine.target_names[k], coords[y == k].mean(axis=0))

Xa, Xb, ya, yb = train_test_split(X, y, stratify=y, random_state=3)
sc = StandardScaler()
Xa = sc.fit_transform(Xa)
Xb = sc.transform(Xb)

svm = SVC(C=2).fit(Xa, ya)
print(confusion_matrix(yb, svm.predict(Xb)))

print("support vectors", svm.n_support_)
hit = svm.score(Xb, yb)
print(f"{hit:.1%} of bottles recognised")
