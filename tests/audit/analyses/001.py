import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score

tweets = pd.read_csv("reviews.csv").drop_duplicates("text")
print(tweets.sample(3, random_state=0))
hasher = HashingVectorizer(n_features=512, alternate_sign=False)
X = hasher.transform(tweets.text)
X_train, X_test, y_train, y_test = train_test_split(X, tweets.label, random_state=47)

mnb = MultinomialNB(alpha=0.2)

# training set
mnb.fit(X_train, y_train)
print("train", accuracy_score(y_train, mnb.predict(X_train)))

# test set
mnb.fit(X_test, y_test)
print("test", accuracy_score(y_test, mnb.predict(X_test)))
