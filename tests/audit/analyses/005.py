import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import GradientBoostingRegressor
from sklearn import metrics

class Cleaner:
    def learn(self, d):
        self.low = d.quantile(0.02)
        self.high = d.quantile(0.98)
        self.mid = d.median()
        return self

    def apply(self, d):
        return d.fillna(self.mid).clip(self.low, self.high, axis=1)

estate = pd.read_csv("houses.csv")
print(estate.price.describe())
X = estate[["area", "rooms", "year", "lot"]].astype(float)
X_old, X_new, p_old, p_new = train_test_split(X, estate.price, random_state=15)

cleaner = Cleaner().learn(X_old)
booster = GradientBoostingRegressor(n_estimators=30, max_depth=2)
booster.fit(cleaner.apply(X_old), p_old)

print("train", metrics.r2_score(p_old, booster.predict(cleaner.apply(X_old))))
print("test", metrics.r2_score(p_new, booster.predict(cleaner.apply(X_new))))
