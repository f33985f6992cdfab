import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import Lasso

df = pd.read_csv("bikes.csv").drop(columns="date")
print(df.describe())
df["hum"] = df.hum / 100
df["wind"] = df.wind.clip(upper=40)
print(df.corr().rides)

train = df.iloc[:300].copy()
test = df.iloc[300:].copy()
sc = StandardScaler()
for c in ["temp", "hum", "wind"]:
    train[c] = sc.fit_transform(train[[c]]).round(3)
    test[c] = sc.transform(test[[c]]).round(3)

y_train = train.pop("rides")
y_test = test.pop("rides")
lasso = Lasso(alpha=0.5).fit(train, y_train)
print(dict(zip(train.columns, lasso.coef_)))
print(lasso.score(test, y_test))

resid = y_test - lasso.predict(test)
print("mean residual", resid.mean())
print("largest", resid.abs().max())
print("iterations", lasso.n_iter_)
