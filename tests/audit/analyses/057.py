import pandas as pd
from sklearn.utils import resample
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import classification_report

df = pd.read_csv("churn.csv")
df["monthly"] = df.monthly.fillna(0)
df["year"] = pd.to_datetime(df.joined).dt.year
test = df.sample(frac=0.3, random_state=2)
df = df.drop(test.index)

stay = df[df.churn == "No"]
left = df[df.churn == "Yes"]
left = resample(left, n_samples=len(stay), random_state=2)
df = pd.concat([stay, left]).sample(frac=1, random_state=2)

cols = ["tenure", "monthly", "calls", "year"]
clf = DecisionTreeClassifier(max_depth=3, random_state=0)
clf.fit(df[cols], df.churn)
print(classification_report(y_pred=clf.predict(test[cols]), y_true=test.churn))
