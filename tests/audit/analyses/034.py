import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import roc_auc_score, brier_score_loss

A = pd.read_csv('loan_train.csv')
B = pd.read_csv('loan_test.csv')
print(set(A.ref) & set(B.ref))
print(A.describe().T)

cols = ['income', 'amount', 'score']
print(A[cols].corrwith(A['default']))

candidates = {
    'LR': LogisticRegression(C=5),
    'KNN': KNeighborsClassifier(15),
    'NB': GaussianNB(),
    'DT': DecisionTreeClassifier(max_depth=3, random_state=0),
}


def wrap(est):
    return make_pipeline(SimpleImputer(strategy='median'), MinMaxScaler(), est)


means = {}
for key in candidates:
    s = cross_val_score(wrap(candidates[key]), A[cols], A['default'], cv=3, scoring='roc_auc')
    means[key] = s.mean()
    print('%s: %f (%f)' % (key, s.mean(), s.std()))

final = wrap(candidates[pd.Series(means).idxmax()])
final.fit(A[cols], A['default'])
risk = final.predict_proba(B[cols])[:, 1]
print('AUC', roc_auc_score(B['default'], risk))
print('Brier', brier_score_loss(B['default'], risk))
