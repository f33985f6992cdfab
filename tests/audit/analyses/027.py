import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

diab = pd.read_csv("patients.csv")
print(diab.describe().T)
print("zero glucose:", (diab.glucose == 0).sum())
diab["glucose"] = diab["glucose"].replace(0, diab["glucose"].median())
diab = diab[diab.bmi.notna()]
diab["obese"] = diab.bmi > 30

features = ["age", "glucose", "bp", "bmi", "obese"]
train, test = train_test_split(diab, test_size=0.3, random_state=9)
rf = RandomForestClassifier(n_estimators=20, random_state=0)
rf.fit(train[features], train["sick"])
print("train", rf.score(train[features], train["sick"]))
print("test", rf.score(test[features], test["sick"]))

for f, w in zip(features, rf.feature_importances_):
    print(f, round(w, 2))
