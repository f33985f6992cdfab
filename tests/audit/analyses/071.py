import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import balanced_accuracy_score, confusion_matrix

d = pd.read_csv("loans.csv")
d = d.dropna(subset=["income", "amount"])
print(d.approved.value_counts())

d["married"] = d.married.map({"Yes": 1, "No": 0})
d["area"] = d.area.map({"Rural": 0, "Semi": 1, "Urban": 2})

# the bank cares more about refusals
refused = d[d.approved == "N"]
d = pd.concat([d, refused, refused], ignore_index=True)
print(d.approved.value_counts())

training = d.sample(frac=0.8, random_state=25)
testing = d.drop(training.index)
print(f"No. of training examples: {training.shape[0]}")
print(f"No. of testing examples: {testing.shape[0]}")

xcols = ["married", "income", "amount", "term", "credit", "area"]

trees = ExtraTreesClassifier(n_estimators=20, random_state=25)
trees.fit(training[xcols], training.approved)

verdict = trees.predict(testing[xcols])

print(balanced_accuracy_score(testing.approved, verdict))
print(confusion_matrix(testing.approved, verdict))
