import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import LabelEncoder
from sklearn.metrics import roc_curve, auc, accuracy_score

loan = pd.read_csv("loans.csv")
print(loan.isnull().mean())
loan = loan.dropna().drop("loan_id", axis=1)

le = LabelEncoder()
for col in ["married", "area", "approved"]:
    loan[col] = le.fit_transform(loan[col])

loan["emi"] = loan.amount / loan.term
print(loan.corr()["approved"])

features = loan.drop("approved", axis=1)
target = loan["approved"]
f_tr, f_te, t_tr, t_te = train_test_split(features, target, random_state=8)

gb = GradientBoostingClassifier(n_estimators=30, random_state=0)
gb.fit(f_tr, t_tr)
scores = gb.predict(f_te)
print("acc", accuracy_score(t_te, scores))

fpr, tpr, thr = roc_curve(t_te, scores)
print("area = %0.3f" % auc(fpr, tpr))
for point in zip(fpr, tpr):
    print(point)
