import numpy as np
import pandas as pd
from sklearn.impute import KNNImputer
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_curve, accuracy_score, auc
from sklearn.naive_bayes import GaussianNB

data = pd.read_csv("clinic.csv")
print(data.describe().T)
holes = ["glucose", "bmi"]
data[holes] = data[holes].replace(0, np.nan)
data[holes] = KNNImputer(n_neighbors=4).fit_transform(data[holes + ["age"]])[:, :2]
data["obese"] = (data.bmi >= 30).astype(int)

label = data.pop("outcome")
x_train, x_test, y_train, y_test = train_test_split(
    data, label, test_size=0.3, random_state=19
)

def evaluate(est):
    est.fit(x_train, y_train)
    y_score = est.predict(x_test)
    fpr, tpr, thresholds = roc_curve(y_test, y_score)
    print("acc", accuracy_score(y_test, y_score))
    print("auc", auc(fpr, tpr))

evaluate(GaussianNB())
