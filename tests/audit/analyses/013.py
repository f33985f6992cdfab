import pandas as pd
from sklearn.tree import DecisionTreeRegressor
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_absolute_error


def try_depth(depth):
    t = DecisionTreeRegressor(max_depth=depth, random_state=0)
    t.fit(X_fit, y_fit)
    return mean_absolute_error(y_out, t.predict(X_out))


listings = pd.read_csv("houses.csv")
print(listings.columns)
listings = listings.dropna(axis=0)
print(len(listings), "complete rows")

listings["hills"] = listings.district.eq("hills")
X = listings[["area", "rooms", "year", "lot", "hills"]]
y = listings.price

X_fit, X_out, y_fit, y_out = train_test_split(X, y, random_state=0)

errors = {d: try_depth(d) for d in [2, 3, 4, 6, 8, 12]}
for d, e in errors.items():
    print("depth %2d  MAE %d" % (d, e))

winner = min(errors, key=errors.get)
print("Conclusion: depth", winner)
print("On new houses we expect to be off by", round(errors[winner]))
