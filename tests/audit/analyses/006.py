import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import accuracy_score, f1_score

# ### Training data
train = pd.read_csv('loan_train.csv')
print(train.income.describe())
print('skew before', train.income.skew())

train['income'] = np.log(train['income'])
print('skew after', train.income.skew())

amount_med = train.amount.median()
score_med = train.score.median()
train['amount'] = train.amount.fillna(amount_med)
train['score'] = train.score.fillna(score_med)
train['married'] = (train.married == 'Y').astype(int)

cols = ['income', 'amount', 'score', 'married']
print(train[cols].head())

# ### Model
model = DecisionTreeClassifier(max_depth=5, min_samples_leaf=5, random_state=1)
model.fit(train[cols], train['default'])
print('train accuracy', model.score(train[cols], train['default']))
print(dict(zip(cols, model.feature_importances_.round(2))))

# ### Test data
test = pd.read_csv('loan_test.csv')
print(test.isnull().sum())

test['amount'] = test.amount.fillna(amount_med)
test['score'] = test.score.fillna(score_med)
test['married'] = (test.married == 'Y').astype(int)

pred_test = model.predict(test[cols])
print('test accuracy', accuracy_score(test['default'], pred_test))
print('test f1', f1_score(test['default'], pred_test))
print(pd.crosstab(test['default'], pred_test))
