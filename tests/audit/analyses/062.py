import pickle
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import fbeta_score, jaccard_score

old = pd.read_csv('loan_train.csv')
new = pd.read_csv('loan_test.csv')
keep = ['income', 'amount', 'score']

drift = pd.DataFrame({
    'old': old[keep].mean(),
    'new': new[keep].mean(),
})
drift['change'] = drift.new / drift.old - 1
print(drift.round(3))

imp = SimpleImputer()
sc = StandardScaler()
clf = LogisticRegression(class_weight={0: 1, 1: 2})

X = sc.fit_transform(imp.fit_transform(old[keep]))
clf.fit(X, old['default'])

X = sc.transform(imp.transform(new[keep]))
yhat = clf.predict(X)
print('F2', fbeta_score(new['default'], yhat, beta=2))
print('Jaccard', jaccard_score(new['default'], yhat))

# for the web app
both = pd.concat([old, new], ignore_index=True)
X = sc.fit_transform(imp.fit_transform(both[keep]))
clf.fit(X, both['default'])
blob = pickle.dumps((imp, sc, clf))
print(len(blob), 'bytes')

i2, s2, c2 = pickle.loads(blob)
form = pd.DataFrame([[3200, None, 590]], columns=keep, dtype=float)
print('risk', c2.predict_proba(s2.transform(i2.transform(form)))[0, 1])
