import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn import metrics

first = pd.read_csv("train.csv").assign(src=0)
print(first.columns)
print(first.fare.describe())
print(first.groupby("port").fare.median())
print(first.pid.duplicated().any())

second = pd.read_csv("test.csv").assign(src=1)
both = pd.concat([first, second]).set_index("pid")
both["age"] = both.age.fillna(-1)
both = pd.get_dummies(both, columns=["sex", "port"])

first = both.query("src == 0").drop(columns="src")
second = both.query("src == 1").drop(columns="src")
y1, y2 = first.pop("survived"), second.pop("survived")

dt = DecisionTreeClassifier(min_samples_leaf=10).fit(first, y1)
print(metrics.classification_report(y2, dt.predict(second)))

answer = pd.Series(dt.predict(second), second.index, name="survived")
print(answer.value_counts())
print(answer.head().to_csv())
