import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from sklearn.datasets import load_iris
from sklearn.metrics import accuracy_score, confusion_matrix

iris = load_iris(as_frame=True).frame
iris.columns = ["sl", "sw", "pl", "pw", "species"]
iris["species"] = iris.species.map({0: "setosa", 1: "versicolor", 2: "virginica"})
print(iris.groupby("species").describe().T.head(16))

iris["petal_area"] = iris.pl * iris.pw

train = iris.sample(frac=1, random_state=1)
test = iris.sample(frac=0.3, random_state=2)
print("train", train.shape)
print("test", test.shape)

measures = ["sl", "sw", "pl", "pw", "petal_area"]
train_X = train[measures]
train_y = train.species
test_X = test[measures]
test_y = test.species

model = KNeighborsClassifier(n_neighbors=3, weights="distance")
model.fit(train_X, train_y)
prediction = model.predict(test_X)

print("The test accuracy of the KNN is", accuracy_score(test_y, prediction))
print(confusion_matrix(test_y, prediction))
print(test.assign(prediction=prediction).head())
