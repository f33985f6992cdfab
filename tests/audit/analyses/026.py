from sklearn.datasets import load_iris, load_diabetes
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.neighbors import NearestCentroid
from sklearn.linear_model import BayesianRidge
from sklearn.metrics import precision_score, explained_variance_score
import numpy as np

scaler = StandardScaler()

#########################
# Question 1
#########################
X, y = load_iris(return_X_y=True)
print('Q1', X.shape, np.bincount(y))
print(np.corrcoef(X.T).round(2))

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=3)
X_train = scaler.fit_transform(X_train)
X_test = scaler.transform(X_test)

model = NearestCentroid().fit(X_train, y_train)
y_pred = model.predict(X_test)
print('precision', precision_score(y_test, y_pred, average=None))
print('centroids', scaler.inverse_transform(model.centroids_).round(1))

#########################
# Question 2
#########################
X, y = load_diabetes(return_X_y=True, scaled=False)
print('Q2', X.shape, y.mean())

X_test, X_train = X[:110], X[110:]
y_test, y_train = y[:110], y[110:]
X_train = scaler.fit_transform(X_train)
X_test = scaler.transform(X_test)

model = BayesianRidge().fit(X_train, y_train)
y_pred, sd = model.predict(X_test, return_std=True)
print('explained', explained_variance_score(y_test, y_pred))
print('inside 2 sd', np.mean(abs(y_pred - y_test) < 2 * sd))
