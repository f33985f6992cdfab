import statistics
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import Perceptron

def experiment(X, y, seed):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
    sc = StandardScaler()
    X_train = sc.fit_transform(X_train)
    X_test = sc.transform(X_test)
    net = Perceptron(random_state=0).fit(X_train, y_train)
    return net.score(X_test, y_test)

def main():
    X, y = load_wine(return_X_y=True)
    runs = [experiment(X, y, s) for s in range(6)]
    print(statistics.mean(runs), "+/-", statistics.stdev(runs))

if __name__ == "__main__":
    main()
