import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import classification_report, accuracy_score

def report(a, b):
    print("accuracy:", accuracy_score(a, b))
    print(classification_report(a, b))

wine = pd.read_csv("wines.csv")
print(wine.duplicated().sum(), "repeated rows")
wine = wine.drop_duplicates()
X = wine.iloc[:, :-1].values
y = wine.iloc[:, -1].values

X1, X2, y1, y2 = train_test_split(X, y, test_size=0.3, random_state=11)
et = ExtraTreesClassifier(20, random_state=0)
et.fit(X1, y1)
res = et.predict(X2)
report(res, y2)
