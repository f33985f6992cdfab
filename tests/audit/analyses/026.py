import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, confusion_matrix

tweets = pd.read_csv("reviews.csv")
tweets["text"] = tweets["text"].str.lower().str.replace(r"[!.]", "", regex=True)
tweets["n_words"] = tweets["text"].str.split().str.len()
print(tweets.n_words.describe())

tweets = tweets.sample(frac=1, random_state=9).reset_index(drop=True)
train = tweets[:250]
test = tweets[250:]


def featurize(texts):
    v = TfidfVectorizer(max_features=50)
    return v.fit_transform(texts).toarray()


train_vectors = featurize(train.text)
test_vectors = featurize(test.text)
print(train_vectors.shape, test_vectors.shape)

clf = LogisticRegression(C=3)
clf.fit(train_vectors, train.label)

result = clf.predict(test_vectors)
print(accuracy_score(test.label, result))
print(confusion_matrix(test.label, result))
