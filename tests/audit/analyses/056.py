import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import QuantileTransformer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import f1_score, confusion_matrix

CONFIG = {
    'file': 'churn.csv',
    'target': 'churn',
    'inputs': ['tenure', 'monthly', 'calls', 'age'],
    'test_size': 0.25,
    'k': 7,
}

table = pd.read_csv(CONFIG['file'])
print(table[CONFIG['inputs']].skew())
print(table.groupby('plan').monthly.mean())

complete = table[CONFIG['inputs']].notna().all(axis=1)
print('keeping', complete.sum(), 'of', len(table))
table = table[complete]

X = table[CONFIG['inputs']]
y = table[CONFIG['target']]

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=CONFIG['test_size'], stratify=y, random_state=28)

qt = QuantileTransformer(n_quantiles=50)
qt.fit(X)
X_train_q = qt.transform(X_train)
X_test_q = qt.transform(X_test)

knn = KNeighborsClassifier(CONFIG['k'])
knn.fit(X_train_q, y_train)
answer = knn.predict(X_test_q)

print(confusion_matrix(y_test, answer, labels=['Yes', 'No']))
print('F1', f1_score(y_test, answer, pos_label='Yes'))
print(pd.Series(answer).value_counts())
