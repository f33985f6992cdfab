import pandas as pd
from imblearn.over_sampling import ADASYN
from sklearn.preprocessing import MinMaxScaler
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from sklearn.metrics import classification_report

stroke = pd.read_csv("patients.csv").dropna()
stroke = stroke[stroke.glucose > 0]
print(stroke.sick.value_counts())
X = stroke[["age", "bmi", "glucose", "bp"]]
y = stroke.sick

X = MinMaxScaler().fit_transform(X)
X_res, y_res = ADASYN(random_state=0).fit_resample(X, y)
X_train, X_test, y_train, y_test = train_test_split(X_res, y_res, random_state=27)

classifier = SVC(gamma=2)
classifier.fit(X_train, y_train)
print(classification_report(y_test, classifier.predict(X_test)))
