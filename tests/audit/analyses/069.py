import numpy as np
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import accuracy_score

iris = load_iris()
X = StandardScaler().fit(iris.data).transform(iris.data.astype(float))
X_train, X_test, y_train, y_test = train_test_split(X, iris.target, test_size=0.4, random_state=4)

Ks = 9
mean_acc = np.zeros(Ks - 1)
for n in range(1, Ks):
    neigh = KNeighborsClassifier(n_neighbors=n).fit(X_train, y_train)
    yhat = neigh.predict(X_test)
    mean_acc[n - 1] = accuracy_score(y_test, yhat)

print(mean_acc)
print("best accuracy", mean_acc.max(), "with k =", mean_acc.argmax() + 1)
