import pandas as pd
from collections import Counter
from imblearn.over_sampling import SMOTE
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import f1_score

df = pd.read_csv("churn.csv").dropna()
y = (df.churn == "Yes").astype(int)
X = pd.get_dummies(df[["plan", "tenure", "monthly", "calls"]], dtype=float)
print(Counter(y))
X, y = SMOTE(random_state=1).fit_resample(X, y)
print(Counter(y))
X["spent"] = X.tenure * X.monthly

xtr, xte, ytr, yte = train_test_split(X, y, test_size=.2, random_state=1)
dt = DecisionTreeClassifier(max_depth=6, random_state=1)
dt.fit(xtr, ytr)
p = dt.predict(xte)
print("F1", f1_score(yte, p))
