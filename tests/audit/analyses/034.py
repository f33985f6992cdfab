import numpy as np
import pandas as pd
from sklearn.utils import resample
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score

cellar = pd.read_csv("wines.csv").drop_duplicates()
cellar["sugar"] = np.log(cellar.sugar)
train, test = train_test_split(cellar, test_size=0.4, random_state=28)
lda = LinearDiscriminantAnalysis()
lda.fit(train.iloc[:, :4], train.good)
pred = lda.predict(test.iloc[:, :4])
print("accuracy", accuracy_score(test.good, pred))

boot = []
for seed in range(25):
    t, p = resample(test.good.values, pred, random_state=seed)
    boot.append(accuracy_score(t, p))
print(np.percentile(boot, [5, 95]))
