import pandas as pd
from sklearn.datasets import load_iris
from sklearn.preprocessing import LabelEncoder, StandardScaler
from sklearn.model_selection import train_test_split, GridSearchCV
from sklearn.svm import SVC
from sklearn import metrics

iris = load_iris()
df = pd.DataFrame(iris.data, columns=["sl", "sw", "pl", "pw"])
df["species"] = iris.target_names[iris.target]
print(df.groupby("species").size())
print(df.drop(columns="species").corr())

X = df[["sl", "sw", "pl", "pw"]]
y = LabelEncoder().fit_transform(df.species)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=7)

sc = StandardScaler()
sc.fit(X)
X_train_std = sc.transform(X_train)
X_test_std = sc.transform(X_test)

grid = GridSearchCV(SVC(), {"C": [0.5, 2], "gamma": [0.1, 1]}, cv=3)
grid.fit(X_train_std, y_train)
print(grid.best_params_)
print(metrics.classification_report(y_test, grid.predict(X_test_std)))
