import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split, cross_val_score, KFold
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.metrics import confusion_matrix

SEED = 2020

cancer = load_breast_cancer(as_frame=True).frame
print(cancer.shape)
print(cancer.target.value_counts(normalize=True))

errors = [c for c in cancer if 'error' in c]
cancer = cancer.drop(columns=errors)
cancer['malignant'] = 1 - cancer.pop('target')
print(cancer.groupby('malignant')['mean radius'].describe())

y = cancer.pop('malignant')
X_train, X_test, y_train, y_test = train_test_split(
    cancer, y, test_size=.2, random_state=SEED)

sc = StandardScaler()
X_train = sc.fit_transform(X_train)
X_test = sc.transform(X_test)

svc = SVC(kernel='linear', C=0.3)
kf = KFold(n_splits=5, shuffle=True, random_state=SEED)
accuracies = cross_val_score(estimator=svc, X=X_train, y=y_train, cv=kf)
print('CV accuracy: {:.2f} %'.format(accuracies.mean() * 100))
print('CV sd: {:.2f} %'.format(accuracies.std() * 100))

svc.fit(X_train, y_train)
cm = confusion_matrix(y_test, svc.predict(X_test))
print(pd.DataFrame(cm, ['benign', 'malignant'], ['said b', 'said m']))
print('test accuracy', np.trace(cm) / cm.sum())

weights = pd.Series(svc.coef_[0], cancer.columns)
print(weights.abs().nlargest(5))
