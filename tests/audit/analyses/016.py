import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder
from sklearn.pipeline import Pipeline
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_absolute_error

h = pd.read_csv("houses.csv")
X, y = h.drop(columns="price"), h.price
prep = ColumnTransformer([
    ("n", SimpleImputer(), ["area", "rooms", "age"]),
    ("c", OneHotEncoder(), ["district"])])
pipe = Pipeline([("prep", prep), ("reg", Ridge())])
Xa, Xb, ya, yb = train_test_split(X, y, random_state=8)
pipe.fit(Xa, ya)
print("MAE", mean_absolute_error(pipe.predict(Xb), yb))
pipe.fit(X, y)
print(pipe.predict(X.head(3)))
