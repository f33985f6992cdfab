import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score, median_absolute_error


market = pd.read_csv("houses.csv").set_index("id")
print(market.zone.value_counts())
market["garden"] = market.lot.notna().astype(int)
market["decade"] = market.year // 10

holdout = market.sample(n=110, random_state=52)
work = market.drop(holdout.index)

zone_price = work.groupby("zone").price.mean()
work = work.assign(zone=work.zone.map(zone_price))
holdout = holdout.assign(zone=holdout.zone.map(zone_price))

keep = ["area", "rooms", "decade", "garden", "zone"]
ols = LinearRegression().fit(work[keep], work.price)
holdout["guess"] = ols.predict(holdout[keep])
holdout["miss"] = holdout.price - holdout.guess

print(holdout.nlargest(3, "miss"))
print(r2_score(holdout.price, holdout.guess))
print(median_absolute_error(holdout.guess, holdout.price))
