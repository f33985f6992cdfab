import re
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import confusion_matrix, accuracy_score

def clean(s):
    return re.sub("[^a-z ]", "", s.lower())

rev = pd.read_csv("reviews.csv")
corpus = [clean(t) for t in rev.text]
print(corpus[:3])
tf = TfidfVectorizer(max_features=30)
X = tf.fit_transform(corpus).toarray()
X_train, X_test, y_train, y_test = train_test_split(X, rev.label, random_state=0)
nb = MultinomialNB().fit(X_train, y_train)
pred = nb.predict(X_test)
print(confusion_matrix(y_test, pred))
print(accuracy_score(y_test, pred))
