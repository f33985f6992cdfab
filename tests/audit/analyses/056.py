from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

scaler = StandardScaler()

# Question 1
X, y = datasets.load_iris(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=44)
model = SVC().fit(scaler.fit_transform(X_train), y_train)
print(model.score(scaler.transform(X_test), y_test))

# Question 2
X, y = datasets.load_diabetes(return_X_y=True, scaled=False)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=44)
scaler.fit(X_train)
X = scaler.transform(X_train)
model = SVR(C=50).fit(X, y_train)
print(model.score(scaler.transform(X_test), y_test))
