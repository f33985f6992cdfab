import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import r2_score

listing = pd.read_csv("houses.csv").sample(frac=1, random_state=33)
train = listing.iloc[:220].copy()
valid = listing.iloc[220:].copy()

by_district = train.groupby("district").price.mean()
typical_age = train.age.median()
for d in [train, valid]:
    d["district"] = d.district.map(by_district)
    d["age"] = d.age.fillna(typical_age)

y_train = train.pop("price")
y_valid = valid.pop("price")
rf = RandomForestRegressor(n_estimators=15, random_state=0).fit(train, y_train)

for tag, X, y in [("train", train, y_train), ("valid", valid, y_valid)]:
    print(tag, r2_score(y, rf.predict(X)))
