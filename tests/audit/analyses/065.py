import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score, recall_score
from sklearn.model_selection import train_test_split

data = pd.read_csv("clinic.csv")
data.info()
print("dupes:", data.duplicated().sum())
data = data.drop_duplicates()
data = data[data.bmi > 0]
print(data.groupby("sick").mean())

pos = data[data.sick == 1]
neg = data[data.sick == 0]
print(len(pos), len(neg))
pos = pos.sample(len(neg), replace=True, random_state=3)
data = pd.concat([neg, pos]).reset_index(drop=True)

data["obese"] = (data.bmi >= 30).astype(int)
data["ratio"] = data.insulin / data.glucose
target = data.pop("sick")

a, b, ya, yb = train_test_split(data, target, test_size=.3, random_state=3)

forest = RandomForestClassifier(
    n_estimators=20,
    min_samples_leaf=2,
    random_state=3,
)
forest.fit(a, ya)
out = forest.predict(b)

print("F1", f1_score(yb, out))
print("Recall", recall_score(yb, out))

for name, imp in zip(data.columns, forest.feature_importances_):
    print(name.ljust(10), "#" * int(imp * 60))

missed = b[(out == 0) & (yb == 1)]
print("missed patients:", len(missed))
print(missed[["glucose", "bmi", "age"]].head())
