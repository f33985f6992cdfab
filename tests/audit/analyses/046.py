import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import classification_report, average_precision_score

cc = pd.read_csv("fraud.csv")
print(cc.fraud.value_counts(normalize=True))
print(cc.corr().fraud.round(2))

train = cc.sample(frac=0.7, random_state=200)
test = cc.drop(train.index)

bad = train[train.fraud == 1]
good = train[train.fraud == 0]
print(len(bad), len(good))

bad = bad.sample(len(good), replace=True, random_state=1)
train = pd.concat([good, bad]).sample(frac=1, random_state=1)
train = train.reset_index(drop=True)

y_train = train.pop("fraud")
y_test = test.pop("fraud")

et = ExtraTreesClassifier(30, min_samples_leaf=4, random_state=0)
et.fit(train, y_train)

risk = et.predict_proba(test)[:, 1]
flag = (risk > 0.5).astype(int)

print(classification_report(y_test, flag))
print("AP", average_precision_score(y_test, risk))
