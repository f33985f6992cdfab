import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, confusion_matrix

df = pd.read_csv("churn.csv")
print(pd.crosstab(df.plan, df.churn))
df = df.dropna()
X = pd.get_dummies(df[["plan", "region", "tenure", "monthly", "calls"]])
y = df["churn"]

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=16)
print(X_train.shape, X_test.shape)

model = RandomForestClassifier(n_estimators=20, random_state=1)
model.fit(X, y)
y_pred = model.predict(X_test)

print("Test accuracy:", accuracy_score(y_test, y_pred))
print(confusion_matrix(y_test, y_pred))
