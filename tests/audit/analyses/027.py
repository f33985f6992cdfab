import numpy as np
import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from imblearn.over_sampling import SMOTE
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import classification_report

df = pd.read_csv("loans.csv")
print(df.shape)
df.dropna(inplace=True)
print(df.shape)
df["home"] = df["home"].map({"rent": 0, "mortgage": 1, "own": 2})
del df["id"]

X = df.drop("default", axis=1)
y = df["default"]
X = MinMaxScaler().fit_transform(X)

sm = SMOTE(sampling_strategy=1.0, k_neighbors=3, random_state=27)
X_res, y_res = sm.fit_resample(X, y)
print(np.bincount(y_res))

X_train, X_test, y_train, y_test = train_test_split(X_res, y_res, random_state=27)
knn = KNeighborsClassifier(n_neighbors=3, weights="distance")
knn.fit(X_train, y_train)
print(classification_report(y_test, knn.predict(X_test)))
