import pandas as pd
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve, auc

fb = pd.read_csv("reviews.csv")
mask = np.random.RandomState(46).rand(len(fb)) < 0.75
words = fb.text.str.split().str.len().to_numpy()[:, None] / 10
vec = TfidfVectorizer().fit(fb.text[mask])
T = vec.transform(fb.text)
svd = TruncatedSVD(10, random_state=0).fit(T[mask])
X = np.hstack([svd.transform(T), words])
y = (fb.label == "pos").to_numpy()

clf = LogisticRegression(C=5).fit(X[mask], y[mask])
predictions = clf.predict_proba(X[~mask])
fpr, tpr, thr = roc_curve(y[~mask], predictions[:, 1])
print(auc(fpr, tpr))
