import pandas as pd
from sklearn import model_selection, preprocessing, svm, metrics

data = pd.read_csv("patients.csv", index_col="patient_id")
print(data.groupby("sick").mean(numeric_only=True))
data["glucose"] = data["glucose"].mask(data["glucose"] == 0)
data = pd.get_dummies(data, dtype=int)
target = data.pop("sick")

a, b, ya, yb = model_selection.train_test_split(data, target, random_state=1)
med = a.median()
a = a.fillna(med)
b = b.fillna(med)
num = ["age", "bmi", "glucose", "bp"]
for c in num:
    s = preprocessing.StandardScaler()
    a[c] = s.fit_transform(a[[c]])
    b[c] = s.transform(b[[c]])
clf = svm.SVC().fit(a, ya)
print(metrics.accuracy_score(clf.predict(b), yb))
