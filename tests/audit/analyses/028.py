import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn import metrics

diab = pd.read_csv("clinic.csv")
print(diab.shape)
print(diab.corr().round(2))
diab = diab.drop_duplicates()
print(diab.age.value_counts(bins=4))

print((diab == 0).sum())
diab["glucose"] = diab["glucose"].replace(0, diab["glucose"].mean())
diab["bmi"] = diab["bmi"].replace(0, diab["bmi"].mean())

X = diab.drop("outcome", axis=1)
Y = diab["outcome"]
X_train, X_test, Y_train, Y_test = train_test_split(X, Y, random_state=12)

lr = LogisticRegression(max_iter=400)
lr.fit(X_train, Y_train)
print(metrics.classification_report(lr.predict(X_test), Y_test))

person = pd.DataFrame([[150, 80, 34.0, 50]], columns=X.columns)
if lr.predict(person)[0]:
    print("diabetic")
else:
    print("not diabetic")
