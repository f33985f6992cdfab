import numpy as np
import pandas as pd
from sklearn.preprocessing import RobustScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

train = pd.read_csv('loan_train.csv')
test = pd.read_csv('loan_test.csv')
ntrain = len(train)
print(train.shape, test.shape)

full = pd.concat([train, test], ignore_index=True)
print(full.isna().mean())
print(full.job.value_counts())
full['income'] = np.log(full['income'])
full['married'] = full['married'].eq('Y').astype(int)
full = pd.get_dummies(full, columns=['job'], dtype=int)

med = full.iloc[:ntrain].median()
full = full.fillna(med)

y = full.pop('default')
ids = full.pop('ref')

sc = RobustScaler().fit(full[:ntrain])
full = sc.transform(full)

model = LogisticRegression(C=0.5)
model.fit(full[:ntrain], y[:ntrain])
prob = model.predict_proba(full[ntrain:])[:, 1]
print('AUC', roc_auc_score(y[ntrain:], prob))

sub = pd.DataFrame({
    'ref': ids[ntrain:],
    'default': prob,
})
print(sub.head(10))

sub['band'] = pd.cut(sub['default'], [0, .1, .3, 1], labels=list('ABC'))
print(sub.band.value_counts())
assert len(sub) == len(test)
