import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import train_test_split
import sklearn.metrics as skm

med = pd.read_csv('clinic.csv')
print(med.shape)
print('repeated records', med.duplicated().sum())

for col in med.columns:
    print(col, med[col].min(), med[col].max(), med[col].nunique())

med['hyper'] = med.bp.apply(lambda v: 1 if v >= 85 else 0)
predictors = [c for c in med.columns if c != 'sick']

parts = train_test_split(med[predictors], med.sick, test_size=.3, random_state=55)
trainX, testX, trainY, testY = parts

tree = DecisionTreeClassifier(random_state=55)
tree.fit(trainX, trainY)
print('depth', tree.get_depth())

print('train acc', skm.accuracy_score(trainY, tree.predict(trainX)))
print('test acc', skm.accuracy_score(testY, tree.predict(testX)))

preds = tree.predict_proba(testX)[:, 1]
fpr, tpr, thr = skm.roc_curve(testY, preds)
print('roc points', list(zip(fpr.round(2), tpr.round(2))))
print('auc', skm.roc_auc_score(testY, preds))

imp = sorted(zip(tree.feature_importances_, predictors), reverse=True)
for value, name in imp:
    if value > 0.05:
        print(name, round(value, 2))

leaf = pd.Series(tree.apply(trainX))
sizes = leaf.value_counts()
print('leaves', len(sizes))
print('with one patient', (sizes == 1).sum())
print('largest', sizes.max())
# TODO ask about pruning in the lab
