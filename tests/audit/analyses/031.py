import pandas as pd
from sklearn.tree import DecisionTreeRegressor
from sklearn.metrics import mean_absolute_error

melb = pd.read_csv('houses.csv')
print(melb.describe().loc[['min', '50%', 'max']])

melb = pd.get_dummies(melb, columns=['zone'], prefix='in')
melb['lot'] = melb['lot'].fillna(-999)
melb = melb.sample(frac=1, random_state=15).reset_index(drop=True)

n = len(melb)
n_val = n_test = n // 5
n_train = n - n_val - n_test

df_train = melb.iloc[:n_train]
df_val = melb.iloc[n_train:n_train + n_val]
df_test = melb.iloc[n_train + n_val:]
print(len(df_train), len(df_val), len(df_test))

base = [c for c in melb.columns if c not in ('Id', 'price')]


def get_mae(leaves, fit_on, judge_on):
    model = DecisionTreeRegressor(max_leaf_nodes=leaves, random_state=0)
    model.fit(fit_on[base], fit_on.price)
    return mean_absolute_error(judge_on.price, model.predict(judge_on[base]))


scores = {k: get_mae(k, df_train, df_val) for k in [4, 8, 16, 32, 64]}
for k, v in scores.items():
    print('Max leaf nodes: %d \t Mean Absolute Error: %d' % (k, v))

best_size = min(scores, key=scores.get)

df_full = pd.concat([df_train, df_val])
mae = get_mae(best_size, df_full, df_test)

print('chosen size', best_size)
print('test MAE', round(mae, 1))
