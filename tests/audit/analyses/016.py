import numpy as np
from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.metrics import classification_report

bc = datasets.load_breast_cancer()
print(bc.data.shape, np.bincount(bc.target))

X_train, X_test, y_train, y_test = train_test_split(
    bc.data, bc.target, test_size=0.3, random_state=101)

mm = MinMaxScaler().fit(X_train)
X_train = mm.transform(X_train)
X_test = mm.transform(X_test)

# elbow method
acc = []
for k in range(1, 16):
    knn = KNeighborsClassifier(n_neighbors=k)
    knn.fit(X_train, y_train)
    acc.append(knn.score(X_test, y_test))
print(np.round(acc, 3))

k = int(np.argmax(acc)) + 1
print("WITH K =", k)
knn = KNeighborsClassifier(n_neighbors=k)
knn.fit(X_train, y_train)
print(classification_report(y_test, knn.predict(X_test)))
