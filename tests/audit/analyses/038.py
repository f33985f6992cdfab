import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import confusion_matrix

tel = pd.read_csv('churn.csv')
tel.columns = tel.columns.str.upper()
print(tel.CHURN.value_counts())
print(tel.groupby('CALLS').CHURN.apply(lambda s: (s == 'Yes').mean()))

tel = tel[tel.MONTHLY.notnull()]
X = tel[['TENURE', 'MONTHLY', 'CALLS']].astype(float)
y = np.where(tel.CHURN == 'Yes', 1, 0)

sm = SMOTE(k_neighbors=3, random_state=4)
skf = StratifiedKFold(n_splits=4, shuffle=True, random_state=4)

total = np.zeros((2, 2), dtype=int)
fold = 1
for train_index, test_index in skf.split(X, y):
    X_train = X.iloc[train_index]
    y_train = y[train_index]
    X_test = X.iloc[test_index]
    y_test = y[test_index]

    X_train, y_train = sm.fit_resample(X_train, y_train)

    model = DecisionTreeClassifier(max_depth=4, random_state=4)
    model.fit(X_train, y_train)
    total += confusion_matrix(y_test, model.predict(X_test))
    print('fold', fold, 'rows', len(X_train), 'acc', model.score(X_test, y_test))
    fold += 1

(tn, fp), (fn, tp) = total
sens = tp / (tp + fn)
spec = tn / (tn + fp)
print('sensitivity', sens)
print('specificity', spec)
print('g-mean', np.sqrt(sens * spec))
