import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import train_test_split
from sklearn.utils import resample
from sklearn.metrics import roc_auc_score

cohort = pd.read_csv('clinic.csv')
n0 = len(cohort)
cohort = cohort.drop_duplicates()
n1 = len(cohort)
cohort = cohort[(cohort.bmi > 0) & (cohort.age >= 25)]
print(f'screened {n0}, unique {n1}, eligible {len(cohort)}')

# Table 1
for v in ['age', 'glucose', 'bmi', 'bp']:
    cells = []
    for _, g in cohort.groupby('sick'):
        cells.append(f'{g[v].mean():.1f} ({g[v].std():.1f})')
    print(v.ljust(8), *cells, sep='\t')

covariates = ['age', 'glucose', 'bmi']
dev, val = train_test_split(cohort, test_size=0.35, stratify=cohort.sick, random_state=2019)

qda = QuadraticDiscriminantAnalysis()
qda.fit(dev[covariates], dev.sick)

truth = val.sick.to_numpy()
risk = qda.predict_proba(val[covariates])[:, 1]
point = roc_auc_score(truth, risk)

boots = []
for b in range(30):
    t, r = resample(truth, risk, random_state=b)
    boots.append(roc_auc_score(t, r))
lo, hi = np.percentile(boots, [5, 95])
print(f'c-statistic {point:.2f} (90% CI {lo:.2f} to {hi:.2f})')

bins = pd.cut(risk, [0, .2, .5, 1])
print(pd.Series(truth).groupby(bins, observed=True).mean())
