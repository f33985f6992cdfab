import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.preprocessing import TargetEncoder
from sklearn.metrics import mean_absolute_error

sales = pd.read_csv("houses.csv")
print(sales.district.value_counts())

sales = sales[sales.area > 40].copy()
sales["lot"] = sales.lot.fillna(-1)
sales["price"] = sales.price / 1000

te = TargetEncoder(target_type="continuous")
te.fit(sales[["district"]], sales.price)
sales["district_value"] = te.transform(sales[["district"]])[:, 0]
print(sales.groupby("district").district_value.first())

learn = sales.sample(frac=0.75, random_state=3)
check = sales[~sales.id.isin(learn.id)]

keep = ["area", "rooms", "year", "lot", "district_value"]

gbr = GradientBoostingRegressor(n_estimators=40, random_state=3)
gbr.fit(learn[keep], learn.price)

estimate = gbr.predict(check[keep])
print("MAE (thousands):", mean_absolute_error(check.price, estimate))
print("R2:", gbr.score(check[keep], check.price))

print(check.assign(estimate=estimate).head())
