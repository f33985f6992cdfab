import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import accuracy_score, classification_report

df = pd.read_csv("clinic.csv")
print(df.head())
print(df.outcome.value_counts())
df = df[df.bmi > 0].reset_index(drop=True)

scaled = StandardScaler().fit_transform(df.drop("outcome", axis=1))
feat = pd.DataFrame(scaled, columns=df.columns[:-1])
X_train, X_test, y_train, y_test = train_test_split(feat, df.outcome, random_state=101)

acc = []
for k in range(1, 12):
    knn = KNeighborsClassifier(k).fit(X_train, y_train)
    acc.append(accuracy_score(y_test, knn.predict(X_test)))

k = int(np.argmax(acc)) + 1
knn = KNeighborsClassifier(k).fit(X_train, y_train)
print(k, classification_report(y_test, knn.predict(X_test)))

error_rate = [1 - a for a in acc]
print(np.round(error_rate, 3))
print("best accuracy", max(acc))
