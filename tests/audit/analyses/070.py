import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB, BernoulliNB
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.metrics import classification_report

msgs = pd.read_csv("reviews.csv", usecols=["text", "label"])
print(msgs.sample(3, random_state=0))
print(msgs.label.value_counts())

txt_tr, txt_te, lab_tr, lab_te = train_test_split(
    msgs.text.tolist(), msgs.label.tolist(), random_state=21)

contenders = [MultinomialNB(), BernoulliNB(), LogisticRegression()]

best_score = 0
best = None
for est in contenders:
    p = make_pipeline(CountVectorizer(), est)
    s = cross_val_score(p, txt_tr, lab_tr, cv=3).mean()
    print(type(est).__name__, round(s, 3))
    if s > best_score:
        best_score, best = s, p

best.fit(txt_tr, lab_tr)
print("going with", best[-1])
print(classification_report(lab_te, best.predict(txt_te)))
print(len(best[0].vocabulary_), "words")
