import re
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer, CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score, f1_score


def clean(s):
    return re.sub(r"[^a-z ]", "", s.lower())


df = pd.read_csv("reviews.csv")
df["text"] = df.text.apply(clean)
df["y"] = df.label.eq("pos").astype(int)

# most common words
vec = CountVectorizer(stop_words="english")
counts = vec.fit_transform(df.text)
freq = pd.Series(counts.sum(axis=0).A1, vec.get_feature_names_out())
print(freq.nlargest(10))

a, b = train_test_split(df, test_size=0.25, random_state=3)
vec = TfidfVectorizer(min_df=2)
A = vec.fit_transform(a.text)
B = vec.transform(b.text)

nb = MultinomialNB().fit(A, a.y)
print("F1", f1_score(b.y, nb.predict(B)))
print("AUC", roc_auc_score(b.y, nb.predict_proba(B)[:, 1]))
