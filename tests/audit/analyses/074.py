import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score, confusion_matrix

diab = pd.read_csv("diabetes.csv")
print(diab.head(10))
print(diab.corr().round(2))

diab = diab[(diab.bmi > 0) & (diab.bp > 0)]
print("rows left", len(diab))

X = diab.iloc[:, 0:6].values
y = diab.iloc[:, 6].values

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=16)

scaler = StandardScaler()
X_train_std = scaler.fit_transform(X_train)
X_test_std = scaler.transform(X_test)

logit = LogisticRegression()
logit.fit(X_train_std, y_train)
print("Training:", logit.score(X_train_std, y_train))

y_hat = logit.predict(X_test)
print("Testing:", accuracy_score(y_test, y_hat))
cm = pd.DataFrame(confusion_matrix(y_test, y_hat))
print(cm)
