import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

X, y = load_digits(return_X_y=True)
X, y = X[:500], y[:500]
print(np.bincount(y))
Z = PCA(n_components=15, random_state=0).fit_transform(X)

idx = np.random.RandomState(1).permutation(500)
chunks = np.array_split(idx, 4)
scores = []
for held in chunks:
    rest = np.setdiff1d(idx, held)
    lda = LinearDiscriminantAnalysis()
    lda.fit(Z[rest], y[rest])
    scores.append(lda.score(Z[held], y[held]))

print("mean accuracy", np.mean(scores))
