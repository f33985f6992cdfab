import pandas as pd
from sklearn.naive_bayes import GaussianNB
from sklearn.metrics import roc_curve, auc, accuracy_score

train = pd.read_csv("loans_train.csv")
test = pd.read_csv("loans_test.csv")
print(train.default.value_counts(normalize=True))
fill = train.income.median()
for part in (train, test):
    part["income"] = part.income.fillna(fill)
    part["ratio"] = part.debt / part.income

cols = ["income", "ratio", "years"]
nb = GaussianNB()
nb.fit(train[cols], train.default)
test["score"] = nb.predict(test[cols])

print(accuracy_score(test.default, test.score))
fpr, tpr, _ = roc_curve(test.default, test.score)
print("AUC = %.3f" % auc(fpr, tpr))
