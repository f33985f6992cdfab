import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import matthews_corrcoef


class Study:
    def __init__(self, path):
        self.df = pd.read_csv(path)

    def look(self):
        print(self.df.describe().round(1))
        print((self.df[['bmi', 'insulin']] == 0).mean())

    def clean(self):
        for c in ['bmi', 'insulin']:
            self.df[c] = self.df[c].replace(0, self.df[c].median())

    def run(self):
        X = self.df.drop(columns='sick')
        y = self.df.sick
        Xa, Xb, ya, yb = train_test_split(X, y, random_state=14)
        self.m = make_pipeline(StandardScaler(), KNeighborsClassifier(11))
        self.m.fit(Xa, ya)
        print('accuracy', self.m.score(Xb, yb))
        print('mcc', matthews_corrcoef(yb, self.m.predict(Xb)))


if __name__ == '__main__':
    s = Study('clinic.csv')
    s.look()
    s.clean()
    s.run()

    patient = s.df.drop(columns='sick').head(1).copy()
    for g in (90, 130, 170):
        patient['glucose'] = g
        chance = s.m.predict_proba(patient)[0, 1]
        print('glucose', g, 'chance', round(chance, 2))
