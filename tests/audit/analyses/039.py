import pandas as pd
from imblearn.over_sampling import ADASYN
from sklearn.preprocessing import RobustScaler
from sklearn.neighbors import KNeighborsClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import classification_report

credit = pd.read_csv("fraud.csv")
print("No fraud", round((credit.fraud == 0).mean() * 100, 2), "%")
print("Fraud", round((credit.fraud == 1).mean() * 100, 2), "%")

rob = RobustScaler()
credit["scaled_amount"] = rob.fit_transform(credit["amount"].values.reshape(-1, 1))
credit.drop("amount", axis=1, inplace=True)
print(credit.head())

X = credit.drop("fraud", axis=1)
y = credit["fraud"]

ada = ADASYN(random_state=42)
X_res, y_res = ada.fit_resample(X, y)
print(y_res.value_counts())

X_train, X_test, y_train, y_test = train_test_split(
    X_res.values, y_res.values, test_size=0.2, random_state=42)

knears = KNeighborsClassifier()
knears.fit(X_train, y_train)

print(classification_report(y_test, knears.predict(X_test)))
