from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.decomposition import PCA
from sklearn.naive_bayes import GaussianNB

d = load_digits()
keep = d.target < 5
X = d.data[keep] / 16
y = d.target[keep]
print(X.shape)
print(X[0].reshape(8, 8).round(1))

train_img, test_img, train_lbl, test_lbl = train_test_split(X, y, random_state=0)

def reduce(block, size=10):
    p = PCA(n_components=size)
    out = p.fit_transform(block)
    print("variance kept", p.explained_variance_ratio_.sum())
    return out

train_img = reduce(train_img)
test_img = reduce(test_img)

gnb = GaussianNB()
gnb.fit(train_img, train_lbl)
print("score", gnb.score(test_img, test_lbl))
