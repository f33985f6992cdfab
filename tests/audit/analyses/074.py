import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score, roc_auc_score

tel = pd.read_csv("churn.csv")
tel = tel.dropna(subset=["monthly"])
y = tel.churn.eq("Yes").astype(int)
X = tel[["tenure", "monthly", "calls"]]
X, X_test, y, y_test = train_test_split(X, y, stratify=y, random_state=3)

mm = MinMaxScaler()
X = mm.fit_transform(X)
X_test = mm.transform(X_test)
X, y = SMOTE(random_state=3).fit_resample(X, y)
m = LogisticRegression().fit(X, y)
print(recall_score(y_pred=m.predict(X_test), y_true=y_test))
print(roc_auc_score(y_test, m.predict_proba(X_test)[:, 1]))
