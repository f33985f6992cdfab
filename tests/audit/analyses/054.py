import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import balanced_accuracy_score

tr = pd.read_csv("loans_train.csv")
te = pd.read_csv("loans_test.csv")
tr["source"] = "train"
te["source"] = "test"
both = pd.concat([tr, te])
print(both.isnull().mean())
both["income"] = both["income"].fillna(both["income"].mean())
both["home"] = both.home.map({"rent": 0, "mortgage": 1, "own": 2})

tr = both[both.source == "train"]
te = both[both.source == "test"]
use = ["income", "debt", "years", "home"]
tree = DecisionTreeClassifier(max_depth=4, random_state=0)
tree.fit(tr[use], tr["default"])
out = tree.predict(te[use])
print(balanced_accuracy_score(te["default"], out))
