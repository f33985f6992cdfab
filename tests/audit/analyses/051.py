import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB

import re
def clean(s):
    return re.sub("[^a-z0-9 ]", "", s.lower())

rev = pd.read_csv("reviews.csv")
print(rev.shape)
print(rev.label.value_counts())
rev["length"] = rev.text.apply(len)
print(rev.groupby("label").length.mean())

corpus = [clean(t) for t in rev.text]
tfidf = TfidfVectorizer(stop_words="english")
X = tfidf.fit_transform(corpus)
print(X.shape)

X1, X2, y1, y2 = train_test_split(X, rev.label, random_state=6)
nb = MultinomialNB().fit(X1, y1)
print(nb.score(X2, y2))

vocab = tfidf.get_feature_names_out()
gap = nb.feature_log_prob_[1] - nb.feature_log_prob_[0]
print(vocab[gap.argsort()[-8:]])
