"""Cross-validation with feature selection inside the folds."""

from typing import Any

import numpy as np
from sklearn.feature_selection import SelectKBest, SelectPercentile, f_classif
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, f1_score, roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import StandardScaler

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.pipeline.shared import CHAIN, CLASS_GIVEN, NO_BRACKETS

SELECTION = "Every step that learns goes inside"

selection_cv_scores = Exercise(
    "selection_cv_scores",
    section=SELECTION,
    returns=shapes.numbers,
    form="one accuracy for each fold",
    hints=[
        "Choosing features is learning from the labels. Which rows may it see in each fold?",
        "Chain `SelectKBest` and the model in a Pipeline, so that both are fitted in every fold.",
        "Give `cross_val_score` that Pipeline, the whole of `X`, `y` and `cv=cv`. `k` has to be "
        "passed by name: `SelectKBest(f_classif, k=k)`.",
    ],
)


@selection_cv_scores.cases("Features chosen inside each fold", points=2)
def selection_cases(rng: Rng) -> Cases:
    # Each half has a best column of its own, and over all the rows the middle column wins.
    first_half = [[1, 0, 0], [5, 1, 1], [2, 4, 0], [6, 5, 8], [0, 6, 9], [7, 7, 8]]
    second_half = [[0, 1, 7], [1, 0, 2], [0, 3, 1], [8, 6, 0], [7, 4, 6], [8, 7, 3]]
    X = np.array(first_half + second_half, dtype=float)
    yield dict(X=X, y=np.tile([0, 0, 0, 1, 1, 1], 2), k=1, cv=KFold(2))

    # So much noise that a selector or a model memorises any label that it is shown.
    X, y = rng.normal(size=(160, 70)).round(2), rng.permutation(160) % 2
    yield dict(X=X, y=y, k=30, cv=KFold(2, shuffle=True, random_state=rng.randint(100)))

    # The strongest columns are tiny, so that scaling them would change the scores.
    y = (rng.permutation(450) < 190).astype(int)
    gaps = np.r_[1.2, -1.2, rng.choice([-0.4, 0.4], 14)]
    X = (rng.normal(size=(450, 16)) + np.outer(y, gaps)) * np.r_[0.02, 0.02, rng.uniform(1, 2, 14)]
    cv = StratifiedKFold(3, shuffle=True, random_state=rng.randint(100))
    yield dict(X=rng.permutation(X.T).T.round(4), y=y, k=6, cv=cv)


@selection_cv_scores.probe()
def flip_the_first_fold(answer: Answer, X: Array, y: Array, k: int, cv: Any) -> Facts:
    split, asked = cv.split, []

    def noted(*arguments: Any, **named: Any) -> Any:
        asked.append(True)
        return split(*arguments, **named)

    cv.split = noted
    np.random.seed(0)  # a method that draws random numbers draws the same in both calls
    facts = dict(result=answer(X, y, k, cv), used_cv=bool(asked), flipped=None)
    if isinstance(cv, KFold):  # its folds stay put when labels change
        other_y, (_, held_out) = y.copy(), next(split(X))
        other_y[held_out] = 1 - y[held_out]
        np.random.seed(0)
        facts["flipped"] = answer(X, other_y, k, cv)
    return facts


def _ranked(X: Array, y: Array) -> Array:
    return np.argsort(-f_classif(X, y)[0])


def _fold_scores(
    X: Array, y: Array, cv: Any, choose: Answer, score: Any = None, scaler: Any = None
) -> list[float]:
    scores = []
    for train, val in cv.split(X, y):
        kept = X[:, choose(train, val)]
        if scaler:
            kept = scaler.fit(kept[train]).transform(kept)
        model = LogisticRegression().fit(kept[train], y[train])
        scores.append(score(model, kept, train, val) if score else model.score(kept[val], y[val]))
    return scores


def _selected(X: Array, y: Array, k: int, cv: Any, **changes: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda train, _: _ranked(X[train], y[train])[:k], **changes)


