"""Fresh answers for chapter 4: model-labelled, written without sight of the known mistakes."""

import copy

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.feature_selection import SelectKBest, SelectPercentile, f_classif
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import (
    MinMaxScaler,
    OneHotEncoder,
    RobustScaler,
    StandardScaler,
)

from tests.answers import right, wrong


@wrong("build_pipeline", "not_standardised")
def robust_scaler():
    return make_pipeline(RobustScaler(), LogisticRegression())


@wrong("build_pipeline", "not_standardised")
def does_not_centre():
    return make_pipeline(StandardScaler(with_mean=False), LogisticRegression())


@wrong("build_pipeline", "other_model")
def keeps_the_lessons_neighbours():
    return make_pipeline(StandardScaler(), KNeighborsClassifier())


@right("build_pipeline")  # first labelled wrong, but the task fixes only the regularisation
def balances_the_classes():
    return make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))


STEPS = [("scale", StandardScaler()), ("model", LogisticRegression())]


@wrong("build_pipeline", "shared_step")
def copies_only_the_list():
    return Pipeline(list(STEPS))


@wrong("build_pipeline", "steps_without_names")
def pairs_the_wrong_way_round():
    return Pipeline([(StandardScaler(), "scale"), (LogisticRegression(), "model")])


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


def numbers():
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler())


def text(**settings):
    return make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore", **settings)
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


@right("mixed_preprocessor")
def a_route_for_each_column(numeric, categorical):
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


class Clip(TransformerMixin, BaseEstimator):
    def __init__(self, share):
        self.share = share

    def fit(self, X, y=None):
        self.low_, self.high_ = np.quantile(X, [self.share, 1 - self.share], axis=0)
        return self

    def transform(self, X):
        return np.clip(X, self.low_, self.high_)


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


# From solving the chapter as a beginner.
@wrong("mixed_preprocessor", "text_in_the_output")
def four_entries_side_by_side(numeric, categorical):
    return make_column_transformer(
        *[(step, numeric) for step in numbers()], *[(step, categorical) for step in text()]
    )
