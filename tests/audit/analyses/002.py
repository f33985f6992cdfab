import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import RandomizedSearchCV, train_test_split
from sklearn.naive_bayes import ComplementNB
from sklearn.pipeline import Pipeline
from sklearn.metrics import accuracy_score, f1_score

amazon = pd.read_csv('reviews.csv')
amazon['text'] = amazon['text'].str.replace(r'item\d+', 'PRODUCT', regex=True)
print(amazon.sample(3, random_state=1))

## word frequencies
vec = CountVectorizer(stop_words='english')
dtm = vec.fit_transform(amazon.text)
freq = pd.DataFrame({
    'word': vec.get_feature_names_out(),
    'n': dtm.sum(axis=0).A1,
})
print(freq.nlargest(10, 'n'))

## modelling
train, test = train_test_split(amazon, stratify=amazon.liked, random_state=17)

vec = TfidfVectorizer()
text_clf = Pipeline([('vec', vec), ('nb', ComplementNB())])
dist = {
    'vec__min_df': [1, 3],
    'vec__use_idf': [True, False],
    'nb__alpha': [0.1, 1, 3],
}
rs = RandomizedSearchCV(text_clf, dist, n_iter=3, cv=3, random_state=17)
rs.fit(train.text, train.liked)
print(rs.best_params_, rs.best_score_)

test = test.assign(guess=rs.predict(test.text))
print('accuracy', accuracy_score(test.guess, test.liked))
print('f1', f1_score(test.liked, test.guess))

for t in test[test.guess != test.liked].text.head(3):
    print('>>', t)
