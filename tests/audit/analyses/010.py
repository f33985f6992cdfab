import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB

cancer = load_breast_cancer()
print(cancer.target_names)
print(cancer.DESCR[:300])
print(len(cancer.feature_names), "features")

X = pd.DataFrame(cancer.data, columns=cancer.feature_names)
y = cancer.target
print(X.skew().round(1))

kb = SelectKBest(k=6).fit(X, y)
keep = X.columns[kb.get_support()]
print(list(keep))
X = X[keep]

scores = cross_val_score(GaussianNB(), X, y, cv=5)
print(scores.mean(), scores.std())

fs = pd.Series(kb.scores_, cancer.feature_names)
print(fs.nlargest(6))
for i, s in enumerate(scores, 1):
    print("fold", i, round(s, 3))
