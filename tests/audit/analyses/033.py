from sklearn.datasets import load_iris, load_diabetes
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression, BayesianRidge
from sklearn.metrics import confusion_matrix, mean_squared_error

# Exercise 1
X, y = load_iris(return_X_y=True)
print(X[:3])
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.4, random_state=0)

scaler = StandardScaler()
X_train = scaler.fit_transform(X_train)
X_test = scaler.transform(X_test)

model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
print(confusion_matrix(y_test, model.predict(X_test)))

# Exercise 2
X, y = load_diabetes(return_X_y=True, scaled=False)
print(X[:3])
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.4, random_state=0)

X_train = scaler.fit_transform(X_train)
X_test = scaler.transform(X_test)

model = BayesianRidge().fit(X_train, y_train)
print(model.score(X_test, y_test))
print(mean_squared_error(model.predict(X_test), y_test))
