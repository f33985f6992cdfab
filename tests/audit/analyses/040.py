import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import precision_recall_curve, auc, confusion_matrix

X = pd.read_csv("diabetes.csv")
X = X.query("bmi > 0").drop(columns=["insulin", "bp"])
y = X.pop("outcome")
print(y.value_counts())

X, X_test, y, y_test = train_test_split(X, y, stratify=y, random_state=27)

ss = StandardScaler()
X = ss.fit_transform(X)
X_test = ss.transform(X_test)

sm = SMOTE(random_state=27)
X, y = sm.fit_resample(X, y)
print(y.value_counts())

clf = LogisticRegression().fit(X, y)

y_pred = clf.predict(X_test)
print(confusion_matrix(y_test, y_pred))

y_pred = clf.predict_proba(X_test)[:, 1]
prec, rec, _ = precision_recall_curve(y_test, y_pred)
print("PR AUC", auc(rec, prec))
