"""Model-labelled answers, as learners might write them."""

import copy

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.feature_selection import SelectKBest, SelectPercentile, chi2, f_classif
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import (
    FunctionTransformer,
    LabelEncoder,
    MinMaxScaler,
    Normalizer,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
    scale,
)

from tests.chapters.answers import right, wrong


# build_pipeline -----------------------------------------------------------------------------------
@right("build_pipeline")  # first labelled wrong, but the task fixes only the regularisation
def balances_the_classes():
    return make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))


@right("build_pipeline")
def clones_a_template():
    return clone(Pipeline([("a", MinMaxScaler()), ("b", LogisticRegression())])).set_params(
        a=StandardScaler()
    )


@right("build_pipeline")
def nested_with_more_steps_allowed():
    return make_pipeline(
        make_pipeline(StandardScaler()),
        "passthrough",
        LogisticRegression(max_iter=5000, random_state=1),
    )


@right("build_pipeline")
def scales_through_a_column_transformer():
    return make_pipeline(ColumnTransformer([], remainder=StandardScaler()), LogisticRegression())


@right("build_pipeline")
def bp_two_scalers():
    return make_pipeline(
        StandardScaler(with_std=False), StandardScaler(with_mean=False), LogisticRegression()
    )


@right("build_pipeline")
def bp_own_scaler():
    class Z(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.m_, self.s_ = np.mean(X, axis=0), np.std(X, axis=0)
            self.s_ = np.where(self.s_ == 0, 1, self.s_)
            return self

        def transform(self, X):
            return (X - self.m_) / self.s_

    return make_pipeline(Z(), LogisticRegression())


@right("build_pipeline")
def bp_nested_pandas():
    return make_pipeline(
        make_pipeline(SimpleImputer(), StandardScaler()), "passthrough", LogisticRegression()
    ).set_output(transform="pandas")


SHARED_STEPS = [("scale", StandardScaler()), ("model", LogisticRegression())]


@right("build_pipeline")
def bp_cloned_template():
    return clone(Pipeline(SHARED_STEPS)).set_params(model__solver="newton-cg")


def several(exercise, rows):
    """Register one-line answers. A diagnosis of None marks a right one."""
    for place, (diagnosis, answer) in enumerate(rows):
        answer.__name__ = f"{diagnosis or 'right'}_{place}"
        (right(exercise) if diagnosis is None else wrong(exercise, diagnosis))(answer)


class OwnScaler(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.mean_, self.deviation_ = X.mean(axis=0), X.std(axis=0)
        return self

    def transform(self, X):
        return (X - self.mean_) / self.deviation_


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def logistic(*steps):
    return make_pipeline(*steps, LogisticRegression())


ONE_SCALER, ONE_PIPELINE = StandardScaler(), scaled(LogisticRegression())


several(
    "build_pipeline",
    [
        (None, lambda: scaled(LogisticRegression(max_iter=5000, random_state=3))),
        (None, lambda: scaled(LogisticRegression(solver="liblinear"))),
        (None, lambda: scaled(LogisticRegression(solver="saga"))),
        (None, lambda: scaled(LogisticRegression(solver="sag"))),
        (None, lambda: scaled(LogisticRegression(solver="newton-cholesky"))),
        (None, lambda: logistic(OwnScaler())),
        (None, lambda: logistic(make_pipeline(StandardScaler(copy=False)), "passthrough")),
        (None, lambda: logistic(StandardScaler()).set_output(transform="pandas")),
        (
            None,
            lambda: logistic(
                make_column_transformer((StandardScaler(), lambda X: [*range(len(X.T))]))
            ),
        ),
        (None, lambda: clone(ONE_PIPELINE)),
        ("not_a_pipeline", lambda: "banana"),
        ("not_a_pipeline", lambda: [StandardScaler(), LogisticRegression()]),
        ("not_a_pipeline", lambda: np.zeros(3)),
        ("not_a_pipeline", lambda: LogisticRegression()),
        ("steps_without_names", lambda: Pipeline([StandardScaler(), LogisticRegression()])),
        ("steps_wrapped", lambda: make_pipeline([StandardScaler(), LogisticRegression()])),
        ("class_for_instance", lambda: logistic(StandardScaler)),
        ("class_for_instance", lambda: scaled(LogisticRegression)),
        ("model_not_last", lambda: make_pipeline(LogisticRegression(), StandardScaler())),
        ("no_model", lambda: make_pipeline(StandardScaler())),
        ("shared_step", lambda: logistic(ONE_SCALER)),
        ("shared_step", lambda: ONE_PIPELINE),
        ("already_fitted", lambda: logistic(StandardScaler()).fit([[0], [1]], [0, 1])),
        ("no_scaling", lambda: logistic()),
        ("scales_each_batch", lambda: logistic(FunctionTransformer(scale))),
        ("not_standardised", lambda: logistic(MinMaxScaler())),
        ("not_standardised", lambda: logistic(RobustScaler())),
        ("not_standardised", lambda: logistic(StandardScaler(with_mean=False))),
        ("other_model", lambda: scaled(KNeighborsClassifier())),
        ("other_model", lambda: scaled(LinearRegression())),
        ("other_regularisation", lambda: scaled(LogisticRegression(C=0.9))),
        ("other_regularisation", lambda: scaled(LogisticRegression(C=1e6))),
        ("other_regularisation", lambda: scaled(LogisticRegressionCV(Cs=2, cv=2))),
        ("steps_not_in_a_list", lambda: Pipeline(("a", OwnScaler()), ("b", LogisticRegression()))),
        ("bad_step_names", lambda: Pipeline([("a", OwnScaler()), ("a", LogisticRegression())])),
        ("asks_for_data", lambda X, y: logistic(StandardScaler())),
    ],
)


@wrong("build_pipeline", "not_standardised")
def robust_scaler():
    return make_pipeline(RobustScaler(), LogisticRegression())


@wrong("build_pipeline", "not_standardised")
def does_not_centre():
    return make_pipeline(StandardScaler(with_mean=False), LogisticRegression())


@wrong("build_pipeline", "other_model")
def keeps_the_lessons_neighbours():
    return make_pipeline(StandardScaler(), KNeighborsClassifier())


STEPS = [("scale", StandardScaler()), ("model", LogisticRegression())]


@wrong("build_pipeline", "shared_step")
def copies_only_the_list():
    return Pipeline(list(STEPS))


@wrong("build_pipeline", "steps_without_names")
def pairs_the_wrong_way_round():
    return Pipeline([(StandardScaler(), "scale"), (LogisticRegression(), "model")])


@wrong("build_pipeline", "not_standardised")
def bp_normalizer():
    return make_pipeline(Normalizer(), LogisticRegression())


@wrong("build_pipeline", "class_for_instance")
def bp_classes_not_instances():
    return Pipeline([("scale", StandardScaler), ("model", LogisticRegression)])


@wrong("build_pipeline", "steps_wrapped")
def bp_make_pipeline_given_list():
    return make_pipeline([StandardScaler(), LogisticRegression()])


@wrong("build_pipeline", "scales_each_batch")
def bp_stateless_numpy_scaling():
    return make_pipeline(
        FunctionTransformer(lambda X: (X - X.mean(axis=0)) / X.std(axis=0)), LogisticRegression()
    )


@wrong("build_pipeline", "shared_step")
def bp_copied_list_shared_steps():
    return Pipeline(SHARED_STEPS.copy())


@wrong("build_pipeline", "not_standardised")
def bp_robust():
    return make_pipeline(RobustScaler(), LogisticRegression(max_iter=1000))


@wrong("build_pipeline", "other_regularisation")
def bp_cv_regularisation():
    return make_pipeline(StandardScaler(), LogisticRegressionCV())


@wrong("build_pipeline", "not_standardised")
def bp_no_centering():
    return make_pipeline(StandardScaler(with_mean=False), LogisticRegression())


@wrong("build_pipeline", "columns_by_name")
def bp_column_transformer():
    return Pipeline(
        [
            ("prep", ColumnTransformer([("all", StandardScaler(), slice(None))])),
            ("lr", LogisticRegression(max_iter=5000, random_state=3)),
        ]
    )


# chain_predictions --------------------------------------------------------------------------------
@right("chain_predictions")
def two_passes_on_copies(transformers, model, X, y, new):
    fitted = []
    for step in transformers:
        fitted.append(clone(step).fit(X, y))
        X = fitted[-1].transform(X)
    model = clone(model).fit(X, y)
    for step in fitted:
        new = step.transform(new)
    return list(model.predict(new))


@right("chain_predictions")
def recursive(transformers, model, X, y, new):
    if not transformers:
        return pd.Series(model.fit(X, y=y).predict(new))
    step = copy.deepcopy(transformers[0]).fit(X=X, y=y)
    return recursive(transformers[1:], model, step.transform(X), y, step.transform(new))


@right("chain_predictions")
def stacked_but_honest(transformers, model, X, y, new):
    rows = np.vstack([X, new])
    for step in transformers:
        rows = step.fit(rows[: len(y)], y).transform(rows)
    model.fit(rows[: len(y)], y)
    return (model.predict([row])[0] for row in rows[len(y) :])


@right("chain_predictions")
def recursion(transformers, model, X_train, y_train, X_new):
    def run(steps, old, new):
        if not steps:
            return clone(model).fit(old, y_train).predict(new)
        step = clone(steps[0]).fit(old, y_train)
        return run(steps[1:], step.transform(old), step.transform(new))

    return run(transformers, X_train, X_new)


@right("chain_predictions")
def transforms_one_stacked_table(transformers, model, X_train, y_train, X_new):
    rows, n = np.vstack([X_train, X_new]), len(X_train)
    for step in transformers:
        rows = step.fit(rows[:n], y=y_train).transform(rows)
    return model.fit(rows[:n], y_train).predict(rows[n:]).tolist()


@right("chain_predictions")
def sends_each_new_row_alone(transformers, model, X_train, y_train, X_new):
    for step in transformers:
        X_train = step.fit_transform(X_train, y_train)
    model.fit(X_train, y_train)
    labels = []
    for row in X_new[:, None]:
        for step in transformers:
            row = step.transform(row)
        labels.append(model.predict(row)[0])
    return labels


@wrong("chain_predictions", "needs_a_transformer")
def first_step_apart(transformers, model, X, y, new):
    X = transformers[0].fit_transform(X, y)
    return recursive(transformers[1:], model, X, y, transformers[0].transform(new))


def looping(each_step):
    def answer(transformers, model, X, y, new):
        for step in transformers:
            X, new = each_step(step, X, y, new)
        return model.fit(X, y).predict(new)

    return answer


def fit_on_both(step, X, y, new):
    step.fit(np.vstack([X, new]), np.r_[y, np.zeros(len(new))])
    return step.transform(X), step.transform(new)


several(
    "chain_predictions",
    [
        ("learns_from_new_rows", looping(fit_on_both)),
        ("predicts_training_rows", lambda ts, m, X, y, new: recursive(ts, m, X, y, X)),
        ("labels_not_passed", looping(lambda s, X, y, n: (s.fit_transform(X), s.transform(n)))),
        (
            "refits_on_new_rows",
            looping(lambda s, X, y, n: (s.fit_transform(X, y), s.fit_transform(n))),
        ),
        (
            "fitted_on_other_rows",
            looping(lambda s, X, y, n: (s.fit_transform(X, y), s.fit_transform(n, y))),
        ),
        ("used_unfitted", looping(lambda s, X, y, n: (s.transform(X), s.transform(n)))),
        ("wrong_kind_of_step", looping(lambda s, X, y, n: (s.fit_transform(X, y), s.predict(n)))),
        ("step_for_rows", looping(lambda s, X, y, n: (s.fit(X, y), s.transform(n)))),
        ("library_call", lambda ts, m, X, y, new: make_pipeline(*ts, m).fit(X, y).predict(new)),
    ],
)


@wrong("chain_predictions", "steps_fitted_raw")
def fits_every_step_on_raw_rows(transformers, model, X_train, y_train, X_new):
    for step in transformers:
        step.fit(X_train, y_train)
    for step in transformers:
        X_train, X_new = step.transform(X_train), step.transform(X_new)
    return model.fit(X_train, y_train).predict(X_new)


@wrong("chain_predictions", "new_rows_reversed")
def new_rows_go_backwards(transformers, model, X_train, y_train, X_new):
    for step in transformers:
        X_train = step.fit_transform(X_train, y_train)
    for step in reversed(transformers):
        X_new = step.transform(X_new)
    return model.fit(X_train, y_train).predict(X_new)


@wrong("chain_predictions", "last_step_lost")
def skips_the_last_transformer(transformers, model, X_train, y_train, X_new):
    for step in transformers[:-1]:
        X_train, X_new = step.fit_transform(X_train, y_train), step.transform(X_new)
    return model.fit(X_train, y_train).predict(X_new)


@wrong("chain_predictions", "new_rows_skip_steps")
def new_rows_see_only_the_last_step(transformers, model, X_train, y_train, X_new):
    rows = X_new
    for step in transformers:
        X_train, rows = step.fit_transform(X_train, y_train), step.transform(X_new)
    return model.fit(X_train, y_train).predict(rows)


@wrong("chain_predictions", "model_fitted_raw")
def model_learns_raw_rows(transformers, model, X_train, y_train, X_new):
    rows = X_train
    for step in transformers:
        rows, X_new = step.fit_transform(rows, y_train), step.transform(X_new)
    return model.fit(X_train, y_train).predict(X_new)


@wrong("chain_predictions", "only_first_step")
def returns_inside_the_loop(transformers, model, X_train, y_train, X_new):
    for step in transformers:
        X_train, X_new = step.fit_transform(X_train, y_train), step.transform(X_new)
        return model.fit(X_train, y_train).predict(X_new)


@wrong("chain_predictions", "new_rows_raw")
def backwards_and_new_rows_forgotten(steps, model, X, y, new):
    for step in reversed(steps):
        X = step.fit_transform(X, y)
    return model.fit(X, y).predict(new)


@wrong("chain_predictions", "model_fitted_raw")
def only_new_rows_are_transformed(steps, model, X, y, new):
    for step in steps:
        new = step.fit(X, y).transform(new)
    return model.fit(X, y).predict(new)


@wrong("chain_predictions", "labels_not_passed")
def model_gets_no_labels(steps, model, X, y, new):
    for step in steps:
        X, new = step.fit_transform(X, y), step.transform(new)
    return model.fit(X).predict(new)


@wrong("chain_predictions", "several_steps_differ")
def backwards_and_fitted_on_raw_rows(steps, model, X, y, new):
    for step in [step.fit(X, y) for step in reversed(steps)]:
        X, new = step.transform(X), step.transform(new)
    return model.fit(X, y).predict(new)


# selection_cv_scores ------------------------------------------------------------------------------
def best_by_t_test(X, y, k):
    return np.argsort(np.abs(ttest_ind(X[y == 0], X[y == 1]).statistic))[::-1][:k]


@right("selection_cv_scores")
def own_loop_and_own_test(X, y, k, cv):
    for train, val in cv.split(X, y):
        kept = X[:, best_by_t_test(X[train], y[train], k)]
        yield np.mean(LogisticRegression().fit(kept[train], y[train]).predict(kept[val]) == y[val])


def selecting(k):
    return Pipeline([("k", SelectKBest(k=k)), ("m", LogisticRegression(max_iter=1000))])


@right("selection_cv_scores")
def by_cross_validate(X, y, k, cv):
    folds = list(copy.deepcopy(cv).split(X=X, y=y))
    results = cross_validate(selecting(k), pd.DataFrame(X), y, cv=folds, n_jobs=-1)
    return pd.DataFrame(results)["test_score"]


@right("selection_cv_scores")
def from_pooled_predictions(X, y, k, cv):
    hits = cross_val_predict(selecting(k), X, y, cv=cv) == y
    return [hits[val].mean() for _, val in cv.split(X, y)]


@right("selection_cv_scores")
def ranks_by_correlation(X, y, k, cv):
    scores = []
    for t, v in cv.split(X, y):
        best = pd.DataFrame(X[t]).corrwith(pd.Series(y[t])).abs().nlargest(k).index
        scores.append(LogisticRegression().fit(X[t][:, best], y[t]).score(X[v][:, best], y[v]))
    return scores


@right("selection_cv_scores")
def one_fold_at_a_time(X, y, k, cv):
    return [
        cross_val_score(
            LogisticRegression(), SelectKBest(k=k).fit(X[t], y[t]).transform(X), y, cv=[(t, v)]
        )[0]
        for t, v in cv.split(X, y)
    ]


@right("selection_cv_scores")
def predicts_then_scores_each_fold(X, y, k, cv):
    hits = (
        cross_val_predict(make_pipeline(SelectKBest(k=k), LogisticRegression()), X, y, cv=cv) == y
    )
    return [hits[v].mean() for _, v in cv.split(X, y)]


@right("selection_cv_scores")
def sel_generator_ttest(X, y, k, cv):
    for a, b in cv.split(X, y):
        c = np.argsort(-(ttest_ind(X[a][y[a] == 1], X[a][y[a] == 0]).statistic ** 2))[:k]
        yield np.mean(LogisticRegression().fit(X[a][:, c], y[a]).predict(X[b][:, c]) == y[b])


@right("selection_cv_scores")
def sel_parallel_series(X, y, k, cv):
    return pd.DataFrame(
        cross_validate(
            make_pipeline(SelectKBest(k=k), LogisticRegression()),
            X,
            y,
            cv=cv,
            n_jobs=2,
            return_train_score=True,
        )
    )["test_score"]


@right("selection_cv_scores")
def sel_grid_of_one(X, y, k, cv):
    g = GridSearchCV(
        make_pipeline(SelectKBest(), LogisticRegression()),
        {"selectkbest__k": [k]},
        cv=cv,
        refit=False,
    ).fit(X, y)
    return tuple(g.cv_results_[f"split{i}_test_score"][0] for i in range(g.n_splits_))


@right("selection_cv_scores")
def sel_pandas_corrwith(X, y, k, cv):
    df, t, out = pd.DataFrame(X), pd.Series(y), []
    for a, b in cv.split(df, t):
        c = df.iloc[a].corrwith(t.iloc[a]).abs().nlargest(k).index
        out.append(
            LogisticRegression().fit(df.iloc[a][c], t.iloc[a]).score(df.iloc[b][c], t.iloc[b])
        )
    return out


@right("selection_cv_scores")
def sel_transform_all_rows(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        Z = SelectKBest(k=k).fit(X[a], y[a]).transform(X)
        out.append((LogisticRegression().fit(Z[a], y[a]).predict(Z) == y)[b].mean())
    return out


@wrong("selection_cv_scores", "selects_on_all_rows")
def leak_in_numpy(X, y, k, cv):
    return cross_val_score(LogisticRegression(), X[:, best_by_t_test(X, y, k)], y, cv=cv)


@wrong("selection_cv_scores", "validation_labels_leak")
def leak_and_scaling(X, y, k, cv):
    return cross_val_score(scaled(LogisticRegression()), X[:, best_by_t_test(X, y, k)], y, cv=cv)


@wrong("selection_cv_scores", "validation_labels_leak")
def one_fit_for_all_folds(X, y, k, cv):
    model = selecting(k).fit(X, y)
    return [model.score(X[val], y[val]) for _, val in cv.split(X, y)]


@wrong("selection_cv_scores", "validation_labels_leak")
def scaled_model_on_all_rows(X, y, k, cv):
    for train, val in cv.split(X, y):
        kept = X[:, best_by_t_test(X[train], y[train], k)]
        yield scaled(LogisticRegression()).fit(kept, y).score(kept[val], y[val])


@wrong("selection_cv_scores", "columns_differ")
def validation_not_selected(X, y, k, cv):
    for train, val in cv.split(X, y):
        yield selecting(k).fit(X[train], y[train])[-1].score(X[val], y[val])


def scoring(build):
    return lambda X, y, k, cv: cross_val_score(build(k), X, y, cv=cv)


several(
    "selection_cv_scores",
    [
        ("cv_ignored", lambda X, y, k, cv: cross_val_score(selecting(k), X, y)),
        ("cv_ignored", lambda X, y, k, cv: cross_val_score(selecting(k), X, y, cv=cv.n_splits)),
        ("not_one_score_a_fold", lambda *given: from_pooled_predictions(*given)[:1]),
        ("wrong_shape", lambda *given: np.mean(from_pooled_predictions(*given))),
        ("error_rates", lambda *given: 1 - by_cross_validate(*given)),
        ("percent", lambda *given: 100 * by_cross_validate(*given)),
        ("scales_too", scoring(lambda k: logistic(StandardScaler(), SelectKBest(k=k)))),
        ("other_method", scoring(lambda k: selecting(k + 1))),
        ("other_method", scoring(lambda k: logistic(MinMaxScaler(), SelectKBest(k=k)))),
        ("rounded", lambda *given: by_cross_validate(*given).round(3)),
        ("step_is_a_class", scoring(lambda k: make_pipeline(SelectKBest(k=k), LogisticRegression))),
        ("selector_arguments", scoring(lambda k: logistic(SelectKBest(k)))),
        ("selector_arguments", scoring(lambda k: logistic(SelectKBest(f_classif, k)))),
        (
            "selector_not_first",
            lambda X, y, k, cv: make_pipeline(LogisticRegression(), SelectKBest(k=k)).fit(X, y),
        ),
        (
            "selector_not_first",
            scoring(lambda k: make_pipeline(LogisticRegression(), SelectKBest(k=k))),
        ),
        ("labels_missing", lambda X, y, k, cv: cross_val_score(selecting(k), X, y, cv=cv.split(X))),
        ("chi_squared", scoring(lambda k: logistic(SelectKBest(chi2, k=k)))),
    ],
)


@wrong("selection_cv_scores", "k_as_percent")
def k_as_a_percentage(X, y, k, cv):
    return cross_val_score(
        make_pipeline(SelectPercentile(percentile=k), LogisticRegression()), X, y, cv=cv
    )


@wrong("selection_cv_scores", "default_k")
def leaves_k_at_its_default(X, y, k, cv):
    return cross_val_score(make_pipeline(SelectKBest(), LogisticRegression()), X, y, cv=cv)


@wrong("selection_cv_scores", "cv_ignored")
def passes_only_the_number_of_folds(X, y, k, cv):
    return cross_val_score(
        make_pipeline(SelectKBest(k=k), LogisticRegression()), X, y, cv=cv.get_n_splits()
    )


@wrong("selection_cv_scores", "worst_features")
def keeps_the_lowest_scores(X, y, k, cv):
    scores = []
    for t, v in cv.split(X, y):
        kept = X[:, np.argsort(f_classif(X[t], y[t])[0])[:k]]
        scores.append(LogisticRegression().fit(kept[t], y[t]).score(kept[v], y[v]))
    return scores


@wrong("selection_cv_scores", "selects_once")
def selects_on_the_first_fold_only(X, y, k, cv):
    t, _ = next(cv.split(X, y))
    return cross_val_score(
        LogisticRegression(), SelectKBest(k=k).fit(X[t], y[t]).transform(X), y, cv=cv
    )


@wrong("selection_cv_scores", "model_on_all_rows")
def model_sees_every_row(X, y, k, cv):
    scores = []
    for t, v in cv.split(X, y):
        kept = SelectKBest(k=k).fit(X[t], y[t]).transform(X)
        scores.append(LogisticRegression().fit(kept, y).score(kept[v], y[v]))
    return scores


@wrong("selection_cv_scores", "selects_on_all_rows")
def sel_numpy_corr_leak(X, y, k, cv):
    r = np.array([abs(np.corrcoef(col, y)[0, 1]) for col in X.T])
    return cross_val_score(LogisticRegression(), X[:, np.argsort(r)[-k:]], y, cv=cv)


@wrong("selection_cv_scores", "selects_on_all_rows")
def sel_pandas_leak(X, y, k, cv):
    keep = pd.Series(f_classif(X, y)[0]).nlargest(k).index
    return cross_val_score(make_pipeline(LogisticRegression()), pd.DataFrame(X)[keep], y, cv=cv)


@wrong("selection_cv_scores", "selector_refitted")
def sel_refit_on_validation(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        s = SelectKBest(k=k)
        m = LogisticRegression().fit(s.fit_transform(X[a], y[a]), y[a])
        out.append(m.score(s.fit_transform(X[b], y[b]), y[b]))
    return out


@wrong("selection_cv_scores", "selects_once")
def sel_first_fold_selector(X, y, k, cv):
    out, s = [], None
    for a, b in cv.split(X, y):
        if s is None:
            s = SelectKBest(k=k).fit(X[a], y[a])
        out.append(LogisticRegression().fit(s.transform(X[a]), y[a]).score(s.transform(X[b]), y[b]))
    return out


@wrong("selection_cv_scores", "worst_features")
def sel_worst_columns(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        c = np.argsort(f_classif(X[a], y[a])[0])[:k]
        out.append(LogisticRegression().fit(X[a][:, c], y[a]).score(X[b][:, c], y[b]))
    return out


@wrong("selection_cv_scores", "k_as_percent")
def sel_percentile(X, y, k, cv):
    return cross_val_score(
        make_pipeline(SelectPercentile(f_classif, percentile=k), LogisticRegression()), X, y, cv=cv
    )


@wrong("selection_cv_scores", "cv_ignored")
def sel_fold_count_only(X, y, k, cv):
    return cross_val_score(
        make_pipeline(SelectKBest(k=k), LogisticRegression()), X, y, cv=cv.get_n_splits()
    )


@wrong("selection_cv_scores", "other_method")
def sel_mean_difference(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        c = np.argsort(-abs(X[a][y[a] == 1].mean(0) - X[a][y[a] == 0].mean(0)))[:k]
        out.append(LogisticRegression().fit(X[a][:, c], y[a]).score(X[b][:, c], y[b]))
    return out


@wrong("selection_cv_scores", "not_accuracies")
def scaled_and_scored_by_auc(X, y, k, cv):
    method = make_pipeline(StandardScaler(), SelectKBest(k=k), LogisticRegression())
    return cross_val_score(method, X, y, cv=cv, scoring="roc_auc")


@wrong("selection_cv_scores", "rounded")
def honest_but_rounded(X, y, k, cv):
    method = make_pipeline(SelectKBest(k=k), LogisticRegression())
    return cross_val_score(method, X, y, cv=cv).round(2)


# with_neighbours ----------------------------------------------------------------------------------
@right("with_neighbours")
def deep_copy_and_attribute(pipeline, k):
    other = copy.deepcopy(pipeline)
    other[-1].n_neighbors = k
    return other


@right("with_neighbours")
def rebuilt_from_clones(pipeline, k):
    steps = [(name, type(step)(**step.get_params())) for name, step in pipeline.steps]
    steps[-1][1].set_params(n_neighbors=k)
    return Pipeline(steps)


@right("with_neighbours")
def deep_copy(pipeline, k):
    changed = copy.deepcopy(pipeline)
    changed.steps[-1][1].n_neighbors = k
    return changed


@right("with_neighbours")
def new_step_with_the_old_settings(pipeline, k):
    name, last = pipeline.steps[-1]
    return clone(pipeline).set_params(
        **{name: KNeighborsClassifier(**{**last.get_params(), "n_neighbors": k})}
    )


@right("with_neighbours")
def changes_clones_and_restores(pipeline, k):
    old, pipeline[-1].n_neighbors = pipeline[-1].n_neighbors, k
    changed = clone(pipeline)
    pipeline[-1].n_neighbors = old
    return changed


@wrong("with_neighbours", "earlier_step_set")
def address_looked_up(pipeline, k):
    keys = [key for key in pipeline.get_params() if key.endswith("__n_neighbors")]
    return clone(pipeline).set_params(**dict.fromkeys(keys, k))


def set_last(pipeline, k):
    pipeline[-1].set_params(n_neighbors=k)
    return pipeline


def fitted_on_nothing(pipeline):
    return pipeline.fit([[0], [1]], [0, 1])


several(
    "with_neighbours",
    [
        ("returns_no_pipeline", lambda p, k: clone(p)[-1].set_params(n_neighbors=k)),
        ("no_copy", lambda p, k: set_last(p, k)),
        ("shallow_copy", lambda p, k: set_last(copy.copy(p), k)),
        ("original_changed", lambda p, k: clone(set_last(p, k))),
        ("copy_fitted", lambda p, k: fitted_on_nothing(set_last(clone(p), k))),
        ("neighbours_not_set", lambda p, k: clone(p)),
        (
            "other_settings_lost",
            lambda p, k: clone(p).set_params(**{p.steps[-1][0]: KNeighborsClassifier(k)}),
        ),
        ("no_step_prefix", lambda p, k: clone(p).set_params(n_neighbors=k)),
        ("no_step_prefix", lambda p, k: clone(p).set_params(model_n_neighbors=k)),
        ("step_name_assumed", lambda p, k: clone(p).set_params(model__n_neighbors=k)),
        ("step_name_assumed", lambda p, k: clone(p).named_steps["knn"]),
        ("not_the_last_step", lambda p, k: clone(p)[0].set_params(n_neighbors=k)),
        ("pair_for_step", lambda p, k: clone(p).steps[-1].set_params(n_neighbors=k)),
        ("dict_not_unpacked", lambda p, k: clone(p).set_params({"model__n_neighbors": k})),
    ],
)


@wrong("with_neighbours", "shallow_copy")
def shallow_copy(pipeline, k):
    changed = copy.copy(pipeline)
    changed[-1].n_neighbors = k
    return changed


@wrong("with_neighbours", "original_changed")
def clones_afterwards(pipeline, k):
    pipeline[-1].set_params(n_neighbors=k)
    return clone(pipeline)


@wrong("with_neighbours", "neighbours_not_set")
def sets_it_on_the_pipeline(pipeline, k):
    changed = clone(pipeline)
    changed.n_neighbors = k
    return changed


@wrong("with_neighbours", "returns_no_pipeline")
def returns_the_step(pipeline, k):
    return clone(pipeline)[-1].set_params(n_neighbors=k)


@wrong("with_neighbours", "earlier_step_set")
def sets_every_address_that_matches(pipeline, k):
    return clone(pipeline).set_params(
        **{a: k for a in pipeline.get_params() if a.endswith("n_neighbors")}
    )


@wrong("with_neighbours", "other_settings_lost")
def rebuilds_and_renames(pipeline, k):
    steps = [clone(step) for _, step in pipeline.steps]
    steps[-1].n_neighbors = k
    return make_pipeline(*steps)


@wrong("with_neighbours", "no_copy_method")
def copies_like_a_frame(pipeline, k):
    return set_last(pipeline.copy(), k)


@wrong("with_neighbours", "british_spelling")
def spelt_like_the_function(pipeline, k):
    return clone(pipeline).set_params(**{f"{pipeline.steps[-1][0]}__n_neighbours": k})


@wrong("with_neighbours", "step_replaced")
def assigns_to_the_last_place(pipeline, k):
    changed = clone(pipeline)
    changed[-1] = KNeighborsClassifier(k)
    return changed


# mixed_preprocessor -------------------------------------------------------------------------------
def median():
    return SimpleImputer(strategy="median")


def commonest():
    return SimpleImputer(strategy="most_frequent")


def one_hot(**settings):
    return OneHotEncoder(handle_unknown="ignore", **settings)


@right("mixed_preprocessor")
def a_route_for_each_column(numeric, categorical):
    routes = [(c, make_pipeline(median(), StandardScaler()), [c]) for c in numeric[::-1]]
    routes += [(c, make_pipeline(commonest(), one_hot()), [c]) for c in categorical]
    return make_pipeline(ColumnTransformer(routes, sparse_threshold=1))


@right("mixed_preprocessor")
def in_pandas(numeric, categorical):
    class Prepare(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.fill_ = {**X[numeric].median(), **X[categorical].mode().iloc[0]}
            self.seen_ = X.fillna(self.fill_)
            return self

        def transform(self, X):
            X, seen = X.fillna(self.fill_), self.seen_
            flags = {f"{c}={v}": X[c] == v for c in categorical for v in seen[c].unique()}
            return ((X[numeric] - seen[numeric].mean()) / seen[numeric].std(ddof=0)).assign(**flags)

    return Prepare()


def numbers():
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler())


def text(**settings):
    return make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore", **settings)
    )


@right("mixed_preprocessor")
def a_route_for_each_column_2(numeric, categorical):
    return ColumnTransformer(
        [(c, text(), [c]) for c in categorical] + [(c, numbers(), [c]) for c in numeric[::-1]]
    )


@right("mixed_preprocessor")
def union_of_two_routes(numeric, categorical):
    return make_union(
        make_column_transformer((text(), categorical), sparse_threshold=1),
        make_column_transformer((numbers(), numeric)),
    )


@right("mixed_preprocessor")
def pandas_class(numeric, categorical):
    class Prepare(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.fill_ = {**X[numeric].median(), **X[categorical].mode().iloc[0]}
            X = X.fillna(self.fill_)
            self.mean_, self.spread_ = X[numeric].mean(), X[numeric].std(ddof=0)
            self.levels_ = [(c, v) for c in categorical for v in X[c].unique()]
            return self

        def transform(self, X):
            X = X.fillna(self.fill_)
            return np.column_stack(
                [(X[numeric] - self.mean_) / self.spread_] + [X[c] == v for c, v in self.levels_]
            )

    return Prepare()


@wrong("mixed_preprocessor", "side_by_side")
def three_entries(numeric, categorical):
    text = make_pipeline(commonest(), one_hot())
    return make_column_transformer(
        (median(), numeric), (StandardScaler(), numeric), (text, categorical)
    )


def routed(numbers=None, categories=None, **settings):
    def answer(numeric, categorical):
        return make_column_transformer(
            (clone(make_pipeline(*categories or [commonest(), one_hot()])), categorical),
            (clone(make_pipeline(*numbers or [median(), StandardScaler()])), numeric),
            **settings,
        )

    return answer


@wrong("mixed_preprocessor", "preprocessor_fitted")
def fitted_already(numeric, categorical):
    return routed()(numeric, categorical).fit(pd.DataFrame(1, [0, 1], numeric + categorical))


ordinal = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)


several(
    "mixed_preprocessor",
    [
        (None, routed()),
        (None, routed(categories=[commonest(), one_hot(sparse_output=False, dtype=int)])),
        ("keeps_other_columns", routed(remainder="passthrough")),
        ("route_holds_a_class", lambda n, c: ColumnTransformer([("n", StandardScaler, n)])),
        ("gaps_remain", routed([StandardScaler()])),
        ("numbers_not_scaled", routed([median()])),
        ("numeric_route_differs", routed([median(), MinMaxScaler()])),
        ("numeric_route_differs", routed([commonest(), StandardScaler()])),
        ("not_one_hot", routed(categories=[commonest(), ordinal])),
        ("gap_as_category", routed(categories=[one_hot()])),
        ("category_dropped", routed(categories=[commonest(), one_hot(drop="first")])),
        ("unknown_category", routed(categories=[commonest(), OneHotEncoder()])),
        ("text_as_numbers", routed(categories=[median(), one_hot()])),
        ("columns_assumed", lambda n, c: routed()(["age", "weight"], ["clinic"])),
        ("entries_misshapen", lambda n, c: ColumnTransformer([(median(), n), (one_hot(), c)])),
        ("not_a_transformer", lambda n, c: logistic(routed()(n, c))),
    ],
)


@wrong("mixed_preprocessor", "scales_before_filling")
def scales_before_filling(numeric, categorical):
    backwards = make_pipeline(StandardScaler(), SimpleImputer(strategy="median"))
    return make_column_transformer((backwards, numeric), (text(), categorical))


@wrong("mixed_preprocessor", "category_dropped")
def one_column_for_two_categories(numeric, categorical):
    return make_column_transformer((numbers(), numeric), (text(drop="if_binary"), categorical))


@wrong("mixed_preprocessor", "keeps_other_columns")
def routes_by_dtype(numeric, categorical):
    return make_column_transformer(
        (numbers(), make_column_selector(dtype_include="number")),
        (text(), make_column_selector(dtype_exclude="number")),
    )


@wrong("mixed_preprocessor", "not_one_hot")
def scales_the_dummies_too(numeric, categorical):
    return make_pipeline(
        make_column_transformer((numbers(), numeric), (text(sparse_output=False), categorical)),
        StandardScaler(),
    )


@wrong("mixed_preprocessor", "gap_as_category")
def encodes_before_filling(numeric, categorical):
    backwards = make_pipeline(
        OneHotEncoder(handle_unknown="ignore"), SimpleImputer(strategy="most_frequent")
    )
    return make_column_transformer((numbers(), numeric), (backwards, categorical))


@wrong("mixed_preprocessor", "columns_assumed")
def wraps_the_lists_again(numeric, categorical):
    return make_column_transformer((numbers(), [numeric]), (text(), [categorical]))


@wrong("mixed_preprocessor", "text_in_the_output")
def four_entries_side_by_side(numeric, categorical):
    return make_column_transformer(
        *[(step, numeric) for step in numbers()], *[(step, categorical) for step in text()]
    )


@wrong("mixed_preprocessor", "new_category_not_zeros")
def dummies_of_each_batch(numeric, categorical):
    dummies = FunctionTransformer(lambda rows: pd.get_dummies(pd.DataFrame(rows), dtype=float))
    encode = make_pipeline(commonest(), dummies)
    return make_column_transformer((numbers(), numeric), (encode, categorical))


@wrong("mixed_preprocessor", "extra_flags")
def marks_the_gaps(numeric, categorical):
    marks = make_column_transformer((MissingIndicator(), numeric))
    return make_union(make_column_transformer((numbers(), numeric), (text(), categorical)), marks)


@wrong("mixed_preprocessor", "categorical_route_differs")
def fills_with_the_first_category(numeric, categorical):
    encode = make_pipeline(SimpleImputer(strategy="constant", fill_value="A"), one_hot())
    return make_column_transformer((numbers(), numeric), (encode, categorical))


def encoding_with(*steps):
    return lambda numeric, categorical: make_column_transformer(
        (numbers(), numeric), (make_pipeline(*clone(steps)), categorical)
    )


wrong("mixed_preprocessor", "label_encoder")(encoding_with(commonest(), LabelEncoder()))
wrong("mixed_preprocessor", "unknown_strategy")(
    encoding_with(SimpleImputer(strategy="mode"), one_hot())
)


@wrong("mixed_preprocessor", "retired_sparse")
def from_an_old_tutorial(numeric, categorical):
    return make_column_transformer((numbers(), numeric), (one_hot(sparse=False), categorical))


@wrong("mixed_preprocessor", "route_is_no_transformer")
def route_as_a_list(numeric, categorical):
    return make_column_transformer((numbers(), numeric), ([commonest(), one_hot()], categorical))


# make_clipper -------------------------------------------------------------------------------------
class Clip(TransformerMixin, BaseEstimator):
    def __init__(self, share):
        self.share = share

    def fit(self, X, y=None):
        self.low_, self.high_ = np.quantile(X, [self.share, 1 - self.share], axis=0)
        return self

    def transform(self, X):
        return np.clip(X, self.low_, self.high_)


@right("make_clipper")
def keeps_the_training_rows(share):
    class Clipper(Clip):
        def fit(self, X, y=None):
            self.rows_ = np.array(X)
            return self

        def transform(self, X):
            return np.clip(X, *np.quantile(self.rows_, [self.share, 1 - self.share], axis=0))

    return Clipper(share)


@right("make_clipper")
def share_from_the_closure(share):
    class Clipper(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.limits_ = np.percentile(X, [100 * share, 100 - 100 * share], axis=0)
            return self

        def transform(self, X):
            return np.minimum(np.maximum(X, self.limits_[0]), self.limits_[1])

    return Clipper()


@right("make_clipper")
def middle_of_three(share):
    class Clipper(Clip):
        def transform(self, X):
            return np.median(np.broadcast_arrays(X, self.low_, self.high_), axis=0)

    return Clipper(share)


class Clipper(TransformerMixin, BaseEstimator):
    def __init__(self, share):
        self.share = share

    def limits(self, X):
        return np.percentile(X, [100 * self.share, 100 - 100 * self.share], axis=0)

    def fit(self, X, y=None):
        self.rows_ = np.array(X)
        return self

    def transform(self, X):
        low, high = self.limits(self.rows_)
        return np.minimum(np.maximum(X, low), high)


@wrong("make_clipper", "returns_the_class")
def class_returned(share):
    class Bare(Clipper):
        def fit(self, X, y=None):
            self.limits_ = np.quantile(X, [self.share, 1 - self.share], axis=0)
            return self

    return Bare


class PandasClipper(Clipper):
    def fit(self, X, y=None):
        self.low, self.high = (pd.DataFrame(X).quantile(q) for q in (self.share, 1 - self.share))
        return self

    def transform(self, X):
        return pd.DataFrame(X).clip(self.low, self.high, axis=1)


class LoopClipper(Clipper):
    def transform(self, X):
        low, high = self.limits(self.rows_)
        return [[sorted(three)[1] for three in zip(low, row, high)] for row in X]


class NoLabels(Clipper):
    def fit(self, X):
        return super().fit(X)


def variant(**methods):
    return lambda share: type("Variant", (Clipper,), methods)(share)


def fit_without_return(self, X, y=None):
    self.rows_ = X


def fit_on_the_class(self, X, y=None):
    type(self).rows_ = X
    return self


def fit_only_once(self, X, y=None):
    self.rows_ = getattr(self, "rows_", X)
    return self


def renaming_init(self, fraction):
    self.share = fraction


def clip_by_lost_limits(self, X):
    return np.clip(X, self.low, self.high)


def clip_in_place(self, X):
    return np.clip(X, *self.limits(self.rows_), out=X)


several(
    "make_clipper",
    [
        (None, lambda share: Clipper(share)),
        (None, lambda share: PandasClipper(share)),
        (None, lambda share: LoopClipper(share)),
        ("fit_returns_nothing", variant(fit=fit_without_return)),
        ("cannot_be_cloned", variant(__init__=renaming_init)),
        ("limits_shared", variant(fit=fit_on_the_class)),
        ("remembers_old_rows", variant(fit=fit_only_once)),
        ("learns_in_transform", variant(transform=lambda s, X: np.clip(X, *s.limits(X)))),
        (
            "learns_from_both",
            variant(transform=lambda s, X: np.clip(X, *s.limits(np.r_[X, s.rows_]))),
        ),
        ("one_limit_for_all", variant(limits=lambda s, X: np.quantile(X, [s.share, 1 - s.share]))),
        ("nothing_clipped", variant(transform=lambda s, X: X)),
        ("returns_training_rows", variant(transform=lambda s, X: s.rows_)),
        ("limits_swapped", variant(limits=lambda s, X: Clipper.limits(s, X)[::-1])),
        ("other_limits", variant(limits=lambda s, X: (X.min(axis=0), X.max(axis=0)))),
        ("limits_not_kept", variant(transform=clip_by_lost_limits)),
        ("fit_takes_no_labels", lambda share: NoLabels(share)),
        ("changes_input", variant(transform=clip_in_place)),
    ],
)


@wrong("make_clipper", "other_limits")
def percentile_with_a_share(share):
    class Clipper(Clip):
        def fit(self, X, y=None):
            self.low_, self.high_ = np.percentile(X, [self.share, 1 - self.share], axis=0)
            return self

    return Clipper(share)


@wrong("make_clipper", "learns_in_transform")
def learns_at_the_first_transform(share):
    class Clipper(Clip):
        def fit(self, X, y=None):
            return self

        def transform(self, X):
            if not hasattr(self, "low_"):
                Clip.fit(self, X)
            return Clip.transform(self, X)

    return Clipper(share)


@wrong("make_clipper", "limits_shared")
def stores_on_the_class(share):
    class Clipper(Clip):
        def fit(self, X, y=None):
            Clipper.low_, Clipper.high_ = np.quantile(X, [self.share, 1 - self.share], axis=0)
            return self

    return Clipper(share)


@wrong("make_clipper", "other_limits")
def halves_the_share(share):
    return Clip(share / 2)


@wrong("make_clipper", "changes_input")
def clips_in_place(share):
    class Clipper(Clip):
        def transform(self, X):
            return np.clip(X, self.low_, self.high_, out=X)

    return Clipper(share)


@wrong("make_clipper", "rows_dropped")
def drops_the_outlying_rows(share):
    class Clipper(Clip):
        def transform(self, X):
            return X[((self.low_ <= X) & (self.high_ >= X)).all(axis=1)]

    return Clipper(share)


def clipper_from(learn, apply):
    class Clipper(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.limits_ = learn(X)
            return self

        def transform(self, X):
            return apply(X, *self.limits_)

    return Clipper()


def quantiles(share, axis=0):
    return lambda X: np.quantile(X, [share, 1 - share], axis=axis)


@wrong("make_clipper", "single_row_differs")
def leaves_one_row_alone(share):
    return clipper_from(quantiles(share), lambda X, *ends: np.clip(X, *ends) if len(X) > 1 else X)


@wrong("make_clipper", "outliers_not_at_limits")
def blanks_the_outliers(share):
    return clipper_from(quantiles(share), lambda X, a, b: np.where((X < a) | (X > b), np.nan, X))


@wrong("make_clipper", "limits_misshapen")
def limits_for_each_row(share):
    return clipper_from(quantiles(share, axis=1), np.clip)


@wrong("make_clipper", "learns_in_transform")
def one_limit_from_each_batch(share):
    return clipper_from(quantiles(share), lambda X, *_: np.clip(X, *quantiles(share, None)(X)))


@wrong("make_clipper", "percent_for_share")
def quantiles_in_percent(share):
    return clipper_from(quantiles(100 * share), np.clip)
