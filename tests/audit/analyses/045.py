import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import classification_report

df = pd.read_csv("reviews.csv")
df["text"] = df.text.str.lower()
cv = CountVectorizer()
counts = cv.fit_transform(df.text)
top = pd.Series(counts.sum(axis=0).A1, index=cv.get_feature_names_out())
print(top.nlargest(8))

tr, te = train_test_split(df, test_size=0.25, random_state=6)
cv = CountVectorizer(ngram_range=(1, 2), min_df=2)
counts = cv.fit_transform(tr.text)
clf = LogisticRegression()
clf.fit(counts, tr.label)
guess = clf.predict(cv.transform(te.text))
print(classification_report(te.label, guess))
