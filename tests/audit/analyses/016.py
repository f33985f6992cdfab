import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import accuracy_score, confusion_matrix

NUM = ['income', 'amount', 'score']


def load(path):
    d = pd.read_csv(path, index_col='ref')
    print(path, d.shape, 'missing', d.isna().sum().sum())
    d = d.dropna()
    d['job'] = d.job.map({'none': 0, 'self': 1, 'salaried': 2})
    d['married'] = d.married.map({'N': 0, 'Y': 1})
    return d


def prepare(d):
    d = d.copy()
    d[NUM] = StandardScaler().fit_transform(d[NUM])
    return d.drop(columns='default'), d['default']


tr = load('loan_train.csv')
te = load('loan_test.csv')
print(tr.groupby('default')[NUM].median())

Xtr, ytr = prepare(tr)
Xte, yte = prepare(te)

knn = KNeighborsClassifier(n_neighbors=9)
knn.fit(Xtr, ytr)
guess = knn.predict(Xte)

print('accuracy', accuracy_score(yte, guess))
tn, fp, fn, tp = confusion_matrix(yte, guess).ravel()
print('missed defaults', fn)
print('good customers refused', fp)

cost = 500 * fn + 80 * fp
print('cost of errors', cost)
print('per application', round(cost / len(te), 1))
