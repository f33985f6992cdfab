import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

df = pd.read_csv("houses.csv")
df = df[df.age.notnull()]
print(df.corr(numeric_only=True))
X = df[["area", "rooms", "age"]].values
y = df["price"].values
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=100)

scaler = MinMaxScaler()
X_train_s = scaler.fit_transform(X_train)
X_test_s = scaler.transform(X_test)
lm = LinearRegression()
lm.fit(X_train_s, y_train)
predictions = lm.predict(X_test)
print(mean_absolute_error(y_test, predictions))
