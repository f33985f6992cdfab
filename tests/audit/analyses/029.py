import pandas as pd
from imblearn.over_sampling import ADASYN
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn import metrics

credit = pd.read_csv('loan_train.csv')
print('No default', round((credit['default'] == 0).mean() * 100, 2), '% of the dataset')
print(credit[credit['default'] == 1].amount.describe())
print(credit[credit['default'] == 0].amount.describe())

credit.dropna(how='any', inplace=True)
credit = credit[credit.income < 12000]
credit = pd.get_dummies(credit, drop_first=True, dtype=float)

labels = credit['default']
credit = credit.drop(['default', 'ref'], axis=1)

ada = ADASYN(random_state=42)
feat_res, lab_res = ada.fit_resample(credit, labels)
print(lab_res.value_counts())

balanced = feat_res.copy()
balanced['y'] = lab_res
balanced['amount'] = balanced.amount.round()

fit_part, eval_part = train_test_split(balanced, test_size=0.3, random_state=42)

m = make_pipeline(StandardScaler(), LogisticRegression())
m.fit(fit_part.drop(columns='y'), fit_part.y)
yhat = m.predict(eval_part.drop(columns='y'))

result = dict(
    accuracy=metrics.accuracy_score(eval_part.y, yhat),
    recall=metrics.recall_score(eval_part.y, yhat),
    auc=metrics.roc_auc_score(eval_part.y, yhat),
)
for k in result:
    print(k.upper(), '%.4f' % result[k])
