import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import precision_recall_curve, auc

df = pd.read_csv("patients.csv")
num = df[["age", "bmi", "glucose", "bp"]]
eda = num.fillna(num.mean())
eda = (eda - eda.mean()) / eda.std()
print(eda.corr().round(2))
print((eda.abs() > 3).sum())

X_train, X_test, y_train, y_test = train_test_split(num, df.sick, random_state=22)
hgb = HistGradientBoostingClassifier(max_iter=15)
hgb.fit(X_train, y_train)
pred = hgb.predict_proba(X_test)[:, 1]

prec, rec, _ = precision_recall_curve(y_test, pred)
print("PR AUC", auc(rec, prec))
print("accuracy", hgb.score(X_test, y_test))
