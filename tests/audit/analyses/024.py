import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import scale, StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.metrics import roc_auc_score, classification_report

crm = pd.read_csv('churn.csv').dropna().reset_index(drop=True)
crm['left'] = crm.churn.str.startswith('Y').astype(int)
measures = ['tenure', 'monthly', 'age', 'calls']

# Part 1 - segments
km = KMeans(3, n_init=2, random_state=0)
crm['segment'] = km.fit_predict(scale(crm[measures]))
profile = crm.groupby('segment')[measures + ['left']].mean()
profile['size'] = crm.segment.value_counts()
print(profile.round(1))

# Part 2 - does a model carry over to another town?
print(crm.groupby('city').left.agg(['size', 'mean']))

logit = make_pipeline(StandardScaler(), LogisticRegression())
crm['p'] = cross_val_predict(
    logit,
    crm[measures],
    crm.left,
    groups=crm.city,
    cv=GroupKFold(4),
    method='predict_proba',
)[:, 1]

for town, g in crm.groupby('city'):
    print(town, round(roc_auc_score(g.left, g.p), 3))

print('all', roc_auc_score(crm.left, crm.p))
print(classification_report(crm.left, (crm.p >= .5).astype(int)))

# Part 3 - where to spend the budget
print(crm.groupby('segment').p.mean())
