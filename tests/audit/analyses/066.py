from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier


data = load_breast_cancer(as_frame=True).frame
print(data.shape)
print(data.isnull().values.any())
print(data.groupby("target")["mean radius"].mean())

print(data.corr()["target"].sort_values().head())
y = data.target.values
x = data.drop(["target"], axis=1)
x = (x - x.min()) / (x.max() - x.min())

x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=42)

knn = KNeighborsClassifier(n_neighbors=7)
knn.fit(x_train, y_train)
print("train", knn.score(x_train, y_train))
print("test", knn.score(x_test, y_test))

wrong = x_test[knn.predict(x_test) != y_test]
print("misclassified:", len(wrong))
print(wrong.iloc[:, :4])
