import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn import metrics

def report(actual, predicted):
    print("precision %.3f" % metrics.precision_score(actual, predicted))
    print("recall    %.3f" % metrics.recall_score(actual, predicted))

reviews = pd.read_csv("reviews.csv")
reviews = reviews.drop_duplicates("text")
print(reviews.label.value_counts())
print(reviews.sample(3, random_state=0))

msg_train, msg_test, lab_train, lab_test = train_test_split(
    reviews["text"], reviews["label"], test_size=0.3, random_state=2
)
pipeline = Pipeline([
    ("bow", CountVectorizer()),
    ("tfidf", TfidfTransformer()),
    ("nb", MultinomialNB()),
])
pipeline.fit(msg_train, lab_train)
predictions = pipeline.predict(msg_test)
report(predictions, lab_test)
