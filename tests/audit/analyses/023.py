import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.metrics import confusion_matrix, f1_score

def tidy(table):
    table = table.copy()
    table.columns = table.columns.str.upper()
    table["OWNER"] = table.HOME.ne("rent").astype(int)
    table = table.drop(columns=["ID", "HOME"])
    table.fillna(table.median(), inplace=True)
    table["INCOME"] = np.log(table.INCOME)
    return table

bank = pd.read_csv("loans.csv")
print("gaps before", bank.isna().sum().sum())
bank = tidy(bank)
print("gaps after", bank.isna().sum().sum())

y = bank.DEFAULT
X = bank.drop(columns="DEFAULT")
estimator = make_pipeline(StandardScaler(), LogisticRegression())

pred = cross_val_predict(estimator, X, y, cv=5)
print(confusion_matrix(y, pred))
print(f1_score(y, pred))
