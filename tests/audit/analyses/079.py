import numpy as np
from sklearn.datasets import load_digits
from sklearn.preprocessing import Normalizer
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from sklearn.metrics import confusion_matrix, cohen_kappa_score

digits = load_digits(n_class=5)
print(digits.images.shape)
pixels = np.sqrt(digits.data)
pixels = Normalizer().fit_transform(pixels)

parts = train_test_split(pixels, digits.target, test_size=0.5, random_state=3)
train_x, test_x, train_y, test_y = parts
machine = SVC(kernel="linear")
machine.fit(train_x, train_y)
answer = machine.predict(test_x)

print(confusion_matrix(test_y, answer))
print("kappa", cohen_kappa_score(answer, test_y))
