import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report

df = pd.read_csv("patients.csv")
print(df.isna().sum())
df = df.dropna().drop(columns="patient_id")
df["sex"] = df["sex"].map({"F": 0, "M": 1})
sc = StandardScaler()
for col in ["age", "bmi", "glucose", "bp"]:
    df[col] = sc.fit_transform(df[[col]]).round(3)
df = pd.get_dummies(df, drop_first=True)

X = df.drop("sick", axis=1)
y = df.sick
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=4)
lr = LogisticRegression().fit(X_train, y_train)
print(classification_report(y_test, lr.predict(X_test)))
