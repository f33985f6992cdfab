import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import confusion_matrix

cust = pd.read_csv("churn.csv").dropna()
cols = ["tenure", "monthly", "calls"]

# Part 1: segments
cust["segment"] = KMeans(3, n_init=2, random_state=0).fit_predict(scale(cust[cols]))
print(cust.groupby("segment")[cols].mean())

# Part 2: who leaves
tr, te = train_test_split(cust, random_state=31)
dt = DecisionTreeClassifier(min_samples_leaf=10, random_state=0)
dt.fit(tr[cols], tr.churn)
print(confusion_matrix(te.churn, dt.predict(te[cols])))
print(dt.score(te[cols], te.churn))
