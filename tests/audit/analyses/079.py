import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

raw = load_breast_cancer()
data = pd.DataFrame(raw.data, columns=raw.feature_names)
data["diagnosis"] = raw.target
print(data.diagnosis.value_counts())

y = data.diagnosis.values
x_data = data.drop(["diagnosis"], axis=1)

# normalization
x = (x_data - x_data.min()) / (x_data.max() - x_data.min())

x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=42)

x_train = x_train.T
x_test = x_test.T
print("x train:", x_train.shape)
print("x test:", x_test.shape)

lr = LogisticRegression(max_iter=200)
lr.fit(x_train.T, y_train)

print("test accuracy {}".format(lr.score(x_test.T, y_test)))
print("train accuracy {}".format(lr.score(x_train.T, y_train)))
print("largest weight:", x.columns[np.abs(lr.coef_).argmax()])
