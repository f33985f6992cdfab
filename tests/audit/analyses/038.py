import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.model_selection import train_test_split
from sklearn.metrics import classification_report

tumours = load_breast_cancer(as_frame=True).frame
tumours.columns = tumours.columns.str.replace(" ", "_")
print(tumours.shape)

train_set, test_set = train_test_split(tumours, test_size=0.25, random_state=40)

strength = train_set.corr()["target"].drop("target").abs()
top = strength.nlargest(4).index.tolist()
print(top)

forest = RandomForestClassifier(n_estimators=10, max_depth=4, random_state=40)
forest.fit(train_set[top], train_set.target)

print("fit on train:", forest.score(train_set[top], train_set.target))
print(classification_report(
    test_set.target,
    forest.predict(test_set[top]),
    target_names=["malignant", "benign"],
))

pi = permutation_importance(forest, test_set[top], test_set.target,
                            n_repeats=2, random_state=0)
print(pd.Series(pi.importances_mean, top))
