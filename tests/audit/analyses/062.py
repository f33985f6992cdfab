import pandas as pd
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import ElasticNet

props = pd.read_csv("houses.csv")
overview = props.fillna({"age": props.age.median()})
print(overview.groupby("district")[["age", "price"]].mean())

props["price"] = props.price / 1000
X = props[["area", "rooms", "age"]]
net = make_pipeline(SimpleImputer(), StandardScaler(), ElasticNet(alpha=0.1))
mae = -cross_val_score(net, X, props.price, groups=props.district,
                       cv=GroupKFold(3), scoring="neg_mean_absolute_error")
print("MAE by fold", mae.round(1))

net.fit(X, props.price)
print(dict(zip(X.columns, net[-1].coef_)))
