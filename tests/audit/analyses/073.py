import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import mean_squared_error, r2_score

homes = pd.read_csv("houses.csv")
print(homes.shape)
homes = homes.dropna()
print(homes.groupby("district").price.median())
homes = pd.get_dummies(homes, columns=["district"])
y = np.log(homes.pop("price"))

gb = GradientBoostingRegressor(n_estimators=30)
gb.fit(homes, y)
pred = gb.predict(homes)

print("Model performance")
print("RMSE", np.sqrt(mean_squared_error(y, pred)))
print("R2", r2_score(y, pred))
print(np.exp(pred[:5]))
