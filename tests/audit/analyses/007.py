import numpy as np
from sklearn import datasets, decomposition, metrics, model_selection, neighbors

mnist = datasets.load_digits(n_class=6)
pix = mnist.images.reshape(len(mnist.images), -1)
lab = mnist.target
print('dataset', pix.shape)

for digit in range(6):
    avg = pix[lab == digit].mean(0)
    print(digit, 'count', (lab == digit).sum(), 'brightest', avg.argmax())

pix = pix / 16

(trainData, testData, trainLabels, testLabels) = model_selection.train_test_split(
    pix, lab, test_size=0.25, random_state=84)
print('training data points: {}'.format(len(trainLabels)))
print('testing data points: {}'.format(len(testLabels)))


def compress(block, dims=12):
    p = decomposition.PCA(n_components=dims, random_state=0)
    small = p.fit_transform(block)
    print('variance retained', np.round(p.explained_variance_ratio_.sum(), 3))
    return small


trainData = compress(trainData)
testData = compress(testData)

model = neighbors.KNeighborsClassifier(n_neighbors=3)
model.fit(trainData, trainLabels)
predictions = model.predict(testData)

print('EVALUATION ON TESTING DATA')
print(metrics.classification_report(predictions, testLabels, zero_division=0))

for i in (0, 10, 20):
    print('I think that digit is', predictions[i], 'really', testLabels[i])
print('done')
