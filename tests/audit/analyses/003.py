from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.metrics import average_precision_score

X, y = load_breast_cancer(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=12)
pipe = Pipeline([
    ("scale", StandardScaler()),
    ("pick", SelectKBest()),
    ("svc", SVC()),
])
grid = GridSearchCV(pipe, {"pick__k": [5, 10, 20]}, cv=3)
grid.fit(X_train, y_train)
print(grid.best_params_, grid.best_score_)
print(grid.score(X_test, y_test))
print(average_precision_score(y_test, grid.decision_function(X_test)))
