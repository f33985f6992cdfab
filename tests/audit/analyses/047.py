import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.metrics import f1_score, precision_recall_curve, auc

pts = pd.read_csv('clinic.csv').drop_duplicates()
print(pts.sick.value_counts())
print(pts.groupby('sick').glucose.quantile([.25, .75]))

pts = pts[pts.bmi.between(12, 70)]
X = pts[['glucose', 'bmi', 'age', 'bp']].values
y = pts.sick.values

X, X_test, y, y_test = train_test_split(X, y, stratify=y, random_state=23)

clf = LinearDiscriminantAnalysis()
oof = cross_val_predict(clf, X, y, cv=5, method='predict_proba')[:, 1]

best_t, best_f = 0.5, 0
for t in np.arange(0.2, 0.7, 0.1):
    f = f1_score(y, oof > t)
    print(round(t, 1), round(f, 3))
    if f > best_f:
        best_t, best_f = t, f

clf.fit(X, y)
pred = clf.predict_proba(X_test)[:, 1]
print('threshold', best_t)
print('test f1', f1_score(y_test, pred > best_t))

prec, rec, _ = precision_recall_curve(y_test, pred)
print('PR AUC', auc(rec, prec))
print('flagged', int((pred > best_t).sum()), 'of', len(pred))

card = pd.DataFrame({
    'measure': ['glucose', 'bmi', 'age', 'bp'],
    'weight': clf.coef_[0],
})
card['points'] = (card.weight * 100).round()
print(card)
