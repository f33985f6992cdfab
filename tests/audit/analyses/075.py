import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import precision_score, recall_score

df = pd.read_csv("patients.csv").dropna()
healthy = df[df.sick == 0]
ill = df[df.sick == 1]
print(len(healthy), len(ill))
ill = ill.sample(len(healthy), replace=True, random_state=0)
df = pd.concat([healthy, ill]).reset_index(drop=True)
df["smoker"] = df.smoker == "yes"

X = df[["age", "bmi", "glucose", "smoker"]]
X_train, X_test, y_train, y_test = train_test_split(X, df.sick, random_state=0)
forest = RandomForestClassifier(n_estimators=15, random_state=0)
forest.fit(X_train, y_train)
y_hat = forest.predict(X_test)
print(precision_score(y_test, y_hat))
print(recall_score(y_test, y_hat))
