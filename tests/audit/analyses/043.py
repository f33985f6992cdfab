import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import cohen_kappa_score, f1_score

bank = pd.read_csv("loans.csv")
bank["approved"] = (bank.approved == "Y").astype(int)

# ---- EDA
eda = bank.select_dtypes("number").copy()
eda = eda.fillna(eda.mean())
eda = (eda - eda.mean()) / eda.std()
print(eda.cov().round(2))
print("outliers per column")
print((eda.abs() > 3).sum())

# ---- model
bank["married"] = bank.married == "Yes"
bank["rural"] = bank.area == "Rural"
X = bank.drop(columns=["loan_id", "area", "approved"])
y = bank.approved

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=100, random_state=15)

dtc = DecisionTreeClassifier(max_depth=4, min_samples_leaf=10, random_state=0)
dtc.fit(X_train, y_train)
pred = dtc.predict(X_test)

print("kappa", cohen_kappa_score(pred, y_test))
print("F1", f1_score(y_test, pred))
