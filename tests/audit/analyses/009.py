import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.metrics import r2_score

rides = pd.read_csv("bikes.csv")
rides["date"] = pd.to_datetime(rides["date"])
print(rides.groupby(rides.date.dt.month).rides.mean())
rides["windy"] = (rides.wind > 20).astype(int)

X = rides[["temp", "hum", "wind", "windy"]].values
y = rides[["rides"]].values
X_train, X_test, y_train, y_test = train_test_split(X, y, shuffle=False)

sc_X = StandardScaler()
sc_y = StandardScaler()
X_train = sc_X.fit_transform(X_train)
X_test = sc_X.transform(X_test)
y_train = sc_y.fit_transform(y_train).ravel()

regressor = SVR()
regressor.fit(X_train, y_train)
y_pred = sc_y.inverse_transform(regressor.predict(X_test).reshape(-1, 1))
print(np.hstack([y_pred, y_test])[:5])
print(r2_score(y_test, y_pred))
