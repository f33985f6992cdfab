import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.metrics import accuracy_score, confusion_matrix

dataset = pd.read_csv("heart.csv").drop_duplicates()
print(dataset.columns.tolist())
print(pd.crosstab(dataset.cp, dataset.target))
dataset = dataset[dataset.chol < 400]

print(dataset.describe())
X = dataset.iloc[:, :-1].values
y = dataset.iloc[:, -1].values

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
sc = StandardScaler()
X_train = sc.fit_transform(X_train)
X_test = sc.fit_transform(X_test)

classifier = SVC()
classifier.fit(X_train, y_train)
print(accuracy_score(y_test, classifier.predict(X_test)))

cm = confusion_matrix(y_test, classifier.predict(X_test))
tn, fp, fn, tp = cm.ravel()
print("sensitivity", tp / (tp + fn))
print("specificity", tn / (tn + fp))
