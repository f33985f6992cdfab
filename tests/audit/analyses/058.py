import pandas as pd
from sklearn.impute import KNNImputer
from sklearn.tree import DecisionTreeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import precision_recall_fscore_support

apps = pd.read_csv("loans.csv").set_index("loan_id")
print(apps.area.value_counts())

y = apps.pop("approved").eq("Y")
apps = pd.get_dummies(apps, drop_first=True, dtype=float)

tr, te, ytr, yte = train_test_split(apps, y, test_size=0.3, random_state=6)

imputer = KNNImputer(n_neighbors=4)
tr = pd.DataFrame(imputer.fit_transform(tr), columns=apps.columns).round()
te = pd.DataFrame(imputer.transform(te), columns=apps.columns).round()

for part in (tr, te):
    part["burden"] = part.amount / part.income

models = {"Tree": DecisionTreeClassifier(max_depth=3), "NB": GaussianNB()}
rows = []
for name in models:
    out = models[name].fit(tr, ytr).predict(te)
    p, r, f, _ = precision_recall_fscore_support(yte, out, average="binary")
    rows.append([name, p, r, f])

print(pd.DataFrame(rows, columns=["model", "P", "R", "F"]))
