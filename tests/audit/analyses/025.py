import pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_text
from sklearn.preprocessing import LabelEncoder
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score, precision_score

telco = pd.read_csv('churn.csv')
print(telco.dtypes)
print(telco.nunique())

before = len(telco)
telco.dropna(inplace=True)
print('dropped', before - len(telco))

le = LabelEncoder()
for col in ['plan', 'city', 'churn']:
    telco[col] = le.fit_transform(telco[col])
    print(col, list(le.classes_))

X = telco.iloc[:, 1:-1]
Y = telco.iloc[:, -1]
print(X.corrwith(Y))

X_train, X_test, Y_train, Y_test = train_test_split(
    X, Y, test_size=0.2, random_state=100)
print(X_train.shape, X_test.shape)

dt = DecisionTreeClassifier(criterion='entropy', max_depth=7, random_state=0)
dt.fit(X, Y)
Y_pred = dt.predict(X_test)

print('Test accuracy:', accuracy_score(Y_test, Y_pred) * 100)
print('Test precision:', precision_score(Y_test, Y_pred) * 100)

rules = export_text(dt, feature_names=list(X.columns), max_depth=2)
print(rules)

importance = pd.Series(dt.feature_importances_, index=X.columns)
importance = importance[importance > 0]
print(importance.sort_values(ascending=False))
print('nodes:', dt.tree_.node_count)
