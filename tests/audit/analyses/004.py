import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.impute import SimpleImputer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

df = pd.read_csv("loans.csv")
numbers = df.select_dtypes("number").drop(columns="id")
view = numbers.fillna(numbers.mean())
view = (view - view.mean()) / view.std()
print(view.corr().round(2))
print(view.groupby(df.home).mean())

X = numbers.drop(columns="default")
y = numbers["default"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=17)

imp = SimpleImputer()
X_train = pd.DataFrame(imp.fit_transform(X_train), columns=X.columns)
X_test = pd.DataFrame(imp.transform(X_test), columns=X.columns)
for frame in (X_train, X_test):
    frame["ratio"] = frame.amount / frame.income

lda = LinearDiscriminantAnalysis()
lda.fit(X_train, y_train)
print(confusion_matrix(y_true=y_test, y_pred=lda.predict(X_test)))
