import pandas as pd
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score, roc_auc_score

hd = pd.read_csv("heart.csv")
hd.drop_duplicates(inplace=True)
hd = hd[hd.chol < 400]
print(hd.agg(["min", "max"]))

y = hd.target.values
X = hd.drop(columns="target").values
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=3)

level0 = [
    ("nb", GaussianNB()),
    ("dt", DecisionTreeClassifier(max_depth=3, random_state=0)),
    ("knn", make_pipeline(StandardScaler(), KNeighborsClassifier(11))),
]
stack = StackingClassifier(level0, LogisticRegression(), cv=3)
stack.fit(X_train, y_train)

print("acc", accuracy_score(y_test, stack.predict(X_test)))
print("auc", roc_auc_score(y_test, stack.predict_proba(X_test).T[1]))
