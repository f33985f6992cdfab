import statistics
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score

cancer = load_breast_cancer()
print(cancer.target_names)
malignant = 1 - cancer.target


def one_run(seed):
    a, b, ya, yb = train_test_split(cancer.data, malignant, random_state=seed)

    sc = StandardScaler().fit(a)
    pca = PCA(5).fit(sc.transform(a))
    a = pca.transform(sc.transform(a))
    b = pca.transform(sc.transform(b))

    model = LogisticRegression().fit(a, ya)
    return recall_score(yb, model.predict(b))


runs = [one_run(s) for s in range(6)]

print("all runs", [round(r, 3) for r in runs])
print("mean sensitivity", statistics.mean(runs))
print("sd", statistics.stdev(runs))
