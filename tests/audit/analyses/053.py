import pandas as pd
from sklearn.linear_model import HuberRegressor
from sklearn.model_selection import train_test_split
from sklearn.metrics import median_absolute_error, explained_variance_score


class Cleaner:
    def learn(self, d):
        q1, q3 = d.quantile(0.25), d.quantile(0.75)
        self.lo = q1 - 1.5 * (q3 - q1)
        self.hi = q3 + 1.5 * (q3 - q1)
        self.mid = d.median()
        return self

    def apply(self, d):
        d = d.fillna(self.mid).clip(self.lo, self.hi, axis=1)
        return (d - self.mid) / (self.hi - self.lo)


h = pd.read_csv("houses.csv")
print(h.skew(numeric_only=True))

A, B, a, b = train_test_split(h[["area", "rooms", "year", "lot"]], h.price / 1e5, random_state=2)

cleaner = Cleaner().learn(A)
huber = HuberRegressor().fit(cleaner.apply(A), a)
b_hat = huber.predict(cleaner.apply(B))

print("median error", median_absolute_error(b, b_hat))
print("explained", explained_variance_score(b, b_hat))
