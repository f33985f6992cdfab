import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.neighbors import KNeighborsClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score, confusion_matrix

dataset = pd.read_csv("heart.csv")
dataset.info()
print("duplicates:", dataset.duplicated().sum())
dataset = dataset.drop_duplicates()

dataset = pd.get_dummies(dataset, columns=["cp"], dtype=int)
X = dataset.drop("target", axis=1)
Y = dataset.target

X_train, X_test, Y_train, Y_test = train_test_split(X, Y, test_size=0.2, random_state=5)

# Feature scaling
numeric = ["age", "chol", "thalach", "oldpeak"]
sc = StandardScaler()
X_train[numeric] = sc.fit_transform(X_train[numeric])
X_test[numeric] = sc.fit_transform(X_test[numeric])

# Classifier
classifier = KNeighborsClassifier(n_neighbors=9)
classifier.fit(X_train, Y_train)
Y_pred = classifier.predict(X_test)

print(confusion_matrix(Y_test, Y_pred))
print(round(accuracy_score(Y_test, Y_pred) * 100, 2), "%")
