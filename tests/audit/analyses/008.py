import pandas as pd
from scipy.sparse import hstack, csr_matrix
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

df = pd.read_csv("reviews.csv")
df["bangs"] = df.text.str.count("!")
bow = CountVectorizer(ngram_range=(1, 2)).fit_transform(df.text)
print("terms", bow.shape[1])
bow = SelectKBest(chi2, k=40).fit_transform(bow, df.label)
X = hstack([bow, csr_matrix(df[["bangs"]].values)]).tocsr()

X_train, X_test, y_train, y_test = train_test_split(
    X, df.label, test_size=0.3, random_state=25)
maxent = LogisticRegression()
maxent.fit(X_train, y_train)

print("accuracy", maxent.score(X_test, y_test))
