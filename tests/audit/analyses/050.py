import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import f1_score


def features(t):
    return pd.DataFrame({
        "cls": t.Pclass,
        "male": t.Sex == "male",
        "age": t.Age.fillna(-1),
        "fare": np.log1p(t.Fare),
    })


known = pd.read_csv("train.csv")
print(known.groupby("Pclass").Survived.mean())
fit, tune = train_test_split(known, test_size=0.3, random_state=4)

gbm = GradientBoostingClassifier(n_estimators=30, max_depth=2)
gbm.fit(features(fit), fit.Survived)

p = gbm.predict_proba(features(tune))[:, 1]
cuts = [0.2, 0.3, 0.4, 0.5, 0.6]
cut = cuts[np.argmax([f1_score(tune.Survived, p > c) for c in cuts])]
print("threshold", cut)

unseen = pd.read_csv("test.csv")
p = gbm.predict_proba(features(unseen))[:, 1]
print("final F1", f1_score(unseen.Survived, p > cut))
