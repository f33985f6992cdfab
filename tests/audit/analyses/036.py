import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_absolute_error, r2_score

homes = pd.read_csv("houses.csv", index_col="id")
print(homes.price.describe())

homes["no_lot"] = homes.lot.isna()
homes["lot"] = homes.lot.fillna(0)
homes["room_size"] = homes.area / homes.rooms
homes["district"] = homes.district.astype("category").cat.codes

y = homes.price
X = homes.drop(columns="price")

train_X, val_X, train_y, val_y = train_test_split(X, y, random_state=1)

forest = RandomForestRegressor(n_estimators=15, random_state=1)
forest.fit(train_X, np.log1p(train_y))
val_preds = np.expm1(forest.predict(val_X))

print("Validation MAE: {:,.0f}".format(mean_absolute_error(val_preds, val_y)))
print("Validation R2:", r2_score(val_y, val_preds))

# more data for the final model
forest.fit(X, np.log1p(y))
my_house = X.iloc[[0]].assign(area=155, year=2001)
print(np.expm1(forest.predict(my_house)))
