import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import PoissonRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_absolute_percentage_error as mape
from sklearn.metrics import mean_absolute_error as mae

hire = pd.read_csv('bikes.csv', parse_dates=[0])
print(hire.dtypes)
print('mean', hire.rides.mean(), 'variance', hire.rides.var())

hire = hire[hire.rides > 20]
hire['quarter'] = hire.date.dt.quarter
hire['feels'] = hire.temp - 0.2 * hire.wind
print(hire.groupby('quarter')[['feels', 'rides']].median())

X = hire[['feels', 'hum', 'wind']]
y = hire.rides

X_a, X_b, y_a, y_b = train_test_split(X, y, test_size=0.2, shuffle=False)

glm = make_pipeline(
    SimpleImputer(),
    StandardScaler(),
    PoissonRegressor(alpha=0.1),
)
glm.fit(X_a, y_a)

compare = pd.DataFrame({
    'Predicted': glm.predict(X_b),
    'Actual': y_b,
})
print(compare.head(8).round())

print('MAE ', mae(compare.Predicted, compare.Actual))
print('MAPE', mape(compare.Predicted, compare.Actual))

bias = (compare.Predicted - compare.Actual).mean()
print('over' if bias > 0 else 'under', 'by', abs(round(bias)))
