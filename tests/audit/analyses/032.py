import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

train = pd.read_csv("loans_train.csv")
test = pd.read_csv("loans_test.csv")
n = len(train)
full = pd.concat([train, test], ignore_index=True)
full["no_income"] = full.income.isna()
full["income"] = full.income.fillna(-1)
full = pd.get_dummies(full.drop(columns="loan_id"))
y = full.pop("default")

train = full.iloc[:n]
test = full.iloc[n:]
rf = RandomForestClassifier(25, min_samples_leaf=3, random_state=0)
rf.fit(train, y[:n])
y_pred = rf.predict_proba(test)[:, 1]

print("AUC", roc_auc_score(y[n:], y_pred))
