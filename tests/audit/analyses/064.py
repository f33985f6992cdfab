from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import accuracy_score

X, y = load_digits(return_X_y=True)
X, y = X[:900] / 16.0, y[:900]

X_rest, X_hold, y_rest, y_hold = train_test_split(X, y, test_size=0.2, random_state=1)
X_train, X_test, y_train, y_test = train_test_split(X_rest, y_rest, random_state=1)

zoo = {
    "bayes": GaussianNB(),
    "tree": DecisionTreeClassifier(random_state=0),
    "knn": KNeighborsClassifier(3),
    "ridge": RidgeClassifier(),
}

board = {}
for name, m in zoo.items():
    m.fit(X_train, y_train)
    board[name] = accuracy_score(y_test, m.predict(X_test))
    print(f"{name:8s}{board[name]:.3f}")

best = max(board, key=board.get)
final = zoo[best].fit(X_rest, y_rest)
print(best, final.score(X_hold, y_hold))
