import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MinMaxScaler
from sklearn.metrics import roc_auc_score, f1_score

posts = pd.read_csv('reviews.csv')
posts['shout'] = posts.text.str.endswith('!!').astype(int)
posts['chars'] = posts.text.str.len()
print(posts.groupby('liked')[['shout', 'chars', 'votes']].mean())

test = posts.groupby('liked').sample(frac=0.25, random_state=58)
train = posts.drop(index=test.index)

tv = TfidfVectorizer(max_features=80)
svd = TruncatedSVD(5, random_state=58)
mms = MinMaxScaler()
META = ['shout', 'chars', 'votes']


def build(part, fit=False):
    if fit:
        words = tv.fit_transform(part.text)
        topics = svd.fit_transform(words)
        meta = mms.fit_transform(part[META])
    else:
        words = tv.transform(part.text)
        topics = svd.transform(words)
        meta = mms.transform(part[META])
    return sp.hstack([words, sp.csr_matrix(np.hstack([topics, meta]))], format='csr')


lr = LogisticRegression(C=4, solver='liblinear')
lr.fit(build(train, fit=True), train.liked)

Z = build(test)
print('f1', f1_score(test.liked, lr.predict(Z)))
print('auc', roc_auc_score(test.liked, lr.predict_proba(Z)[:, 1]))
