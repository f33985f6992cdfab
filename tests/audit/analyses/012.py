import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, f1_score


def wrangle(path):
    frame = pd.read_csv(path, index_col="PassengerId")
    frame["Age"] = frame["Age"].fillna(frame["Age"].mean())
    frame["Female"] = (frame.pop("Sex") == "female").astype(int)
    frame["Cherbourg"] = (frame.pop("Embarked") == "C").astype(int)
    target = frame.pop("Survived")
    return frame, target


X_train, y_train = wrangle("train.csv")
X_test, y_test = wrangle("test.csv")

print(X_train.head())
print("survival rate", y_train.mean())
assert list(X_train) == list(X_test)

params = dict(n_estimators=25, max_depth=5, random_state=1)
model = RandomForestClassifier(**params)
model.fit(X_train, y_train)

preds = model.predict(X_test)
print("accuracy", accuracy_score(y_test, preds))
print("f1", f1_score(y_test, preds))

output = pd.DataFrame({"PassengerId": X_test.index, "Survived": preds})
print(output.head())
