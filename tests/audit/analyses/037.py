import pandas as pd
from sklearn.preprocessing import RobustScaler
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from sklearn.metrics import precision_score, recall_score

df = pd.read_csv("heart.csv")
print(df.head())
print("duplicates", df.duplicated().sum())
for name in df:
    print(name, df[name].nunique())

df.drop_duplicates(inplace=True)
scaler = RobustScaler()
for col in ["age", "chol", "hr"]:
    df[col] = scaler.fit_transform(df[col].values.reshape(-1, 1))
df = df.round(2)
df = pd.get_dummies(df, columns=["cp"])

y = df.pop("target")
tx, vx, ty, vy = train_test_split(df, y, test_size=0.3, random_state=21)
svc = SVC(kernel="linear").fit(tx, ty)
print(precision_score(vy, svc.predict(vx)))

coef = pd.Series(svc.coef_[0], df.columns)
print(coef.abs().nlargest(4))
print(recall_score(vy, svc.predict(vx)))
