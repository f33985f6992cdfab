import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import classification_report

iris = datasets.load_iris()
df = pd.DataFrame(iris.data, columns=['sl', 'sw', 'pl', 'pw'])
df['species'] = iris.target_names[iris.target]
print(df.sample(5, random_state=0))
print(df.groupby('species').agg(['mean', 'std']).T)
print(df.duplicated().sum())

df['petal_area'] = df.pl * df.pw
x = df.drop(columns='species').values
y = df.species.to_numpy()
x_train, x_test, y_train, y_test = train_test_split(
    x, y, test_size=0.4, random_state=4)

# elbow method
error_rate = []
for i in range(1, 13):
    knn = KNeighborsClassifier(n_neighbors=i)
    knn.fit(x_train, y_train)
    pred_i = knn.predict(x_test)
    error_rate.append(np.mean(pred_i != y_test))

print(np.round(error_rate, 3))
k = int(np.argmin(error_rate)) + 1

knn = KNeighborsClassifier(n_neighbors=k)
knn.fit(x_train, y_train)
pred = knn.predict(x_test)
print('WITH K =', k)
print(classification_report(y_test, pred))

# a flower from the garden
sl, sw, pl, pw = 6.0, 2.9, 4.6, 1.5
mine = [[sl, sw, pl, pw, pl * pw]]
print(knn.predict(mine))
print(knn.kneighbors(mine)[0].round(2))
