import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import Lasso
from sklearn.metrics import mean_squared_error

ames = pd.read_csv('houses.csv')
print(ames.columns.tolist())
missing = ames.isna().sum()
print(missing[missing > 0])

ames = ames.drop(['Id', 'lot'], axis=1)
ames['modern'] = (ames.built > 1990).astype(int)
ames = ames.join(pd.get_dummies(ames.pop('zone'), dtype=int))

s = StandardScaler()
for column in ('area', 'rooms', 'built'):
    ames[column] = s.fit_transform(ames[[column]])
    ames[column] = ames[column].round(2)
print(ames.head())

learn = ames.sample(frac=.7, random_state=6)
check = ames.drop(learn.index)


def xy(t):
    return t.drop(columns='price'), t['price']


lasso = Lasso(alpha=0.8)
lasso.fit(*xy(learn))

X, y = xy(check)
print('rmse', mean_squared_error(y, lasso.predict(X)) ** .5)
print('r2', lasso.score(X, y))
print('zeroed:', list(X.columns[lasso.coef_ == 0]))

formula = f'price = {lasso.intercept_:.1f}'
for name, w in zip(X.columns, lasso.coef_):
    if w:
        formula += f' {w:+.1f}*{name}'
print(formula)
