import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score

def prepare(path):
    d = pd.read_csv(path)
    d["age"] = d["age"].fillna(d["age"].mean())
    d["sex"] = (d["sex"] == "female").astype(int)
    return d[["pclass", "sex", "age", "fare"]], d["survived"]

X_train, y_train = prepare("train.csv")
X_test, y_test = prepare("test.csv")

model = LogisticRegression(max_iter=500)
model.fit(X_train, y_train)
print(model.coef_)
print(accuracy_score(y_test, model.predict(X_test)))

print("rows:", len(X_train), len(X_test))
print(X_train.describe())
print(X_train.corrwith(y_train))

rose = pd.DataFrame([[1, 1, 17, 90.0]], columns=X_train.columns)
jack = pd.DataFrame([[3, 0, 20, 7.0]], columns=X_train.columns)
print("Rose", model.predict_proba(rose)[0, 1])
print("Jack", model.predict_proba(jack)[0, 1])
print("iterations", model.n_iter_)
