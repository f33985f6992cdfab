import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.preprocessing import PolynomialFeatures
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import train_test_split
from sklearn.metrics import r2_score, root_mean_squared_error

frame = load_diabetes(as_frame=True, scaled=False).frame
print(frame.corr().target.sort_values())

base = frame[["age", "bmi", "bp", "s5"]] / [100, 10, 100, 1]

poly = PolynomialFeatures(2, include_bias=False)
design = poly.fit_transform(base)
print(poly.get_feature_names_out())

D_tr, D_te, t_tr, t_te = train_test_split(design, frame.target, random_state=19)

ridge = RidgeCV(alphas=np.logspace(-2, 2, 9))
ridge.fit(D_tr, t_tr)
print("alpha", ridge.alpha_)

summary = {}
for part, D, t in [("train", D_tr, t_tr), ("test", D_te, t_te)]:
    fitted = ridge.predict(D)
    summary[part] = {"r2": r2_score(t, fitted),
                     "rmse": root_mean_squared_error(fitted, t)}

print(pd.DataFrame(summary))
