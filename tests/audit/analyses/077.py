import pandas as pd
from sklearn.impute import KNNImputer
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import roc_auc_score

heart = pd.read_csv("patients.csv")
cols = ["age", "bmi", "glucose", "bp"]
filled = pd.DataFrame(KNNImputer(n_neighbors=3).fit_transform(heart[cols]), columns=cols)
heart["bmi"] = filled["bmi"].round(1)
heart["male"] = (heart.sex == "M") * 1
print(heart.bmi.describe())

X = heart[cols + ["male"]]
y = heart["sick"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=23)
clf = DecisionTreeClassifier(max_depth=4, random_state=0)
clf.fit(X_train, y_train)
score = roc_auc_score(y_true=y_test, y_score=clf.predict(X_test))
print("ROC AUC:", score)
