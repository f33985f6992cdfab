import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import recall_score

df = pd.read_csv("loans.csv").dropna().drop(columns=["id", "home"])
print(df.describe())
print("default rate", df["default"].mean())
df["amount"] = df.amount * 1000
print(df.corr()["default"])

bad = df[df["default"] == 1]
good = df[df["default"] == 0]
print(len(bad), len(good))
bad = bad.sample(len(good), replace=True, random_state=1)
df = pd.concat([good, bad]).reset_index(drop=True)

train = df.sample(frac=0.8, random_state=3)
test = df.drop(train.index)
clf = DecisionTreeClassifier()
clf.fit(train.iloc[:, :-1], train["default"])
print(recall_score(test["default"], clf.predict(test.iloc[:, :-1])))

print("tree depth", clf.get_depth())
print("train rows", len(train))
print("test rows", len(test))
print(clf.feature_importances_.round(2))
