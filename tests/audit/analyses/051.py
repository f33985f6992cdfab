import pandas as pd
from sklearn.preprocessing import MinMaxScaler, LabelEncoder
from sklearn.svm import SVC
from sklearn.model_selection import train_test_split
from sklearn.metrics import balanced_accuracy_score, recall_score

cust = pd.read_csv("churn.csv")
print(cust.dtypes)
cust = cust.drop(columns=["customer_id", "total"])

for c in ("contract", "internet", "churn"):
    cust[c] = LabelEncoder().fit_transform(cust[c])

train, test = train_test_split(cust, test_size=0.3, stratify=cust.churn, random_state=14)
train, test = train.copy(), test.copy()

scaler = MinMaxScaler()
for c in ("tenure", "monthly", "calls"):
    train[c] = scaler.fit_transform(train[[c]])
    test[c] = scaler.transform(test[[c]])
print(test.describe().loc[["min", "max"]])

use = [c for c in cust if c != "churn"]
svc = SVC(class_weight="balanced")
svc.fit(train[use], train.churn)

test["guess"] = svc.predict(test[use])
print(balanced_accuracy_score(test.churn, test.guess))
print(recall_score(y_pred=test.guess, y_true=test.churn))
print(pd.crosstab(test.churn, test.guess))
