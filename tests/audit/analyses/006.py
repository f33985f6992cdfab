import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso
from sklearn.model_selection import train_test_split
from sklearn import metrics

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
print(X.corrwith(y).round(2))
X["bmi_bp"] = X.bmi * X.bp / 100
Xtr, Xte, ytr, yte = train_test_split(X, y, test_size=0.2, random_state=13)

las = Lasso(alpha=1.0, max_iter=3000)
las.fit(Xtr, ytr)
table = pd.DataFrame({"fitted": las.predict(Xte), "actual": yte})
print(table.head())

mae = metrics.mean_absolute_error(table.fitted, table.actual)
r2 = metrics.r2_score(table.fitted, table.actual)
print("MAE", mae)
print("R2", r2)
