import csv
from collections import Counter
from sklearn.feature_extraction import DictVectorizer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score, hamming_loss


def number(s):
    return float(s) if s else float('nan')


records, answers = [], []
with open('churn.csv') as fh:
    for row in csv.DictReader(fh):
        records.append({
            'plan': row['plan'],
            'city': row['city'].lower(),
            'years': int(row['tenure']) / 12,
            'bill': number(row['monthly']),
            'age': number(row['age']),
            'calls': int(row['calls']),
        })
        answers.append(int(row['churn'] == 'Yes'))

print(records[0])
print(Counter(answers))
print(Counter(r['plan'] for r in records))

dv = DictVectorizer(sparse=False)
M = dv.fit_transform(records)
print(dv.feature_names_)

M1, M2, a1, a2 = train_test_split(M, answers, test_size=0.3, random_state=71)

hgb = HistGradientBoostingClassifier(max_iter=20, max_depth=3)
hgb.fit(M1, a1)

soft = [p[1] for p in hgb.predict_proba(M2)]
print('auc', roc_auc_score(a2, soft))
print('error rate', hamming_loss(list(hgb.predict(M2)), a2))
