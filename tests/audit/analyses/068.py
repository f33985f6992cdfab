import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import ComplementNB
from sklearn.model_selection import cross_val_predict
from sklearn.metrics import classification_report

posts = pd.read_csv("reviews.csv")
posts["text"] = posts.text.str.replace("!", "").str.strip()
print(posts.label.value_counts())

model = Pipeline([
    ("words", TfidfVectorizer(stop_words="english")),
    ("nb", ComplementNB()),
])
posts["guess"] = cross_val_predict(model, posts.text, posts.label, cv=5)
model.fit(posts.text, posts.label)

print(classification_report(posts.label, posts.guess))
print(model.predict(["great sturdy kettle", "awful and slow"]))
