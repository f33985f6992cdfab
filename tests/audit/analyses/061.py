from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.ensemble import RandomForestClassifier
from sklearn import metrics


tumours = load_breast_cancer(as_frame=True).frame
print(tumours.shape)
print(tumours.describe().T.head(8))

splitter = StratifiedShuffleSplit(n_splits=1, test_size=0.3, random_state=42)
for i, j in splitter.split(tumours, tumours.target):
    strat_train = tumours.loc[i]
    strat_test = tumours.loc[j]

strength = strat_train.corr().target.abs().drop("target")
top = strength.nlargest(5).index.tolist()
print(top)

forest = RandomForestClassifier(n_estimators=15, random_state=42)
forest.fit(strat_train[top], strat_train.target)
votes = forest.predict_proba(strat_test[top])[:, 1]

print("AUC", metrics.roc_auc_score(strat_test.target, votes))
print("MCC", metrics.matthews_corrcoef(forest.predict(strat_test[top]), strat_test.target))
