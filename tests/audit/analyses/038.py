import numpy as np
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

flowers = load_iris(as_frame=True)
print(flowers.frame.groupby("target").mean())
X, y = flowers.data.values, flowers.target.values

inner = KFold(2, shuffle=True, random_state=1)
outer = KFold(3, shuffle=True, random_state=2)
search = GridSearchCV(make_pipeline(MinMaxScaler(), SVC()),
                      {"svc__C": [0.1, 1, 10]}, cv=inner)
nested = cross_val_score(search, X, y, cv=outer)
print("estimate", np.round(nested.mean(), 3))

search.fit(X, y)
print("parameters to ship", search.best_params_)
