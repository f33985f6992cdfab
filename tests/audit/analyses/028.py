import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.model_selection import cross_val_score, StratifiedKFold
from sklearn.naive_bayes import GaussianNB

raw = load_breast_cancer()
df = pd.DataFrame(raw.data, columns=raw.feature_names)
y = raw.target
print(df.skew().nlargest(3))

kbest = SelectKBest(f_classif, k=6)
kbest.fit(df, y)
keep = df.columns[kbest.get_support()]
print(list(keep))
df = df[keep]

folds = StratifiedKFold(5, shuffle=True, random_state=0)
s = cross_val_score(GaussianNB(), df, y, cv=folds)
print(s.mean(), s.std())
