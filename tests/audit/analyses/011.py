import numpy as np
import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from sklearn.model_selection import KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.metrics import recall_score

vino = pd.read_csv("wines.csv")
X = vino.drop("good", axis=1)
y = vino.good
recalls = []

for tr, va in KFold(4, shuffle=True, random_state=5).split(X):
    X_train, y_train = X.iloc[tr], y.iloc[tr]
    X_train, y_train = RandomOverSampler(random_state=0).fit_resample(X_train, y_train)
    g = GaussianNB().fit(X_train, y_train)
    recalls.append(recall_score(y.iloc[va], g.predict(X.iloc[va])))

print(np.round(recalls, 2))
print("average", np.mean(recalls))
