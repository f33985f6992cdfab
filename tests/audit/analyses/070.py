import pandas as pd
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import accuracy_score, recall_score

train_df = pd.read_csv('loan_train.csv')
test_df = pd.read_csv('loan_test.csv')
combine = [train_df, test_df]

print(train_df.columns.values)
print('_' * 40)
print(train_df[['married', 'default']].groupby('married').mean())
print(train_df[['job', 'default']].groupby('job').mean())

for dataset in combine:
    dataset['amount'] = dataset['amount'].fillna(dataset['amount'].mean())
    dataset['score'] = dataset['score'].fillna(dataset['score'].mean())

for dataset in combine:
    dataset['married'] = dataset['married'].map({'Y': 1, 'N': 0})
    dataset['IsSelf'] = 0
    dataset.loc[dataset.job == 'self', 'IsSelf'] = 1

print(train_df.isnull().sum())

X_train = train_df.drop(['ref', 'job', 'default'], axis=1)
Y_train = train_df['default']
X_test = test_df.drop(['ref', 'job', 'default'], axis=1)
Y_test = test_df['default']

ada = AdaBoostClassifier(n_estimators=20, random_state=0)
ada.fit(X_train, Y_train)
Y_pred = ada.predict(X_test)

print(round(accuracy_score(Y_test, Y_pred) * 100, 2))
print(round(recall_score(Y_test, Y_pred) * 100, 2))

submission = pd.DataFrame({
    'ref': test_df['ref'],
    'default': Y_pred,
})
print(submission['default'].value_counts())
