from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.naive_bayes import GaussianNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import f1_score

mnist = load_digits(n_class=4)
images = mnist.data / 16
print(images.shape)
train_img, test_img, train_lbl, test_lbl = train_test_split(
    images, mnist.target, test_size=0.25, random_state=30)

pca = PCA(n_components=8)
train_img = pca.fit_transform(train_img)
print("variance kept", pca.explained_variance_ratio_.sum())
test_img = pca.fit_transform(test_img)

bayes = GaussianNB()
bayes.fit(train_img, train_lbl)
print(f1_score(test_lbl, bayes.predict(test_img), average="macro"))
