import pandas as pd
from imblearn.under_sampling import RandomUnderSampler
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import RFE
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import recall_score, roc_curve, auc

ds = load_breast_cancer()
df = pd.DataFrame(ds['data'], columns=ds['feature_names'])
df = df.filter(regex='mean|worst')
target = pd.Series(ds['target'] == 0).astype(int)
print(df.agg(['min', 'max']).T)
print(target.value_counts())

Xa, Xb, ya, yb = train_test_split(df, target, test_size=0.3, random_state=66)

Xa, ya = RandomUnderSampler(random_state=66).fit_resample(Xa, ya)
print('after sampling', ya.value_counts().to_dict())

std = StandardScaler().set_output(transform='pandas')
Xa = std.fit_transform(Xa)
Xb = std.transform(Xb)

rfe = RFE(LogisticRegression(solver='liblinear'), n_features_to_select=5, step=5)
rfe.fit(Xa, ya)
chosen = Xa.columns[rfe.support_]
print(list(chosen))

final = LogisticRegression(solver='liblinear')
final.fit(Xa[chosen], ya)

y_pred = final.predict(Xb[chosen])
print('recall', recall_score(yb, y_pred))

y_pred = final.decision_function(Xb[chosen])
fpr, tpr, cuts = roc_curve(yb, y_pred)
print('auc', auc(fpr, tpr))
print('tpr at 5% fpr', tpr[fpr <= .05].max())
