import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

heart = pd.read_csv("clinic.csv")
healthy = len(heart[heart.sick == 0])
print("Healthy: {:.2f}%".format(healthy / len(heart) * 100))
print(heart.groupby("smoker").mean())

heart = heart[heart.bmi != 0].copy()
continuous = ["glucose", "bp", "bmi", "insulin", "age"]
for col in continuous:
    m = heart[col].mean()
    s = heart[col].std()
    heart[col] = (heart[col] - m) / s
print(heart.head())

y = heart.sick.values
x = heart.drop(["sick"], axis=1)
x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.2, random_state=0)

accuracies = {}

lr = LogisticRegression()
lr.fit(x_train, y_train)
accuracies["Logistic Regression"] = lr.score(x_test, y_test) * 100

knn = KNeighborsClassifier(n_neighbors=7)
knn.fit(x_train, y_train)
accuracies["KNN"] = knn.score(x_test, y_test) * 100

svm = SVC(random_state=1)
svm.fit(x_train, y_train)
accuracies["SVM"] = svm.score(x_test, y_test) * 100

for k, v in accuracies.items():
    print("{} Test Accuracy {:.2f}%".format(k, v))
print("We recommend", max(accuracies, key=accuracies.get))
