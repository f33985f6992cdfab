import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.linear_model import ElasticNet
from sklearn.model_selection import KFold
from sklearn.metrics import mean_squared_error

housing = pd.read_csv("houses.csv").drop(columns="id")
labels = np.log(housing.pop("price")).values
num_attribs = housing.select_dtypes("number").columns.tolist()
print(num_attribs)

full_pipeline = ColumnTransformer([
    ("num", make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), num_attribs),
    ("cat", OneHotEncoder(), ["district"]),
])
prepared = full_pipeline.fit_transform(housing)
print(prepared.shape)

rmses = []
for i, j in KFold(5, shuffle=True, random_state=42).split(prepared):
    enet = ElasticNet(alpha=0.002)
    enet.fit(prepared[i], labels[i])
    rmses.append(mean_squared_error(labels[j], enet.predict(prepared[j])) ** 0.5)

print("Scores:", rmses)
print("Mean:", np.mean(rmses))
