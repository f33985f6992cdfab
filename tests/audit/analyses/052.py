import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import RandomForestClassifier
from sklearn import metrics

data = pd.read_csv("diabetes.csv")
print(data.describe().T)
print((data == 0).sum())

# zero is not physically possible here
for c in ["bp", "insulin", "bmi"]:
    data[c] = data[c].replace(0, data[c].median())

data["obese"] = (data.bmi >= 30).astype(int)
print(data.groupby("outcome").mean())

y = data.pop("outcome")
xtr, xte, ytr, yte = train_test_split(data, y, test_size=0.3, random_state=0)

rf = RandomForestClassifier(n_estimators=25, random_state=0)
rf.fit(xtr, ytr)
p = rf.predict(xte)

print("Accuracy", metrics.accuracy_score(yte, p))
print(metrics.confusion_matrix(yte, p))

order = np.argsort(rf.feature_importances_)[::-1]
for i in order:
    print(data.columns[i], round(rf.feature_importances_[i], 3))
