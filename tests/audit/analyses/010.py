from collections import Counter
import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import f1_score, recall_score

df = pd.read_csv("fraud.csv")
print(df.shape, df.isna().sum().sum())
print(df.groupby("fraud").amount.describe())

df["amount"] = np.log1p(df["amount"])
X = df.iloc[:, :-1]
y = df.iloc[:, -1]

print("before", Counter(y))
X, y = SMOTE(random_state=2).fit_resample(X, y)
print("after", Counter(y))

X["v1_v2"] = X.v1 * X.v2
X = X.drop(columns="v5")

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=2)
dt = DecisionTreeClassifier(max_depth=6, random_state=2)
dt.fit(X_train, y_train)

out = dt.predict(X_test)
print("f1", f1_score(y_test, out))
print("recall", recall_score(y_test, out))
