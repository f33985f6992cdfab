import pandas as pd
from collections import Counter
from scipy.sparse import hstack, csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.svm import LinearSVC
from sklearn.metrics import f1_score, confusion_matrix

df = pd.read_csv("reviews.csv")
df["bangs"] = df.text.str.count("!")
df["text"] = df.text.str.lower().str.strip(".!")

for label, part in df.groupby("liked"):
    counts = Counter(" ".join(part.text).split())
    print(label, counts.most_common(8))

tfidf = TfidfVectorizer(min_df=2, sublinear_tf=True)
T = tfidf.fit_transform(df.text)
extra = csr_matrix(df[["bangs", "votes"]].values / 10)
X = hstack([T, extra]).tocsr()
print(X.shape, X.nnz)

X_train, X_test, y_train, y_test = train_test_split(
    X,
    df.liked,
    test_size=0.3,
    random_state=42,
)

svc = LinearSVC()
svc.fit(X_train, y_train)
y_hat = svc.predict(X_test)

print(confusion_matrix(y_test, y_hat))
print("macro f1", f1_score(y_test, y_hat, average="macro"))
print("share called positive", y_hat.mean())

terms = list(tfidf.get_feature_names_out()) + ["bangs", "votes"]
ranked = sorted(zip(svc.coef_[0], terms))
print("negative:", [t for _, t in ranked[:5]])
print("positive:", [t for _, t in ranked[-5:]])
