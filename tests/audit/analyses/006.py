import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import accuracy_score, confusion_matrix

digits = load_digits()
images = digits.images[:1000]
labels = digits.target[:1000]
print(images[0].astype(int))

flat = images.reshape(len(images), -1) / 16

pca = PCA(n_components=18, whiten=True, random_state=0)
reduced = pca.fit_transform(flat).astype(np.float32)
print("variance kept", pca.explained_variance_ratio_.sum())

cut = 750
train_x, train_y = reduced[:cut], labels[:cut]
test_x, test_y = reduced[cut:], labels[cut:]

lda = LinearDiscriminantAnalysis()
lda.fit(train_x, train_y)
answer = lda.predict(test_x)

print(accuracy_score(test_y, answer))
print(confusion_matrix(test_y, answer))

wrong = np.where(answer != test_y)[0]
print("first mistakes", wrong[:8])
