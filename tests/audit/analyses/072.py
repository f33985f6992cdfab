import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

tr = pd.read_csv("train.csv")
ts = pd.read_csv("test.csv")
print(tr.Survived.mean())

mid_age = tr.Age.median()
tr = pd.get_dummies(tr.fillna({"Age": mid_age}), drop_first=True)
ts = pd.get_dummies(ts.fillna({"Age": mid_age}), drop_first=True)

use = tr.columns.difference(["PassengerId", "Survived"])

MLA = [
    LinearDiscriminantAnalysis(),
    GaussianNB(),
    RandomForestClassifier(n_estimators=15, random_state=0),
]

compare = []
for alg in MLA:
    predicted = alg.fit(tr[use], tr.Survived).predict(ts[use])
    compare.append({"name": alg.__class__.__name__,
                    "AUC": roc_auc_score(ts.Survived, predicted)})

compare = pd.DataFrame(compare).sort_values("AUC", ascending=False)
print(compare)
print("Selected:", compare.iloc[0].to_dict())
