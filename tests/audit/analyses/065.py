import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import r2_score, mean_absolute_error

df = pd.read_csv("houses.csv")
df.info()
print(df.price.describe())
print(df.zone.unique())
print(df.sort_values("price").tail(3))
df["new_build"] = df.year >= 2005

df["lot"] = df.lot.fillna(0)
df["zone"] = df.zone.astype("category").cat.codes
X = df.drop(columns=["id", "price"])
y = df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=3)
print(X_train.shape, X_test.shape)

rf = RandomForestRegressor(n_estimators=15)
rf.fit(X, y)
print("test R2", r2_score(y_test, rf.predict(X_test)))

mae = mean_absolute_error(y_test, rf.predict(X_test))
print("test MAE", mae)
for pair in zip(X.columns, rf.feature_importances_):
    print(pair)
