import numpy as np
from sklearn.datasets import load_wine
from sklearn.model_selection import StratifiedKFold, GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

wine = load_wine(as_frame=True)
X = wine.data.copy()
y = wine.target
print(X.agg(["min", "max"]).T)
X["proline"] = np.log(X["proline"])
X["phenol_ratio"] = X.flavanoids / X.total_phenols

inner = StratifiedKFold(2, shuffle=True, random_state=1)
outer = StratifiedKFold(3, shuffle=True, random_state=2)
search = GridSearchCV(
    estimator=make_pipeline(StandardScaler(), SVC()),
    param_grid={"svc__C": [0.1, 1, 10]},
    cv=inner,
)

nested = cross_val_score(estimator=search, X=X.values, y=y.values, cv=outer)
print("folds:", nested)
print("estimate: %.3f +/- %.3f" % (nested.mean(), nested.std()))
