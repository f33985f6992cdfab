import pandas as pd
from imblearn.pipeline import Pipeline
from imblearn.over_sampling import SMOTE
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.metrics import classification_report, average_precision_score

pima = pd.read_csv('clinic.csv')
print((pima == 0).sum())
print(pima.sick.mean())
pima = pima.query('bmi > 0').drop_duplicates()

X = pima.drop(columns=['sick', 'insulin'])
y = pima.sick
X_tr, X_te, y_tr, y_te = train_test_split(X, y, stratify=y, random_state=5)

pipe = Pipeline([
    ('sc', StandardScaler()),
    ('sm', SMOTE(random_state=5)),
    ('lr', LogisticRegression()),
])
grid = GridSearchCV(
    pipe,
    {'lr__C': [0.01, 0.3, 10]},
    scoring='f1',
    cv=3,
)
grid.fit(X_tr, y_tr)

table = pd.DataFrame(grid.cv_results_)
print(table[['param_lr__C', 'mean_test_score']])
print(grid.best_params_)

print(classification_report(y_te, grid.predict(X_te)))
print('AP', average_precision_score(y_te, grid.decision_function(X_te)))

lr = grid.best_estimator_.named_steps['lr']
effects = pd.DataFrame({'feature': X.columns, 'beta': lr.coef_[0]})
effects['size'] = effects.beta.abs()
print(effects.sort_values('size', ascending=False))
