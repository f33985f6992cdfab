import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import r2_score, mean_squared_error

house = pd.read_csv("houses.csv")
print(house.head())
print(house.groupby("district").price.median().sort_values())

house.drop(["id", "lot"], axis=1, inplace=True)
house["age"] = 2024 - house.pop("year")
house = pd.get_dummies(house, drop_first=True)

x = house.drop("price", axis=1)
y = np.log(house["price"])

x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.33, random_state=4)

lm = LinearRegression()
lm.fit(x_train, y_train)
predictions = lm.predict(x_test)

print("RMSE:", np.sqrt(mean_squared_error(predictions, y_test)))
print("R2:", r2_score(predictions, y_test))

coef = pd.DataFrame(lm.coef_, x.columns, columns=["Coefficient"])
print(coef)
residuals = y_test - predictions
print(residuals.describe())
