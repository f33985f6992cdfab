import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import KFold
from sklearn.naive_bayes import BernoulliNB

df = pd.read_csv("reviews.csv")
df.columns = ["review", "liked"]
stop = {"the", "this", "it", "was", "my"}

docs = []
for line in df.review:
    tokens = line.lower().rstrip("!").split()
    docs.append(" ".join(t for t in tokens if t not in stop))

bag = CountVectorizer(max_features=120).fit_transform(docs)
small = SelectKBest(chi2, k=25).fit_transform(bag, df.liked).toarray()
print(bag.shape, small.shape)

total = 0
for a, b in KFold(n_splits=5).split(small):
    nb = BernoulliNB()
    nb.fit(small[a], df.liked.iloc[a])
    s = nb.score(small[b], df.liked.iloc[b])
    print("fold", s)
    total += s
print("mean", total / 5)
