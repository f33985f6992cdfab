import warnings
import pandas as pd
from collections import Counter
from imblearn.over_sampling import SMOTE
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from sklearn.metrics import classification_report

warnings.filterwarnings('ignore')

dataset = pd.read_csv('churn.csv')
print(dataset.tail())
print(dataset.describe(include='all').T)

dataset = dataset.dropna(subset=['age', 'monthly'])
dataset['premium'] = (dataset.plan == 'pro').astype(int)
features = ['tenure', 'monthly', 'age', 'calls', 'premium']

X = dataset[features]
y = (dataset.churn == 'Yes').astype(int)

X = pd.DataFrame(StandardScaler().fit_transform(X), columns=features)
print('Before', Counter(y))
X, y = SMOTE(random_state=2).fit_resample(X, y.values)
print('After', Counter(y))

X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=2)

classifier = SVC(kernel='rbf', gamma=0.5)
classifier.fit(X_train, y_train)
y_pred = classifier.predict(X_test)

names = ['stays', 'leaves']
print(classification_report(y_test, y_pred, target_names=names))

print('support vectors per class', classifier.n_support_)

flagged = X_test[y_pred == 1]
print('profile of flagged customers')
for f in features:
    print(f, round(flagged[f].mean(), 2))
