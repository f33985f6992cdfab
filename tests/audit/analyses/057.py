import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.metrics import f1_score

df = pd.read_csv("reviews.csv")
df = df.dropna()
df["text"] = df.text.str.lower()
print(df.label.value_counts())

cv = CountVectorizer()
counts = cv.fit_transform(df.text)
freq = pd.Series(counts.toarray().sum(0), cv.get_feature_names_out())
print(freq.nlargest(10))

train = df.sample(frac=0.75, random_state=1)
test = df.drop(train.index)
cv = CountVectorizer(min_df=2)
clf = MultinomialNB()
clf.fit(cv.fit_transform(train.text), train.label)
guess = clf.predict(cv.transform(test.text))
print(f1_score(y_pred=guess, y_true=test.label))

errors = test[guess != test.label]
for t in errors.text.head(3):
    print("missed:", t)
