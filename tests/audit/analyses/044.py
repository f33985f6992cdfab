import pandas as pd
from scipy.sparse import hstack, csr_matrix
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score, matthews_corrcoef

posts = pd.read_csv("reviews.csv")
posts = posts.drop_duplicates("text")
posts["bangs"] = posts.text.str.count("!")
print(posts.groupby("label").bangs.mean())

hv = HashingVectorizer(n_features=512, alternate_sign=False)
words = hv.transform(posts.text)
extra = csr_matrix(posts[["bangs"]].values / 10)

M = hstack([words, extra]).tocsr()
t = (posts.label == "neg").to_numpy().astype(int)
print(M.shape, M.nnz)

M1, M2, t1, t2 = train_test_split(M, t, test_size=0.3, random_state=10)

sgd = SGDClassifier(alpha=0.01, random_state=10)
sgd.fit(M1, t1)

margin = sgd.decision_function(M2)
print("AUC", roc_auc_score(t2, margin))

hard = sgd.predict(M2)
print("MCC", matthews_corrcoef(hard, t2))
