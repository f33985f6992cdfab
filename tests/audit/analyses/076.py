import pandas as pd
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import cross_val_predict, KFold
from sklearn.metrics import mean_absolute_percentage_error, max_error

flats = pd.read_csv("houses.csv")
flats["per_m2"] = flats.price / flats.area
print(flats.groupby("district").per_m2.mean().round())

flats["premium"] = flats.district.isin(["hills"]).astype(int)
traits = flats[["area", "rooms", "year", "premium"]]

comparables = make_pipeline(
    StandardScaler(),
    KNeighborsRegressor(n_neighbors=7, weights="distance"),
)

folds = KFold(n_splits=5, shuffle=True, random_state=99)
flats["valuation"] = cross_val_predict(comparables, traits, flats.price, cv=folds)

err = mean_absolute_percentage_error(flats["valuation"], flats["price"])
print("valuations are off by {:.1%} of the sale price".format(err))
print("largest miss", max_error(flats["price"], flats["valuation"]))

flats["diff"] = flats.valuation - flats.price
bargains = flats.nlargest(5, "diff")
print("possible bargains")
print(bargains[["id", "district", "price", "valuation"]])
