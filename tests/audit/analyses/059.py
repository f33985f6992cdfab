import pandas as pd
from sklearn.preprocessing import LabelEncoder
from imblearn.over_sampling import RandomOverSampler
from sklearn.model_selection import cross_validate, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

SEED = 33
df = pd.read_csv("train.csv")
print(pd.crosstab(df.pclass, df.survived))
df = df.drop(columns=["pid", "age"])
enc = LabelEncoder()
for c in ["sex", "port"]:
    df[c] = enc.fit_transform(df[c])

y = df["survived"]
X = df.drop(columns="survived")
ros = RandomOverSampler(random_state=SEED)
X_bal, y_bal = ros.fit_resample(X, y)
print(len(X), "->", len(X_bal))

result = cross_validate(
    DecisionTreeClassifier(random_state=SEED),
    X_bal,
    y_bal,
    cv=StratifiedKFold(5, shuffle=True, random_state=SEED),
    scoring=["accuracy", "f1"],
)
print(pd.DataFrame(result).mean())
