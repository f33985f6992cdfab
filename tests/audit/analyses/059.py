import pandas as pd
from sklearn.svm import SVC
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import accuracy_score, precision_score

a = pd.read_csv("train.csv").assign(source="train")
b = pd.read_csv("test.csv").assign(source="test")
both = pd.concat([a, b]).set_index("PassengerId")
print(both.groupby("source").size())

both["Age"] = both.Age.fillna(a.Age.mean())
both["Pclass"] = both.Pclass.astype(str)
both["FarePerHead"] = both.Fare / (both.SibSp + 1)
both = pd.get_dummies(both, columns=["Pclass", "Sex", "Embarked"], dtype=int)

a = both[both.source == "train"].drop(columns="source")
b = both[both.source == "test"].drop(columns="source")
ya = a.pop("Survived")
yb = b.pop("Survived")

std = StandardScaler()
a = std.fit_transform(a)
b = std.transform(b)

svc = SVC(C=0.8).fit(a, ya)
lived = svc.predict(b)

print("support vectors", svc.n_support_)
print("accuracy", accuracy_score(lived, yb))
print("precision", precision_score(yb, lived))
