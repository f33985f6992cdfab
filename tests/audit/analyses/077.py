import numpy as np
import pandas as pd
from sklearn.impute import KNNImputer
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import RobustScaler
from sklearn.svm import SVC
from sklearn.metrics import balanced_accuracy_score

diab = pd.read_csv('clinic.csv').drop_duplicates(ignore_index=True)
print(diab.quantile([0, .01, .5, .99, 1]).T)

for c in ('insulin', 'bmi'):
    diab[c] = diab[c].mask(diab[c] == 0)
print(diab.isna().sum())

outcome = diab.pop('sick')

filled = KNNImputer(n_neighbors=4).fit_transform(diab)
filled = pd.DataFrame(filled, columns=diab.columns)
diab['insulin'] = filled['insulin'].round()
diab['bmi'] = filled['bmi'].round(1)

diab['homa'] = diab.glucose * diab.insulin / 405
diab['homa'] = np.sqrt(diab.homa)
print(diab.groupby(outcome).homa.mean())

X_train, X_test, y_train, y_test = train_test_split(
    diab, outcome, stratify=outcome, random_state=46)

search = GridSearchCV(
    Pipeline([('rs', RobustScaler()), ('svc', SVC(class_weight='balanced'))]),
    param_grid={'svc__C': [0.3, 1, 3]},
    scoring='balanced_accuracy',
    cv=3,
)
search.fit(X_train, y_train)

print(search.best_params_)
print('test', balanced_accuracy_score(y_test, search.predict(X_test)))
