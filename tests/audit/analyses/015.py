import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.svm import SVC
from sklearn.metrics import confusion_matrix

images, digit = load_digits(return_X_y=True)
print("images", images.shape)
print("grey levels", np.unique(images).size)
for v in range(10):
    print(v, (digit == v).sum())

images, digit = images[:800], digit[:800]
pca = PCA(n_components=15, whiten=True)
z = pca.fit_transform(images)
print(pca.explained_variance_ratio_.cumsum())

train_z, test_z = z[:600], z[600:]
train_d, test_d = digit[:600], digit[600:]
machine = SVC()
machine.fit(train_z, train_d)
print(confusion_matrix(test_d, machine.predict(test_z)))

accuracy = machine.score(test_z, test_d)
print("accuracy: %.2f%%" % (100 * accuracy))
print("first ten", machine.predict(test_z[:10]))
print("truth", test_d[:10])
