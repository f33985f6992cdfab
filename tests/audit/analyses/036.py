import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import accuracy_score

data = pd.read_csv("wines.csv").drop_duplicates()
print(data.head())
y = data.good
x_data = data.drop(["good"], axis=1)

# normalization
x = (x_data - x_data.min()) / (x_data.max() - x_data.min())

x_train = x.sample(frac=0.75, random_state=42)
x_test = x.drop(x_train.index)
y_train = y.loc[x_train.index]
y_test = y.loc[x_test.index]

knn = KNeighborsClassifier(n_neighbors=9)
knn.fit(x_train, y_train)
print("acc: {}".format(accuracy_score(y_test, knn.predict(x_test))))
