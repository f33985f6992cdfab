import numpy as np
import pandas as pd
from sklearn.utils import resample
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score

study = pd.read_csv("diabetes.csv")
study = study.loc[study.bmi.between(12, 70)]
print(study.groupby("outcome")[["glucose", "bmi", "age"]].agg(["mean", "std"]))

derivation, validation = train_test_split(study, test_size=0.35, random_state=61)
risk_factors = ["glucose", "bmi", "age", "preg"]

qda = QuadraticDiscriminantAnalysis()
qda.fit(derivation[risk_factors], derivation.outcome)

truth = validation.outcome.to_numpy()
risk = qda.predict_proba(validation[risk_factors])[:, 1]
point = roc_auc_score(truth, risk)

boot = []
for b in range(25):
    t, r = resample(truth, risk, random_state=b)
    boot.append(roc_auc_score(t, r))

low, high = np.percentile(boot, [5, 95])

print(f"n = {len(truth)}, events = {truth.sum()}")
print(f"c-statistic {point:.2f} ({low:.2f} to {high:.2f})")
