import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.metrics import recall_score

# Importing the dataset
dataset = pd.read_csv("churn.csv")
X = dataset.iloc[:, 4:7].to_numpy(dtype=float, copy=True)
y = (dataset.iloc[:, -1] == "Yes").astype(int).values

imputer = SimpleImputer(strategy="mean")
imputer.fit(X[:, 1:2])
X[:, 1:2] = imputer.transform(X[:, 1:2])

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=37)
classifier = GaussianNB()
classifier.fit(X_train, y_train)
y_pred = classifier.predict(X_test)
print(recall_score(y_pred, y_test))
