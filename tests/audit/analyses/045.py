import numpy as np
from sklearn.datasets import load_digits
from sklearn.preprocessing import Normalizer
from sklearn.model_selection import train_test_split
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import f1_score

digits = load_digits()
print(digits.images.shape)
ink = digits.data.sum(axis=1)
print("ink per image", ink.mean(), ink.std())

pix = digits.data[:600]
num = digits.target[:600]
print(np.bincount(num))
pix = Normalizer().fit_transform(pix)

p1, p2, n1, n2 = train_test_split(pix, num, random_state=0)
pca = PCA(20).fit(p1)
clf = KNeighborsClassifier(3)
clf.fit(pca.transform(p1), n1)
print(f1_score(n2, clf.predict(pca.transform(p2)), average="macro"))

print("kept", pca.explained_variance_ratio_.sum())
dist, who = clf.kneighbors(pca.transform(p2[:2]))
print(dist.round(2))
print(n1[who])
