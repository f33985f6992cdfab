import string
import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

raw = pd.read_csv('reviews.csv')
print(raw.text.str.len().describe())

strip = str.maketrans('', '', string.punctuation)
corpus = []
for i in range(len(raw)):
    line = raw['text'][i].translate(strip).lower()
    corpus.append(line)
print(corpus[:3])

hv = HashingVectorizer(n_features=512, alternate_sign=False, norm=None)
X = hv.fit_transform(corpus)
y = raw.liked.values

i_tr, i_te = train_test_split(np.arange(len(y)), random_state=30)

idf = TfidfTransformer()
A = idf.fit_transform(X[i_tr])
B = idf.transform(X[i_te])

rc = RidgeClassifier().fit(A, y[i_tr])
margin = rc.decision_function(B)
labels = (margin > 0).astype(int)

p, r, f, _ = precision_recall_fscore_support(y[i_te], labels, average='binary')
print(f'P={p:.2f} R={r:.2f} F={f:.2f}')
print('AUC', roc_auc_score(y[i_te], margin))

print('least certain reviews')
for j in np.argsort(np.abs(margin))[:4]:
    print(round(margin[j], 3), corpus[i_te[j]])

print('buckets in use', (X.getnnz(axis=0) > 0).sum())
