import time
import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.model_selection import train_test_split

images, labels = load_digits(return_X_y=True)
keep = np.isin(labels, [3, 5, 8, 9])
images = images[keep]
labels = labels[keep]
print('images', images.shape)
print('blank pixels', (images.std(0) == 0).sum())

ink = (images > 0).sum(axis=1) / 64
for d in np.unique(labels):
    print(d, ink[labels == d].mean().round(3))

pca = PCA(n_components=0.85, whiten=True)
comp = pca.fit_transform(images)
print('components', pca.n_components_)

feats = np.c_[comp, ink]
f_tr, f_te, l_tr, l_te = train_test_split(feats, labels, random_state=19)

t0 = time.time()
lda = LDA().fit(f_tr, l_tr)
print('seconds', round(time.time() - t0, 2))

got = lda.predict(f_te)
right = 0
for g, l in zip(got, l_te):
    if g == l:
        right += 1
print('accuracy', right / len(l_te), lda.score(f_te, l_te))

mixups = {}
for g, l in zip(got, l_te):
    if g != l:
        mixups[(int(l), int(g))] = mixups.get((int(l), int(g)), 0) + 1
print(mixups)
