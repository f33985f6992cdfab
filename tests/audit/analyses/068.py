import numpy as np
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC


def describe(bunch):
    for j, name in enumerate(bunch.feature_names):
        col = bunch.data[:, j]
        print(f"{name:20s} {col.min():.1f} to {col.max():.1f}")


def main():
    iris = load_iris()
    describe(iris)

    inner = KFold(2, shuffle=True, random_state=1)
    outer = KFold(3, shuffle=True, random_state=2)

    pipe = Pipeline([("mm", MinMaxScaler()), ("svc", SVC())])
    search = GridSearchCV(pipe, {"svc__C": [0.1, 1, 10]}, cv=inner)

    scores = cross_val_score(search, iris.data, iris.target, cv=outer)
    print("accuracy per fold", scores)
    print("mean", np.mean(scores))


if __name__ == "__main__":
    main()
