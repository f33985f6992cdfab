import pandas as pd
from sklearn.utils import resample
from sklearn.model_selection import train_test_split
from sklearn.ensemble import AdaBoostClassifier
from sklearn import metrics

df = pd.read_csv("clinic.csv")
print(df.outcome.value_counts())
df = df[df.glucose != 0]

healthy = df[df.outcome == 0]
sick = df[df.outcome == 1]
sick_up = resample(sick, replace=True, n_samples=len(healthy), random_state=123)
balanced = pd.concat([healthy, sick_up])
print(balanced.outcome.value_counts())

y = balanced.outcome.values
X = balanced.drop("outcome", axis=1).values
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=123)

ada = AdaBoostClassifier(n_estimators=15)
ada.fit(X_train, y_train)
pred_y = ada.predict(X_test)

print(metrics.confusion_matrix(y_test, pred_y))
print("ROC AUC:", metrics.roc_auc_score(y_test, pred_y))
