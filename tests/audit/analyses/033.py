import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report

df = pd.read_csv('churn.csv')
print(df.shape)
print(df.head())
print(df.isnull().sum())

# who leaves?
for c in ['plan', 'city']:
    print(pd.crosstab(df[c], df.churn, normalize='index'))

df['age'] = df['age'].fillna(df.groupby('city')['age'].transform('mean'))
df['monthly'] = df['monthly'].fillna(df['monthly'].median())
df['spent'] = df.monthly * df.tenure / 1000
df['churn'] = df.churn.map({'Yes': 1, 'No': 0})
df = df.drop('id', axis=1)
df = pd.get_dummies(df, drop_first=True)
print(df.corr()['churn'].sort_values())

X = df.drop('churn', axis=1)
y = df['churn']
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.25, random_state=0)

lr = LogisticRegression(solver='liblinear')
lr.fit(X_train, y_train)
pred = lr.predict(X_test)
print(classification_report(y_test, pred))

coef = pd.Series(lr.coef_[0], X.columns)
print(coef.sort_values())

wrong = X_test[pred != y_test]
print(len(wrong), 'customers misclassified')
print(wrong.describe().T)

# money at stake
at_risk = X_test[pred == 1]
print('monthly revenue at risk', at_risk.monthly.sum().round())
