import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import Pipeline
from sklearn.naive_bayes import GaussianNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import classification_report


class Tidy(BaseEstimator, TransformerMixin):
    def __init__(self, q=0.02):
        self.q = q

    def fit(self, X, y=None):
        self.med_ = X.median()
        self.lo_ = X.quantile(self.q)
        self.hi_ = X.quantile(1 - self.q)
        return self

    def transform(self, X):
        X = X.fillna(self.med_)
        return X.clip(self.lo_, self.hi_, axis=1)


rec = pd.read_csv('clinic.csv')
rec[['bmi', 'insulin']] = rec[['bmi', 'insulin']].replace(0, np.nan)
print(rec.isna().sum())
print(rec.groupby('sick').median())

outcome = rec['sick']
rec = rec.drop(columns=['sick', 'smoker']).astype(float)
tr_x, te_x, tr_y, te_y = train_test_split(rec, outcome, random_state=41)

flow = Pipeline([('tidy', Tidy()), ('nb', GaussianNB())])
flow.fit(tr_x, tr_y)
print(flow['tidy'].med_)

print('--- train ---')
print(classification_report(tr_y, flow.predict(tr_x)))
print('--- test ---')
print(classification_report(y_pred=flow.predict(te_x), y_true=te_y))
