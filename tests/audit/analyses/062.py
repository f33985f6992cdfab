import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import balanced_accuracy_score

df = pd.read_csv("clinic.csv")
print("zeros:", df.eq(0).sum().to_dict())
for col in ("glucose", "bmi"):
    df.loc[df[col] == 0, col] = np.nan

history = []
for seed in range(5):
    train, test = train_test_split(df, test_size=0.25, random_state=seed)
    means = train.mean()
    train = train.fillna(means)
    test = test.fillna(means)

    model = LinearDiscriminantAnalysis()
    model.fit(train.iloc[:, :4], train.outcome)
    pred = model.predict(test.iloc[:, :4])
    history.append(balanced_accuracy_score(test.outcome, pred))

print("runs:", np.round(history, 3))
print("mean:", np.mean(history))
print("spread:", np.std(history))
