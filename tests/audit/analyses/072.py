from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

X, y = load_wine(return_X_y=True, as_frame=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=7)
models = {
    "bayes": GaussianNB(),
    "tree": DecisionTreeClassifier(random_state=0),
    "knn": KNeighborsClassifier(),
    "svm": SVC(),
}
results = {}
for name, m in models.items():
    results[name] = m.fit(X_train, y_train).score(X_test, y_test)
best = max(results, key=results.get)
print("Best model:", best, results[best])
