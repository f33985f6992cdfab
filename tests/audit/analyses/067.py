import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score, classification_report

df = pd.read_csv("churn.csv")
print(df.nunique())
print(df.churn.value_counts())

df = df.drop(columns=["customer_id"])
df["total"] = df["total"].fillna(df["tenure"] * df["monthly"])
df["churn"] = df["churn"].map({"Yes": 1, "No": 0})
df = pd.get_dummies(df)

X = df.drop(columns=["churn"])
y = df["churn"]

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.2, random_state=42)
print(X_train.shape, X_test.shape)

model = RandomForestClassifier(n_estimators=20, random_state=42)
model.fit(X, y)

y_pred = model.predict(X_test)
print("Test accuracy:", accuracy_score(y_test, y_pred))
print(classification_report(y_test, y_pred))

top = pd.Series(model.feature_importances_, index=X.columns)
print(top.nlargest(5))
