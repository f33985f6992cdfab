import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.svm import LinearSVC
from sklearn.naive_bayes import MultinomialNB
from sklearn.metrics import accuracy_score

sms = pd.read_csv('reviews.csv', encoding='latin-1')
sms = sms.rename(columns={'text': 'message', 'liked': 'target'})
print(sms.target.value_counts())

SUFFIXES = ('ing', 'ly', 'ed', 's')


def stem(word):
    for s in SUFFIXES:
        if word.endswith(s) and len(word) > len(s) + 2:
            return word[:-len(s)]
    return word


sms['message'] = [' '.join(map(stem, m.lower().strip('.!').split())) for m in sms.message]
print(sms.message.head())

tfidf = TfidfVectorizer(max_features=120)
X = tfidf.fit_transform(sms.message).toarray()
y = sms.target.values

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=2)

mnb = MultinomialNB()
mnb.fit(X_train, y_train)
print('NB test accuracy', accuracy_score(y_test, mnb.predict(X_test)))

svc = LinearSVC(C=3)
svc.fit(X, y)
print('SVM test accuracy', accuracy_score(y_test, svc.predict(X_test)))

sample = tfidf.transform(['sturdy chair fast delivery']).toarray()
print('demo', svc.predict(sample))
