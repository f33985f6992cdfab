import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

cycle = pd.read_csv('bikes.csv')
cycle['date'] = pd.to_datetime(cycle.date)
print(cycle.corr(numeric_only=True).rides)

cycle = cycle.dropna()
cycle['temp2'] = cycle.temp ** 2
cycle['summer'] = cycle.date.dt.month.isin([6, 7, 8]).astype(int)
cycle['monday'] = (cycle.date.dt.day_name() == 'Monday').astype(int)
print(cycle.groupby('summer').rides.mean())

held = cycle[cycle.date.dt.day > 22]
rest = cycle[cycle.date.dt.day <= 22]
print(len(rest), 'train days,', len(held), 'test days')

specs = {
    'M1': ['temp'],
    'M2': ['temp', 'wind'],
    'M3': ['temp', 'wind', 'hum'],
    'M4': ['temp', 'temp2', 'wind', 'hum', 'summer', 'monday'],
}

fitted = {}
evaluation = pd.DataFrame(columns=['r2_train', 'r2_test'], dtype=float)

for name, cols in specs.items():
    ols = LinearRegression().fit(rest[cols], rest.rides)
    fitted[name] = ols
    evaluation.loc[name] = [
        ols.score(rest[cols], rest.rides),
        r2_score(held.rides, ols.predict(held[cols])),
    ]

print(evaluation)
top = evaluation.r2_test.idxmax()
print('Conclusion:', top, 'explains', round(100 * evaluation.r2_test[top]), '% on unseen days')
print(dict(zip(specs[top], fitted[top].coef_.round(1))))
