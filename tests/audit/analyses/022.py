import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import matthews_corrcoef

r = pd.read_csv("reviews.csv")
r = r.drop_duplicates("text").sample(frac=1, random_state=0)
hv = HashingVectorizer(n_features=256, alternate_sign=False, norm=None)
H = hv.fit_transform(r.text)
y = r.label.to_numpy()
print(H.shape, H.nnz)

n = int(0.7 * len(r))
idf = TfidfTransformer()
train = idf.fit_transform(H[:n])
test = idf.transform(H[n:])
sgd = SGDClassifier(random_state=0)
sgd.fit(train, y[:n])

print(matthews_corrcoef(sgd.predict(test), y[n:]))
