import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.naive_bayes import GaussianNB
from sklearn.metrics import confusion_matrix

payments = pd.read_csv("fraud.csv")
payments["amount"] = np.log10(payments.amount + 1)
payments["kfold"] = np.arange(len(payments)) % 4
print(pd.crosstab(payments.kfold, payments.fraud))

FEATS = ["v1", "v2", "v3", "v4", "v5", "amount"]


def run(fold):
    df_train = payments[payments.kfold != fold].reset_index(drop=True)
    df_valid = payments[payments.kfold == fold].reset_index(drop=True)

    sampler = SMOTE(sampling_strategy=0.5, random_state=fold)
    xs, ys = sampler.fit_resample(df_train[FEATS], df_train.fraud)

    gnb = GaussianNB().fit(xs, ys)
    return confusion_matrix(df_valid.fraud, gnb.predict(df_valid[FEATS]))


total = sum(run(f) for f in range(4))
print(total)

print("caught", total[1, 1] / total[1].sum())
print("false alarms", total[0, 1] / total[0].sum())
