import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.model_selection import train_test_split
from sklearn.metrics import r2_score, median_absolute_error

hire = pd.read_csv("bikes.csv")
print(hire.describe())
X = hire[["temp", "hum"]].values
y = hire[["rentals"]].values
X_train, X_test, y_train, y_test = train_test_split(X, y, shuffle=False)

sc_X, sc_y = StandardScaler(), StandardScaler()
X_train = sc_X.fit_transform(X_train)
y_train = sc_y.fit_transform(y_train).ravel()
svr = SVR().fit(X_train, y_train)

y_pred = sc_y.inverse_transform(svr.predict(sc_X.transform(X_test)).reshape(-1, 1))
print(r2_score(y_pred=y_pred, y_true=y_test))
print(median_absolute_error(y_pred, y_test))
