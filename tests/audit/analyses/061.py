import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import r2_score

bunch = load_diabetes(scaled=False)
X, y = bunch.data, bunch.target

for j, name in enumerate(bunch.feature_names):
    r = np.corrcoef(X[:, j], y)[0, 1]
    print(f'{name:4s} r={r:+.2f}')

X = np.column_stack([X, X[:, 2] * X[:, 3] / 100])

steps = [('z', StandardScaler()), ('ridge', Ridge())]
space = {'ridge__alpha': [0.1, 10, 100]}

outer = KFold(3, shuffle=True, random_state=2)
found = []
picked = []

for train_ix, test_ix in outer.split(X):
    search = GridSearchCV(Pipeline(steps), space, cv=3)
    search.fit(X[train_ix], y[train_ix])
    yhat = search.best_estimator_.predict(X[test_ix])
    found.append(r2_score(y[test_ix], yhat))
    picked.append(search.best_params_['ridge__alpha'])
    print('inner', search.best_score_, 'outer', found[-1])

print('alphas', picked)
print('R2 %.3f +- %.3f' % (np.mean(found), np.std(found)))

alpha = max(set(picked), key=picked.count)
deployed = Pipeline(steps).set_params(ridge__alpha=alpha)
deployed.fit(X, y)
names = list(bunch.feature_names) + ['bmi*bp']
for name, w in zip(names, deployed['ridge'].coef_):
    print(name, round(w, 1))
