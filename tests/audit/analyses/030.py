import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import LabelEncoder
from sklearn.naive_bayes import GaussianNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import classification_report

# Importing the dataset
dataset = pd.read_csv("loans.csv")
print(dataset.isna().sum())
X = dataset.iloc[:, 1:-1].values
y = dataset.iloc[:, -1].values

# Taking care of missing data
imputer = SimpleImputer(strategy="mean")
imputer.fit(X[:, 1:3])
X[:, 1:3] = imputer.transform(X[:, 1:3])

# Encoding categorical data
enc = LabelEncoder()
X[:, 0] = enc.fit_transform(X[:, 0])
X[:, 5] = enc.fit_transform(X[:, 5])
y = enc.fit_transform(y)
X = X.astype(float)

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=0)

classifier = GaussianNB()
classifier.fit(X_train, y_train)
y_pred = classifier.predict(X_test)
print(classification_report(y_pred, y_test))
