import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import recall_score, precision_score, log_loss

c = pd.read_csv('churn.csv')
print(c.groupby('churn').tenure.describe())
print(c.id.is_unique)

c['age_known'] = c.age.notna().astype(int)
c = c.fillna({'age': -1, 'monthly': 0})
c['plan'] = c.plan.astype('category').cat.codes
c['city'] = pd.factorize(c.city)[0]

y = (c.churn == 'Yes').astype(int)
X = c.drop(columns=['id', 'churn'])
X1, X2, y1, y2 = train_test_split(X, y, train_size=.7, random_state=77)


def evaluate(pred, proba, truth):
    return {
        'recall': recall_score(truth, pred),
        'precision': precision_score(y_pred=pred, y_true=truth),
        'logloss': log_loss(truth, proba),
    }


both = {'bayes': GaussianNB(), 'forest': RandomForestClassifier(20, random_state=0)}
summary = {}
for k, m in both.items():
    m.fit(X1, y1)
    summary[k] = evaluate(m.predict(X2), m.predict_proba(X2), y2)

print(pd.DataFrame(summary).round(3))

gini = pd.Series(both['forest'].feature_importances_, X.columns)
print(gini.nlargest(4))

centres = pd.DataFrame(both['bayes'].theta_, columns=X.columns)
print(centres.T.round(1))
