import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import classification_report

def load(name):
    t = pd.read_csv(name)
    t["no_age"] = t.age.isna()
    t["band"] = pd.cut(t.age, [0, 16, 40, 200], labels=False).fillna(-1)
    t["woman"] = t.sex.eq("female")
    return t[["no_age", "band", "woman", "pclass"]], t.survived

X, y = load("train.csv")
clf = GradientBoostingClassifier(n_estimators=20).fit(X, y)
print("fit", clf.score(X, y))
X, y = load("test.csv")
print("holdout", clf.score(X, y))


review = X.assign(truth=y, guess=clf.predict(X))
review["right"] = review.truth == review.guess
print(review.groupby("woman").right.mean())
print(review.groupby("pclass").right.mean())
print(classification_report(review.truth, review.guess))

for col, share in zip(X.columns, clf.feature_importances_):
    print(col, "*" * int(share * 40))
print("stages", clf.n_estimators_)
