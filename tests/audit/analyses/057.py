import pandas as pd
from sklearn.ensemble import BaggingClassifier
from sklearn.metrics import accuracy_score, classification_report

train = pd.read_csv('loan_train.csv')
test = pd.read_csv('loan_test.csv')

print('Train rows', train.shape[0])
print('Test rows', test.shape[0])
print(train['job'].value_counts(dropna=False))


def features(t):
    t = t.dropna(subset=['score', 'amount'])
    f = pd.DataFrame(index=t.index)
    f['income_k'] = t.income / 1000
    f['amount'] = t.amount
    f['score'] = t.score
    f['works'] = t.job.isin(['salaried', 'self']).astype(int)
    return f, t['default']


def show_results(model, X, y, title):
    model.fit(X, y)
    yp = model.predict(X)
    print('=' * 10, title, '=' * 10)
    print('Accuracy:', accuracy_score(y, yp))
    print(classification_report(y, yp))


X_train, y_train = features(train)
X_test, y_test = features(test)
print(X_train.describe())

bag = BaggingClassifier(n_estimators=8, random_state=3)

show_results(bag, X_train, y_train, 'TRAIN')
show_results(bag, X_test, y_test, 'TEST')

print('trees', len(bag.estimators_))
