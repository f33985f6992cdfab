import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import f1_score


def read(name):
    t = pd.read_csv(f'loan_{name}.csv')
    t = t.dropna().drop(columns='ref')
    t['married'] = t.married == 'Y'
    t['job'] = t.job.map({'salaried': 0, 'self': 1, 'none': 2})
    return t.drop(columns='default').astype(float), t['default']


X, y = read('train')
X_new, y_new = read('test')
print(X.describe())
print('default rate', y.mean())

ros = RandomOverSampler(random_state=0)
X_bal, y_bal = ros.fit_resample(X, y)
print(len(X), '->', len(X_bal))

params = {
    'max_depth': [2, 5, None],
}
gs = GridSearchCV(DecisionTreeClassifier(random_state=0), params,
                  cv=4, scoring='f1')
gs.fit(X_bal, y_bal)

print('best', gs.best_params_)
print('cross-validated f1', gs.best_score_)
print('test f1', f1_score(y_new, gs.predict(X_new)))
print('leaves', gs.best_estimator_.get_n_leaves())

tree = gs.best_estimator_.tree_
print('first question:', X.columns[tree.feature[0]], '<=', tree.threshold[0])

refused = X_new[gs.predict(X_new) == 1]
print(refused.median())
