import numpy as np
import pandas as pd
from sklearn.preprocessing import LabelEncoder
from sklearn.model_selection import train_test_split
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, confusion_matrix

loans = pd.read_csv("loans.csv", index_col="id")
loans.info()
print(loans.isna().mean())
loans["amount"] = np.sqrt(loans.amount)

print(loans.groupby("home")["default"].mean())
loans["home"] = LabelEncoder().fit_transform(loans["home"])

tr, te = train_test_split(loans, test_size=0.3, random_state=4)
med = tr.median()
tr = tr.fillna(med)
te = te.fillna(med)

rf = RandomForestClassifier(15, random_state=0)
rf.fit(tr.drop(columns="default"), tr["default"])
p = rf.predict(te.drop(columns="default"))
print(accuracy_score(p, te["default"]))

print(confusion_matrix(te["default"], p))
flagged = te[p == 1]
print(len(flagged), "applications flagged")
print(flagged.describe())
