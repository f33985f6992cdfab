import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler, OneHotEncoder
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.metrics import r2_score

homes = pd.read_csv("houses.csv", index_col=0)
print(homes.dtypes)
print(homes.groupby("zone").price.median())
homes["zone"] = homes.zone.str.title()

y = np.log(homes.pop("price"))
prep = ColumnTransformer([
    ("n", make_pipeline(SimpleImputer(), StandardScaler()), ["area", "lot", "year"]),
    ("c", OneHotEncoder(), ["zone"]),
])
model = make_pipeline(prep, Ridge())
X_a, X_b, y_a, y_b = train_test_split(homes, y, random_state=2)
model.fit(X_a, y_a)
print(r2_score(np.exp(y_b), np.exp(model.predict(X_b))))

model.fit(homes, y)
print("quote:", np.exp(model.predict(homes.tail(1))))

names = model[0].get_feature_names_out()
print(pd.Series(model[1].coef_, names))