@selection_cv_scores.mistake(
    "The features are chosen from all the rows, so the validation labels help to choose them. "
    "That leak finds skill in pure noise. Fit the selector in each fold, on its training rows.",
    central=True,
)
def selects_on_all_rows(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda *_: _ranked(X, y)[:k])


@selection_cv_scores.mistake(
    "The features are chosen from the validation rows, the very rows that the model is then "
    "judged on. Fit the selector on the training rows.",
    central=True,
)
def selects_on_validation(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda _, val: _ranked(X[val], y[val])[:k])


@selection_cv_scores.mistake(
    "The features are chosen in the first fold and reused. That fold's training rows are the "
    "validation rows of the others, so this leaks. Choose afresh in every fold.",
    central=True,
)
def selects_once(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    first, _ = next(cv.split(X, y))
    return _fold_scores(X, y, cv, lambda *_: _ranked(X[first], y[first])[:k])


@selection_cv_scores.mistake(
    "The selector is fitted a second time, on the validation rows. It reads their labels, and may "
    "hand the model other columns than it was trained on. Validation rows get `transform` only.",
    central=True,
)
def selector_refitted(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    pick, scores = SelectKBest(k=k).fit_transform, []
    for train, val in cv.split(X, y):
        model = LogisticRegression().fit(pick(X[train], y[train]), y[train])
        scores.append(model.score(pick(X[val], y[val]), y[val]))
    return scores


@selection_cv_scores.mistake(
    "The selection is honest, but the model is then fitted on all the rows, including those that "
    "it is scored on. Fit it on the training rows of the fold.",
    central=True,
)
def model_on_all_rows(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    def leaky(model: Any, Z: Array, _: Array, val: Array) -> float:
        return model.fit(Z, y).score(Z[val], y[val])

    return _selected(X, y, k, cv, score=leaky)


@selection_cv_scores.mistake("The model is given every column. Keep only the `k` best.")
def no_selection(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, X.shape[1], cv)


@selection_cv_scores.mistake(
    "You keep the worst features. A high F is good, as is a low p-value, and `np.argsort` puts "
    "the lowest values first."
)
def worst_features(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda train, _: _ranked(X[train], y[train])[-k:])


@selection_cv_scores.mistake(
    "You keep 10 features, which is the default of `SelectKBest`. Pass `k=k`."
)
def default_k(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, 10, cv)


@selection_cv_scores.mistake(
    "You keep `k` percent of the columns, as `SelectPercentile` does. Here `k` is a number of "
    "columns, which is what `SelectKBest` takes."
)
def k_as_percent(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    selector = SelectPercentile(percentile=k)
    return _fold_scores(X, y, cv, lambda train, _: selector.fit(X[train], y[train]).get_support())


@selection_cv_scores.mistake(
    "You standardise the features as well. That is often wise, but it changes the model, and this "
    "task has no scaling: just the selector and the logistic regression."
)
def scales_too(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, k, cv, scaler=StandardScaler())


@selection_cv_scores.mistake(
    "You standardise all the rows before the folds, so the validation rows leak into training. "
    "This task has no scaling: use `X` as it is given."
)
def scaled_before_folds(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(StandardScaler().fit_transform(X), y, k, cv)


@selection_cv_scores.mistake("You sort the scores. Return them in the order of the folds.")
def scores_sorted(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return sorted(_selected(X, y, k, cv))


@selection_cv_scores.mistake(
    "You score the training rows, which the model has already seen. Score the validation rows."
)
def scores_training_rows(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, k, cv, score=lambda m, Z, train, _: m.score(Z[train], y[train]))


@selection_cv_scores.mistake(
    "You train on the validation rows and score the rest. `split` yields the training rows first."
)
def folds_swapped(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    def backwards(_: Any, Z: Array, train: Array, val: Array) -> float:
        return LogisticRegression().fit(Z[val], y[val]).score(Z[train], y[train])

    return _fold_scores(X, y, cv, lambda _, val: _ranked(X[val], y[val])[:k], backwards)


@selection_cv_scores.mistake("These scores are ROC AUC. The task asks for accuracy.")
def auc_for_accuracy(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(
        X, y, k, cv, score=lambda m, Z, _, v: roc_auc_score(y[v], m.decision_function(Z[v]))
    )


@selection_cv_scores.mistake(
    "These are F1 scores, which have nothing to do with the F-test. The task asks for accuracy."
)
def f1_for_accuracy(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, k, cv, score=lambda m, Z, _, v: f1_score(y[v], m.predict(Z[v])))


@selection_cv_scores.mistake(
    "These scores are balanced accuracy. The task asks for plain accuracy."
)
def balanced_for_accuracy(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(
        X, y, k, cv, score=lambda m, Z, _, v: balanced_accuracy_score(y[v], m.predict(Z[v]))
    )


@selection_cv_scores.fault(
    "Your folds do not come from `cv`. Pass `cv=cv`, or loop over `cv.split(X, y)`: scores can "
    "be compared only on the folds that the caller chose."
)
def cv_ignored(yours: Array, expected: Array, used_cv: bool) -> bool:
    return not used_cv and not same(yours, expected)


@selection_cv_scores.fault(
    "There has to be one score for each fold. Check that `append` is inside your loop and that "
    "`return` comes after it."
)
def not_one_score_a_fold(yours: Array, expected: Array) -> bool:
    return len(yours) != len(expected)


@selection_cv_scores.fault(
    "We flipped the labels of the first validation fold. An honest accuracy `a` on that fold then "
    "becomes exactly `1 - a`, and yours does not. Either those labels reach the selector or the "
    "model, which is a leak, or your first score is not the accuracy on that fold.",
    central=True,
)
def validation_labels_leak(yours: Array, flipped: Any) -> bool:
    if flipped is None:
        return False
    # Rounding can move the sum by a hundredth, and one row moves it by more.
    return not any(same((yours[0] + flipped[0]) / whole, 1, 0.011) for whole in (1, 100))


@selection_cv_scores.symptom("These are error rates. Accuracy is the share predicted rightly.")
def error_rates(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@selection_cv_scores.symptom(
    "These look like accuracies, but of another method. Keep exactly `k` columns, rank them with "
    "`f_classif`, and fit `LogisticRegression()` with no settings, no scaler and no other step.",
    fallback=True,
)
def other_method(yours: Array, X: Array, y: Array, cv: Any) -> bool:
    hits = yours * [len(val) for _, val in cv.split(X, y)]
    return same(hits, hits.round()) and 0 < yours.mean() < 1


@selection_cv_scores.symptom(
    "These are not exact accuracies: no count of right predictions gives them, on folds of this "
    "size. Leave `scoring` at its default, and return the scores as they come.",
    fallback=True,
)
def not_accuracies(yours: Array, X: Array, y: Array, cv: Any) -> bool:
    return not other_method(yours, X, y, cv)


selection_cv_scores.error_with(
    *CLASS_GIVEN,
    id="step_is_a_class",
    message=NO_BRACKETS,
    see=CHAIN,
)

selection_cv_scores.error_with(
    "'score_func' parameter",
    "SelectKBest.__init__()",
    "f_classif() missing",
    id="selector_arguments",
    message="The first argument of `SelectKBest` is the scoring function, without brackets, and "
    "`k` goes by name: `SelectKBest(f_classif, k=k)`.",
)

selection_cv_scores.error_with(
    "intermediate steps should be transformers",
    "should have a 'score' method",
    id="selector_not_first",
    message="Every step but the last has to be a transformer object. Put the selector first and "
    "the model last, each created with brackets.",
    see=CHAIN,
)


@selection_cv_scores.error(
    "The model is fitted on one set of columns and asked about another. Training and validation "
    "rows both have to go through the fitted selector."
)
def columns_differ(error: str) -> bool:
    return "features, but" in error and "is expecting" in error


selection_cv_scores.error_with(
    "argument: 'y'",
    "requires y to be passed",
    "argument: 'labels'",
    id="labels_missing",
    message="`y` is missing. The F-test needs the training labels, and a stratified splitter "
    "needs them too, as in `cv.split(X, y)`.",
)

selection_cv_scores.error_with(
    "must be non-negative",
    "Negative values in data",
    id="chi_squared",
    message="`chi2` is another test. The F-test is `f_classif`.",
)
