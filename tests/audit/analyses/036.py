import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import accuracy_score, roc_auc_score

tr = pd.read_csv('loan_train.csv').dropna()
te = pd.read_csv('loan_test.csv').dropna()
print(tr.groupby('job')['default'].mean())

for d in [tr, te]:
    d['burden'] = d.amount / d.income
    d['jobless'] = (d.job == 'none') * 1

use = ['income', 'amount', 'score', 'burden', 'jobless']

zoo = [
    ('LDA', LinearDiscriminantAnalysis()),
    ('ET', ExtraTreesClassifier(15, random_state=0)),
    ('NB', GaussianNB()),
    ('CART', DecisionTreeClassifier(max_depth=3, random_state=0)),
]

rows = []
for name, est in zoo:
    p = est.fit(tr[use], tr['default']).predict(te[use])
    rows.append({
        'model': name,
        'acc': accuracy_score(te['default'], p),
        'auc': roc_auc_score(te['default'], p),
    })

board = pd.DataFrame(rows).sort_values('auc', ascending=False)
print(board)
print('Best model is', board.iloc[0].model, board.iloc[0].auc)

winner = dict(zoo)[board.iloc[0].model]
te['decision'] = winner.predict(te[use])
te['decision'] = te.decision.map({0: 'approve', 1: 'refuse'})
print(te.groupby('decision').amount.sum())
