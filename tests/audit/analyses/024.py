import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler, OneHotEncoder
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

housing = pd.read_csv("houses.csv")
labels = housing.pop("price")
numeric = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
full = make_column_transformer(
    (numeric, ["area", "rooms", "age"]),
    (OneHotEncoder(), ["district"]))
prepared = full.fit_transform(housing)
print(prepared.shape)

A, B, a, b = train_test_split(prepared, labels, random_state=17)
ridge = Ridge(alpha=3).fit(A, a)
print("R2", ridge.score(B, b))
