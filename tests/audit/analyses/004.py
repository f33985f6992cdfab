import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report

people = pd.read_csv("patients.csv").dropna()
print(people.groupby("smoker").sick.mean())
cols = ["age", "bmi", "glucose", "bp"]

learn = people.sample(frac=0.7, random_state=43)
check = people.loc[~people.index.isin(learn.index)]

A = learn[cols]
A = (A - A.mean()) / A.std()
B = check[cols]
B = (B - B.mean()) / B.std()

logreg = LogisticRegression()
logreg.fit(A, learn.sick)
result = logreg.predict(B)
print(classification_report(result, check.sick))
