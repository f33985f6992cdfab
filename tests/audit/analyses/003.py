import pandas as pd
from sklearn.datasets import load_wine
from sklearn.preprocessing import StandardScaler
from sklearn.neighbors import KNeighborsClassifier
from sklearn.model_selection import GridSearchCV

wine = load_wine()
df = pd.DataFrame(wine.data, columns=wine.feature_names)
df["class"] = wine.target
print(df.groupby("class").mean().T)

df = df.rename(columns={"od280/od315_of_diluted_wines": "od"})
df = df.drop(columns=["ash"])

y = df["class"]
X = df.drop(columns="class")

X = pd.DataFrame(StandardScaler().fit_transform(X), columns=X.columns)
X = X.round(3)

param_grid = {
    "n_neighbors": [3, 9],
}
grid = GridSearchCV(KNeighborsClassifier(), param_grid, cv=5)
grid.fit(X, y)

res = pd.DataFrame(grid.cv_results_)
print(res[["params", "mean_test_score", "std_test_score"]])
print("best:", grid.best_params_)
print("accuracy:", grid.best_score_)
