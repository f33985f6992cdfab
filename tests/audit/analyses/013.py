import pandas as pd
from sklearn.ensemble import RandomForestClassifier


train = pd.read_csv("train.csv")
print(train.shape)
print(train.isnull().sum())
print(train.port.value_counts())
train["fare"] = train.fare.astype(float)

test = pd.read_csv("test.csv")
print(train.groupby("sex").survived.mean())
features = ["pclass", "sex", "fare", "port"]
X = pd.get_dummies(train[features])
X_test = pd.get_dummies(test[features])

forest = RandomForestClassifier(n_estimators=20)
forest.fit(X, train.survived)
submission = pd.DataFrame({"pid": test.pid, "survived": forest.predict(X_test)})
print(submission.head())
print("Accuracy:", round(forest.score(X, train.survived) * 100, 2))

print("predicted survivors", submission.survived.sum())
fi = sorted(zip(forest.feature_importances_, X.columns))
print(fi[-3:])
