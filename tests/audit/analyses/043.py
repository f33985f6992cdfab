import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def scores(guess, truth):
    tp = np.sum((guess == 1) & (truth == 1))
    fp = np.sum((guess == 1) & (truth == 0))
    fn = np.sum((guess == 0) & (truth == 1))
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    return precision, recall, 2 * precision * recall / (precision + recall)


ward = pd.read_csv('clinic.csv')
print(ward.shape)
print(ward.sick.value_counts())
print(ward.corr().sick.round(2))

ward = ward.sample(frac=1, replace=False, random_state=81)
arr = ward.to_numpy(dtype=float)

X = arr[:, :-1]
t = arr[:, -1].astype(int)
m = 280

low = X[:m].min(axis=0)
high = X[:m].max(axis=0)
X = (X - low) / (high - low)
print('range now', X.min().round(2), X.max().round(2))

lr = LogisticRegression(C=20, class_weight='balanced')
lr.fit(X[:m], t[:m])

for title, rows in (('train', slice(None, m)), ('test', slice(m, None))):
    p, r, f = scores(lr.predict(X[rows]), t[rows])
    print(f'{title}: precision {p:.2f} recall {r:.2f} f1 {f:.2f}')

print('test accuracy', lr.score(X[m:], t[m:]))
print('odds ratios', np.exp(lr.coef_[0]).round(1))
