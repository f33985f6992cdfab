import numpy as np
from sklearn.datasets import load_wine
from sklearn.linear_model import Perceptron
from sklearn.metrics import accuracy_score


def standardize(M):
    return (M - np.mean(M, axis=0)) / np.std(M, axis=0)


def split(M, t, ratio, seed):
    rs = np.random.RandomState(seed)
    idx = np.arange(M.shape[0])
    rs.shuffle(idx)
    n = int(ratio * len(idx))
    return M[idx[:n]], M[idx[n:]], t[idx[:n]], t[idx[n:]]


def main():
    data, target = load_wine(return_X_y=True)
    print("samples:", data.shape[0], "features:", data.shape[1])
    print("ranges:", np.ptp(data, axis=0).round(1))

    trX, teX, trT, teT = split(data, target, 0.7, 13)
    print("train classes", np.bincount(trT))
    print("test classes", np.bincount(teT))

    trX = standardize(trX)
    teX = standardize(teX)

    ppn = Perceptron(eta0=0.1, random_state=1)
    ppn.fit(trX, trT)

    out = ppn.predict(teX)
    print("Misclassified examples: %d" % (teT != out).sum())
    print("Accuracy: %.3f" % accuracy_score(teT, out))


if __name__ == "__main__":
    main()
