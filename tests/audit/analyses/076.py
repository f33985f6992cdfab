import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.metrics import roc_auc_score

N_SPLITS = 5

bundle = load_breast_cancer(as_frame=True)
train = bundle.data.copy()
target = bundle.target
print(train.memory_usage().sum() / 1024, 'KB')

for part in ['radius', 'texture', 'area']:
    train[part + '_jump'] = train['worst ' + part] / train['mean ' + part]
train = train.astype(np.float32)
print(train.filter(like='jump').describe())

oof_preds = np.zeros(train.shape[0])
coefs = np.zeros(train.shape[1])

folds = StratifiedKFold(n_splits=N_SPLITS, shuffle=True, random_state=1001)

for n_fold, (trn_idx, val_idx) in enumerate(folds.split(train, target)):
    trn_x, trn_y = train.iloc[trn_idx], target.iloc[trn_idx]
    val_x, val_y = train.iloc[val_idx], target.iloc[val_idx]

    clf = make_pipeline(StandardScaler(), LinearSVC(C=0.05))
    clf.fit(trn_x, trn_y)

    oof_preds[val_idx] = clf.predict(val_x)
    coefs += clf[-1].coef_[0] / N_SPLITS
    print('Fold %2d AUC : %.6f' % (n_fold + 1, roc_auc_score(val_y, oof_preds[val_idx])))

print('Full AUC score %.6f' % roc_auc_score(target, oof_preds))

strongest = np.abs(coefs).argsort()[-5:]
print(list(train.columns[strongest]))
