import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from sklearn.model_selection import cross_val_score, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

bank = pd.read_csv("loans_train.csv")
bank = bank.dropna()
print(bank.groupby("home").default.mean())
X = bank[["income", "debt", "years"]].values
y = bank.default.values

ros = RandomOverSampler(random_state=0)
X_bal, y_bal = ros.fit_resample(X, y)
print(len(y), "->", len(y_bal))

skf = StratifiedKFold(n_splits=5, shuffle=True, random_state=0)
cart = DecisionTreeClassifier(random_state=0)
f1 = cross_val_score(cart, X_bal, y_bal, cv=skf, scoring="f1")
print(f1)
print("mean F1", f1.mean())
