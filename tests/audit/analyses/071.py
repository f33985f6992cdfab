import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.svm import LinearSVC
from sklearn.metrics import roc_auc_score

from scipy.sparse import hstack, csr_matrix

shop = pd.read_csv("reviews.csv")
shop["words"] = shop.text.str.split().str.len()
shop["chars"] = shop.text.str.len() / 100
print(shop.groupby("label")[["words", "chars"]].mean())

old = shop.iloc[:220]
new = shop.iloc[220:]
vec = TfidfVectorizer(ngram_range=(1, 2), max_features=300)
vec.fit(old.text)
chooser = SelectKBest(chi2, k=40)
chooser.fit(vec.transform(old.text), old.label)

def matrix(rows):
    words = chooser.transform(vec.transform(rows.text))
    return hstack([words, csr_matrix(rows[["chars"]].values)]).tocsr()

svm = LinearSVC().fit(matrix(old), old.label)
print(svm.score(matrix(new), new.label))
print(roc_auc_score(new.label, svm.decision_function(matrix(new))))
