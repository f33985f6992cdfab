from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import classification_report

iris = load_iris(as_frame=True)
df = iris.frame
print(df.describe())
X = df.drop(columns="target")
y = df.target

params = {"n_neighbors": [3, 7], "weights": ["distance"]}
gs = GridSearchCV(KNeighborsClassifier(), params, cv=3)
gs.fit(X, y)
print(gs.best_params_)
tuned = gs.best_estimator_

_, X_test, _, y_test = train_test_split(X, y, test_size=0.3, random_state=35)
print("Results on the test set")
print(classification_report(y_test, tuned.predict(X_test)))
