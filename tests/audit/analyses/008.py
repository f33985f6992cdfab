import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import recall_score, precision_score

# Importing the dataset
dataset = pd.read_csv('churn.csv')
print(dataset.head())
print(dataset['churn'].value_counts())

X = dataset.iloc[:, 1:5].to_numpy(dtype=float, copy=True)
y = (dataset.iloc[:, -1] == 'Yes').values.astype(int)

# Missing data
imputer = SimpleImputer(strategy='mean')
imputer.fit(X[:, 1:3])
X[:, 1:3] = imputer.transform(X[:, 1:3])
print(X[:5])

# Training set and Test set
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.25, random_state=1)

# Fitting
classifier = LogisticRegression(class_weight='balanced', max_iter=300)
classifier.fit(X_train, y_train)

# Results
y_pred = classifier.predict(X_test)
print('recall', recall_score(y_pred, y_test))
print('precision', precision_score(y_pred, y_test))

# One customer
print(classifier.predict([[3, 90, 30, 5]]))

# Effect of support calls
for calls in range(0, 6):
    row = [[24, 70, 40, calls]]
    chance = classifier.predict_proba(row)[0][1]
    print(calls, 'calls:', round(chance * 100), '%')
