import numpy as np
from sklearn.datasets import load_digits
from sklearn.preprocessing import Normalizer, LabelEncoder
from sklearn.neighbors import KNeighborsClassifier
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.metrics import f1_score, top_k_accuracy_score

bunch = load_digits()
pixels = bunch.data[::2]
names = np.array(["d%d" % t for t in bunch.target[::2]])
print("ink per image", pixels.sum(axis=1).mean())

# remove the effect of pen pressure
pixels = pixels - pixels.mean(axis=1, keepdims=True)
pixels = Normalizer().fit_transform(pixels)

codes = LabelEncoder().fit_transform(names)

splitter = StratifiedShuffleSplit(n_splits=1, test_size=0.3, random_state=8)
for train_index, test_index in splitter.split(pixels, codes):
    X_train, X_test = pixels[train_index], pixels[test_index]
    y_train, y_test = codes[train_index], codes[test_index]

nn = KNeighborsClassifier(5).fit(X_train, y_train)

votes = nn.predict_proba(X_test)
first = votes.argmax(axis=1)

print("macro F1", f1_score(y_test, first, average="macro"))
print("top-2", top_k_accuracy_score(y_test, votes, k=2))
