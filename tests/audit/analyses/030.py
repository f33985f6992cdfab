import pandas as pd
from sklearn.utils import resample, shuffle
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

df = pd.read_csv('clinic.csv')
print(df.head(3))
print(df.sick.value_counts())
print(pd.crosstab(df.smoker, df.sick))

df['age_band'] = pd.cut(df.age, [0, 35, 50, 65, 120], labels=False)
df['no_insulin'] = df.insulin.eq(0)

df, holdout = train_test_split(df, test_size=0.25, random_state=8)

majority = df[df.sick == 0]
minority = df[df.sick == 1]
minority = resample(minority,
                    replace=True,
                    n_samples=len(majority),
                    random_state=8)
df = shuffle(pd.concat([majority, minority]), random_state=8)
print(df.sick.value_counts())

X = df.drop('sick', axis=1)
y = df.sick
gb = GradientBoostingClassifier(n_estimators=25, random_state=8)
gb.fit(X, y)

X = holdout.drop('sick', axis=1)
y = holdout.sick
print('balanced acc', balanced_accuracy_score(y, gb.predict(X)))
y_pred = gb.predict_proba(X)[:, 1]
print('auc', roc_auc_score(y, y_pred))

holdout = holdout.assign(risk=y_pred)
by_band = holdout.groupby('age_band').agg(
    n=('risk', 'size'),
    risk=('risk', 'mean'),
)
print(by_band)
