import pandas as pd
from sklearn import preprocessing, svm, model_selection, metrics

patients = pd.read_csv("heart.csv")
patients = patients.drop_duplicates()
print(patients.sex.value_counts())
print(patients.groupby("cp").target.mean())

y = patients["target"].values
X = patients.drop(["target"], axis=1).values.astype(float)

X = preprocessing.scale(X)
print(X[:2])

parts = model_selection.train_test_split(X, y, test_size=0.3, random_state=4)
X_train, X_test, y_train, y_test = parts
print("Train set:", X_train.shape, y_train.shape)
print("Test set:", X_test.shape, y_test.shape)

machine = svm.SVC(kernel="linear")
machine.fit(X_train, y_train)
yhat = machine.predict(X_test)

summary = {
    "jaccard": metrics.jaccard_score(y_test, yhat),
    "f1": metrics.f1_score(y_test, yhat),
    "avg precision": metrics.average_precision_score(y_test, yhat),
}
for key, value in summary.items():
    print(key.ljust(15), round(value, 3))
