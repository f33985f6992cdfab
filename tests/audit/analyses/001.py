import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.model_selection import train_test_split
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score

df = pd.read_csv("clinic.csv")
print(df.head(10))
print(df.dtypes)
print((df == 0).sum())
print(df.groupby("outcome").mean())

df = df[(df.glucose > 0) & (df.bmi > 0)]
X = df.iloc[:, :-1]
y = df.iloc[:, -1]
print(y.value_counts())
X, y = SMOTE(random_state=2).fit_resample(X, y)
print(y.value_counts())

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=2)
model = RandomForestClassifier(n_estimators=20)
model.fit(X_train, y_train)
print(f1_score(y_test, model.predict(X_test)))

order = np.argsort(model.feature_importances_)[::-1]
for i in order:
    print(X.columns[i], model.feature_importances_[i])
