import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

train = pd.read_csv("train.csv")
test = pd.read_csv("test.csv")
print(pd.crosstab(train.Sex, train.Survived))

age_by_class = train.groupby("Pclass")["Age"].median()
print(age_by_class)

for d in (train, test):
    d["Age"] = d["Age"].fillna(d["Pclass"].map(age_by_class))
    d["Sex"] = d["Sex"].map({"male": 0, "female": 1})
    d["Embarked"] = d["Embarked"].map({"S": 0, "C": 1, "Q": 2})
    d["Alone"] = (d["SibSp"] == 0).astype(int)

cols = ["Pclass", "Sex", "Age", "Fare", "Embarked", "Alone"]

logreg = LogisticRegression(max_iter=500)
logreg.fit(train[cols], train["Survived"])

print("train", logreg.score(train[cols], train["Survived"]))
print("test ", logreg.score(test[cols], test["Survived"]))

submission = test[["PassengerId"]].copy()
submission["Survived"] = logreg.predict(test[cols])
print(confusion_matrix(test.Survived, submission.Survived))
print(submission.head())
print(dict(zip(cols, logreg.coef_[0].round(2))))
