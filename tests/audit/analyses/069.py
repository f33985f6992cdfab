import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder
from sklearn.pipeline import Pipeline
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score, average_precision_score

bank = pd.read_csv('churn.csv')
bank['Exited'] = (bank.pop('churn') == 'Yes').astype(int)
print(bank.pivot_table(values='Exited', index='city', columns='plan'))

bank['new'] = (bank.tenure < 12).astype(int)
bank['calls_per_year'] = bank.calls / (1 + bank.tenure / 12)

numerical = ['tenure', 'monthly', 'age', 'new', 'calls_per_year']
categorical = ['plan', 'city']

preprocessor = ColumnTransformer(transformers=[
    ('num', SimpleImputer(strategy='median'), numerical),
    ('cat', OneHotEncoder(), categorical),
])
my_pipeline = Pipeline(steps=[
    ('preprocessor', preprocessor),
    ('model', RandomForestClassifier(n_estimators=25, random_state=0)),
])

X_train, X_valid, y_train, y_valid = train_test_split(
    bank[numerical + categorical], bank.Exited, random_state=0)
my_pipeline.fit(X_train, y_train)

probs = my_pipeline.predict_proba(X_valid)[:, 1]
preds = my_pipeline.predict(X_valid)
print(pd.Series(probs).describe())

print('ROC AUC:', roc_auc_score(y_true=y_valid, y_score=preds))
print('PR AUC:', average_precision_score(y_valid, preds))

print('high risk customers:', (probs > .7).sum())
