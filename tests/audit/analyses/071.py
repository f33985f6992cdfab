import re
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.metrics import roc_curve, auc

reviews = pd.read_csv('reviews.csv')
print(reviews.liked.value_counts(normalize=True))


def tidy(s):
    s = s.lower()
    s = re.sub(r'[^a-z ]', '', s)
    return ' '.join(w for w in s.split() if len(w) > 2)


reviews['clean'] = reviews.text.apply(tidy)
reviews['n'] = reviews.clean.str.split().str.len()
print(reviews.groupby('liked').n.describe())

train = reviews.sample(frac=0.75, random_state=9)
test = reviews.drop(train.index).copy()

cv = CountVectorizer(stop_words='english')
bag = cv.fit_transform(train.clean)
nb = MultinomialNB(alpha=0.5).fit(bag, train.liked)

test['score'] = nb.predict(cv.transform(test.clean))
print('acc', (test.score == test.liked).mean())

fpr, tpr, _ = roc_curve(test.liked, test.score)
print('AUC = %.3f' % auc(fpr, tpr))

diff = nb.feature_log_prob_[1] - nb.feature_log_prob_[0]
words = pd.Series(diff, cv.get_feature_names_out())
print(words.nlargest(6))
print(words.nsmallest(6))

for s in ['Lovely kettle, really sturdy', 'It broke in a week']:
    v = cv.transform([tidy(s)])
    print(s, '->', nb.predict(v)[0])
