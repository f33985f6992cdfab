import pandas as pd
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score

w = load_wine(as_frame=True)
print(w.frame.shape)
print(w.frame.describe().T)
print(w.target.value_counts())

print(w.frame.groupby("target").alcohol.mean())
X_train, X_test, y_train, y_test = train_test_split(w.data.values, w.target, random_state=1)

scaler = MinMaxScaler()
X_train_s = scaler.fit_transform(X_train)
X_test_s = scaler.transform(X_test)

model = LogisticRegression()
model.fit(X_train_s, y_train)
y_pred = model.predict(X_test)
print(accuracy_score(y_test, y_pred))

summary = pd.crosstab(y_test.values, y_pred)
summary.index.name = "actual"
summary.columns.name = "predicted"
print(summary)
