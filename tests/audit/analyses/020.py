import pandas as pd
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import accuracy_score

train_df = pd.read_csv("loans_train.csv")
test_df = pd.read_csv("loans_test.csv")
print(train_df.isnull().sum(), test_df.isnull().sum())

train_df["income"] = train_df["income"].fillna(train_df["income"].mean())
test_df["income"] = test_df["income"].fillna(test_df["income"].mean())

X_train = train_df.drop(["loan_id", "home", "default"], axis=1)
Y_train = train_df["default"]
X_test = test_df.drop(["loan_id", "home", "default"], axis=1)
Y_test = test_df["default"]

ada = AdaBoostClassifier(n_estimators=15, random_state=0)
ada.fit(X_train, Y_train)
Y_pred = ada.predict(X_test)
print(round(accuracy_score(Y_test, Y_pred) * 100, 2))
