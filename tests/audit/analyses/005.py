import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import root_mean_squared_error

sales = pd.read_csv("houses.csv")
sales = sales.drop(columns=["age"])
print(sales.district.value_counts())

level = sales.groupby("district")["price"].mean()
sales["district_level"] = sales["district"].map(level)
sales["room_size"] = sales.area / sales.rooms

X = sales[["area", "room_size", "district_level"]]
y = sales.price
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=32)
ols = LinearRegression().fit(X_train, y_train)

print(dict(zip(X.columns, ols.coef_)))
print("RMSE", root_mean_squared_error(y_test, ols.predict(X_test)))
