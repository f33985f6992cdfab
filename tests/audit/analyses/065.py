import string
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC
from sklearn.model_selection import train_test_split
from sklearn.metrics import classification_report

reviews = pd.read_csv("reviews.csv")
reviews["length"] = reviews.text.str.len()
print(reviews.groupby("label").length.describe())

stop = {"the", "it", "was", "this", "and"}
corpus = []
for line in reviews.text:
    line = "".join(ch for ch in line if ch not in string.punctuation)
    words = [w for w in line.lower().split() if w not in stop]
    corpus.append(" ".join(words))

tf = TfidfVectorizer(max_features=300, ngram_range=(1, 2))
X = tf.fit_transform(corpus)
print(X.shape)

X_train, X_test, y_train, y_test = train_test_split(X, reviews.label, random_state=0)

svm = LinearSVC()
svm.fit(X_train, y_train)
print(classification_report(y_test, svm.predict(X_test)))

mine = ["sturdy lamp fast delivery", "awful cable want refund"]
print(svm.predict(tf.transform(mine)))
