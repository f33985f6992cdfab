import pandas as pd
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import accuracy_score

train_df = pd.read_csv("train.csv")
test_df = pd.read_csv("test.csv")
ntrain = len(train_df)

full = pd.concat([train_df, test_df], ignore_index=True)
print(full.isnull().sum())

full["Age"] = full["Age"].fillna(full["Age"].mean())
full["FamilySize"] = full["SibSp"] + 1
full["Child"] = full["Age"] < 14
full = pd.get_dummies(full, columns=["Sex", "Embarked"])
full = full.drop(columns=["PassengerId", "SibSp"])

train_df = full[:ntrain]
test_df = full[ntrain:]

X_train = train_df.drop("Survived", axis=1)
Y_train = train_df["Survived"]
X_test = test_df.drop("Survived", axis=1)
Y_test = test_df["Survived"]

ada = AdaBoostClassifier(n_estimators=20, random_state=1)
ada.fit(X_train, Y_train)

acc_ada = round(accuracy_score(Y_test, ada.predict(X_test)) * 100, 2)
print("AdaBoost", acc_ada)
