import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

train = pd.read_csv("train.csv")
train.info()
print(train.describe(include="all"))
print(pd.crosstab(train.port, train.survived))
print(train.groupby(pd.cut(train.age, 4)).survived.mean())

test = pd.read_csv("test.csv")
ages = train.groupby("pclass").age.median()
for part in (train, test):
    part["age"] = part.age.fillna(part.pclass.map(ages))
    part["sex"] = part.sex.map({"male": 0, "female": 1})
    part["fare"] = np.log1p(part.fare)

use = ["pclass", "sex", "age", "fare"]
logit = LogisticRegression(max_iter=300)
logit.fit(train[use], train.survived)
print(logit.score(train[use], train.survived))
print(logit.score(test[use], test.survived))

test["chance"] = logit.predict_proba(test[use])[:, 1]
print(test.nlargest(5, "chance"))
print(log_loss(test.survived, test.chance))
