import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

X, y = load_breast_cancer(return_X_y=True)
print("shape", X.shape)
print("classes", np.bincount(y))

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=5)
s = StandardScaler().fit(X_train)
models = {
    "lr": LogisticRegression(),
    "nb": GaussianNB(),
    "knn": KNeighborsClassifier(),
    "svm": SVC(),
}
res = {}
for name, m in models.items():
    m.fit(s.transform(X_train), y_train)
    res[name] = m.score(s.transform(X_test), y_test)
print(max(res, key=res.get), max(res.values()))

ranking = pd.Series(res).sort_values(ascending=False)
print(ranking.to_string())
