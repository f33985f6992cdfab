import pandas as pd
from sklearn.preprocessing import OrdinalEncoder
from sklearn.model_selection import train_test_split
from sklearn.dummy import DummyClassifier
from imblearn.under_sampling import RandomUnderSampler
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import recall_score

apps = pd.read_csv("loans.csv")
assert apps.id.is_unique
apps["no_score"] = apps.score.isna().astype(int)
apps = apps.fillna({"score": 600, "income": 0})
apps[["home"]] = OrdinalEncoder().fit_transform(apps[["home"]])
print(apps.describe().round(1))

y = apps["default"]
X = apps.drop(columns=["id", "default"])
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=70)

dummy = DummyClassifier().fit(X_train, y_train)
print("baseline", dummy.score(X_test, y_test))

X_train, y_train = RandomUnderSampler(random_state=70).fit_resample(X_train, y_train)
tree = DecisionTreeClassifier(max_depth=3, random_state=70)
tree.fit(X_train, y_train)
print("tree", tree.score(X_test, y_test))
print("recall", recall_score(y_test, tree.predict(X_test)))
