"""Model-labelled answers, as learners might write them."""

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.metrics import auc, roc_auc_score, roc_curve
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    OrdinalEncoder,
    StandardScaler,
    TargetEncoder,
)
from sklearn.tree import DecisionTreeClassifier

from course_utils import load_flights
from tests.chapters.answers import right, wrong


# lone_column_auc ----------------------------------------------------------------------------------
def better(y, scores):
    return max(roc_auc_score(y, scores), roc_auc_score(y, -1.0 * scores))


@right("lone_column_auc")
def auc_after_dropna(values, y):
    rows = pd.DataFrame({"v": values, "y": y}).dropna()
    return better(rows.y, rows.v)


@right("lone_column_auc")
def auc_from_u(values, y):
    late, rest = (values[(y == label) & np.isfinite(values)] for label in (1, 0))
    return 0.5 + abs(mannwhitneyu(late, rest).statistic / len(late) / len(rest) - 0.5)


@right("lone_column_auc")
def auc_by_loops(values, y):
    rows = [(v, label) for v, label in zip(values, y) if v == v]
    wins = [(a > b) + (a == b) / 2 for a, i in rows for b, j in rows if i > j]
    share = sum(wins) / len(wins)
    return share if share > 0.5 else 1 - share


@right("lone_column_auc")
def from_ranks(values, y):
    table = pd.DataFrame({"value": values, "y": y}).dropna()
    ranks = table["value"].rank().groupby(table["y"]).mean()
    return 0.5 + abs(ranks[1] - ranks[0]) / len(table)


@right("lone_column_auc")
def gaps_weigh_nothing(values, y):
    weights = np.isfinite(values).astype(float)
    return max(roc_auc_score(y, s * np.nan_to_num(values), sample_weight=weights) for s in (1, -1))


@right("lone_column_auc")
def each_class_as_positive(values, y):
    keep = pd.notna(values)
    return max(auc(*roc_curve(y[keep], values[keep], pos_label=label)[:2]) for label in (0, 1))


@wrong("lone_column_auc", "worse_direction")
def lower_auc(values, y):
    return 1 - auc_after_dropna(values, y)


@wrong("lone_column_auc", "distance_from_half")
def above_half(values, y):
    return auc_after_dropna(values, y) - 0.5


@wrong("lone_column_auc", "missing_filled")
def median_filled(values, y):
    return better(y, np.where(np.isnan(values), np.nanmedian(values), values))


@wrong("lone_column_auc", "correlation")
def pearson(values, y):
    return abs(np.corrcoef(values, y)[0, 1])


@wrong("lone_column_auc", "column_thresholded")
def above_mean(values, y):
    return better(y, values > values.mean())


@wrong("lone_column_auc", "missing_kept")
def unequal_to_nan(values, y):
    return better(y[values != np.nan], values[values != np.nan])


@wrong("lone_column_auc", "labels_not_dropped")
def values_dropped_alone(values, y):
    return better(y, values[~np.isnan(values)])


@wrong("lone_column_auc", "scores_first")
def arguments_swapped(values, y):
    return better(values, y)


def _either_way(y, values):
    score = roc_auc_score(y, values)
    return max(score, 1 - score)


@wrong("lone_column_auc", "zero_as_missing")
def drops_zeros_with_the_gaps(values, y):
    keep = np.nan_to_num(values) != 0
    return _either_way(y[keep], values[keep])


@wrong("lone_column_auc", "column_thresholded")
def cuts_at_the_median(values, y):
    keep = ~np.isnan(values)
    return _either_way(y[keep], values[keep] > np.median(values[keep]))


@wrong("lone_column_auc", "labels_cut_to_length")
def trims_the_labels_to_length(values, y):
    known = values[~np.isnan(values)]
    return _either_way(y[: len(known)], known)


@wrong("lone_column_auc", "worse_direction")
def takes_direction_from_correlation(values, y):
    keep = ~np.isnan(values)
    sign = 1 if np.corrcoef(values[keep], y[keep])[0, 1] >= 0 else -1
    return roc_auc_score(y[keep], sign * values[keep])


@wrong("lone_column_auc", "rows_reversed")
def reverses_the_rows_for_low_first(values, y):
    keep = ~np.isnan(values)
    return max(roc_auc_score(y[keep], values[keep]), roc_auc_score(y[keep], values[keep][::-1]))


@wrong("lone_column_auc", "rounded")
def rounds_to_two_places(values, y):
    keep = ~np.isnan(values)
    return round(_either_way(y[keep], values[keep]), 2)


@wrong("lone_column_auc", "ties_not_halved")
def gives_ties_nothing(values, y):
    late, prompt = values[(y == 1) & ~np.isnan(values)], values[(y == 0) & ~np.isnan(values)]
    return max((late[:, None] > prompt).mean(), (late[:, None] < prompt).mean())


@wrong("lone_column_auc", "always_half")
def whole_numbers_only(values, y):
    present = ~np.isnan(values)
    return better(y[present], values[present].astype(int))


@wrong("lone_column_auc", "ties_broken")
def ranks_by_sorting_twice(values, y):
    return better(y, values.argsort(kind="stable").argsort())


# known_at_departure -------------------------------------------------------------------------------
@right("known_at_departure")
def by_mask(flights):
    return flights.loc[:, ~flights.columns.isin(["air_time", "dep_delay"])]


@right("known_at_departure")
def by_deleting(flights):
    kept = flights.copy()
    del kept["air_time"], kept["dep_delay"]
    return kept


@right("known_at_departure")
def by_difference(flights):
    return flights[flights.columns.difference(["air_time", "dep_delay"])]


LATE_COLUMNS = ["dep_delay", "air_time"]


@right("known_at_departure")
def by_difference_2(flights):
    return flights[flights.columns.difference(LATE_COLUMNS)]


@right("known_at_departure")
def by_pattern(flights):
    return flights.filter(regex="^(?!dep_|air_)")


@right("known_at_departure")
def rebuilt_from_columns(flights):
    return pd.DataFrame({name: flights[name] for name in flights if name not in LATE_COLUMNS})


@wrong("known_at_departure", "not_a_table")
def names_only(flights):
    return list(by_mask(flights))


@wrong("known_at_departure", "keeps_departure_delay")
def known_before_arrival(flights):
    return flights.drop(columns="air_time")


@wrong("known_at_departure", "keeps_air_time")
def only_the_obvious(flights):
    return flights.drop(columns="dep_delay")


@wrong("known_at_departure", "drops_weather")
def no_gusts(flights):
    return by_mask(flights).drop(columns="wind_gust")


@wrong("known_at_departure", "drops_timetable")
def no_timestamp(flights):
    return by_mask(flights).drop(columns="scheduled")


@wrong("known_at_departure", "table_altered")
def complete_rows(flights):
    return by_mask(flights).dropna()


@wrong("known_at_departure", "name_not_found")
def drops_along_rows(flights):
    return flights.drop(["air_time", "dep_delay"])


@wrong("known_at_departure", "changes_input")
def deletes_in_place(flights):
    del flights["air_time"], flights["dep_delay"]
    return flights


@wrong("known_at_departure", "drops_weather")
def drops_gappy_columns_too(flights):
    return flights.drop(columns=LATE_COLUMNS).dropna(axis=1)


@wrong("known_at_departure", "keeps_departure_delay")
def blanks_the_late_columns(flights):
    return flights.assign(dep_delay=np.nan, air_time=np.nan)


@wrong("known_at_departure", "drops_weather")
def drops_the_rain(flights):
    return flights.drop(columns=[*LATE_COLUMNS, "precip"])


@wrong("known_at_departure", "keeps_departure_delay")
def loses_the_first_drop(flights):
    result = flights.drop(columns="dep_delay")
    result = flights.drop(columns="air_time")
    return result


@wrong("known_at_departure", "table_altered")
def keeps_flights_that_left_on_time(flights):
    return flights[flights["dep_delay"] <= 0].drop(columns=LATE_COLUMNS)


@wrong("known_at_departure", "no_return")
def drops_in_place_on_a_copy(flights):
    return flights.copy().drop(columns=LATE_COLUMNS, inplace=True)


@wrong("known_at_departure", "table_altered")
def sorts_by_time(flights):
    return flights.drop(columns=LATE_COLUMNS).sort_values("scheduled")


@wrong("known_at_departure", "index_lost")
def resets_the_index(flights):
    return flights.drop(columns=["air_time", "dep_delay"]).reset_index(drop=True)


@wrong("known_at_departure", "table_altered")
def drops_repeated_rows(flights):
    return flights.drop(columns=["air_time", "dep_delay"]).drop_duplicates()


# seen_day_share -----------------------------------------------------------------------------------
@right("seen_day_share")
def share_by_loop(days, folds):
    shares = []
    for train, val in folds:
        seen = {days[i] for i in train}
        shares.append(sum(days[i] in seen for i in val) / len(val))
    return shares


@right("seen_day_share")
def share_by_pandas(days, folds):
    days = pd.Series(days)
    return (days.iloc[val].isin(days.iloc[train]).mean() for train, val in folds)


@right("seen_day_share")
def share_by_broadcast(days, folds):
    return np.array([(days[v, None] == days[t]).any(axis=1).mean() for t, v in folds])


@right("seen_day_share")
def by_merging(days, folds):
    shares = []
    for train, val in folds:
        seen = pd.DataFrame({"day": days[train]}).drop_duplicates()
        shares.append(len(pd.DataFrame({"day": days[val]}).merge(seen)) / len(val))
    return tuple(shares)


@right("seen_day_share")
def by_counting_each_day(days, folds):
    codes = np.unique(days, return_inverse=True)[1]
    return np.array(
        [(np.bincount(codes[t], minlength=len(days))[codes[v]] > 0).mean() for t, v in folds]
    )


@right("seen_day_share")
def one_minus_the_new(days, folds):
    return [1 - sum(day not in set(days[t]) for day in days[v]) / len(v) for t, v in folds]


@wrong("seen_day_share", "positions_compared")
def shared_positions(days, folds):
    return [np.isin(val, train).mean() for train, val in folds]


@wrong("seen_day_share", "everything_seen")
def in_any_row(days, folds):
    return [np.isin(days[val], days).mean() for train, val in folds]


@wrong("seen_day_share", "share_unseen")
def new_days(days, folds):
    return 1 - share_by_broadcast(days, folds)


@wrong("seen_day_share", "wrong_row_total")
def over_all_rows(days, folds):
    return [np.isin(days[val], days[train]).sum() / len(days) for train, val in folds]


@wrong("seen_day_share", "one_fold_only")
def returns_early(days, folds):
    return share_by_loop(days, folds[:1])


@wrong("seen_day_share", "folds_as_splitter")
def splits_again(days, folds):
    return share_by_loop(days, folds.split(days))


@wrong("seen_day_share", "days_among_positions")
def looks_for_days_among_positions(days, folds):
    return [np.mean([days[row] in train for row in val]) for train, val in folds]


@wrong("seen_day_share", "days_over_rows")
def shared_days_over_rows(days, folds):
    return [len(set(days[train]) & set(days[val])) / len(val) for train, val in folds]


@wrong("seen_day_share", "days_carried_over")
def remembers_earlier_folds(days, folds):
    seen, shares = set(), []
    for train, val in folds:
        seen.update(days[train])
        shares.append(np.mean([day in seen for day in days[val]]))
    return shares


@wrong("seen_day_share", "pairs_counted")
def counts_matching_pairs(days, folds):
    return [(days[val][:, None] == days[train]).sum() / len(val) for train, val in folds]


@wrong("seen_day_share", "earlier_as_seen")
def up_to_the_last_training_day(days, folds):
    return [np.mean(days[val] <= days[train].max()) for train, val in folds]


@wrong("seen_day_share", "positions_compared")
def gives_isin_a_set(days, folds):
    return [np.isin(days[val], set(days[train])).mean() for train, val in folds]


@wrong("seen_day_share", "count_carried_over")
def never_resets_the_count(days, folds):
    count, shares = 0, []
    for train, val in folds:
        count += np.isin(days[val], days[train]).sum()
        shares.append(count / len(val))
    return shares


@wrong("seen_day_share", "counts_for_shares")
def counts_training_rows(days, folds):
    return [np.isin(days[train], days[val]).sum() for train, val in folds]


@wrong("seen_day_share", "other_count")
def new_days_over_rows(days, folds):
    return [len(set(days[val]) - set(days[train])) / len(val) for train, val in folds]


@wrong("seen_day_share", "other_rows_as_total")
def training_rows_over_all_rows(days, folds):
    return [np.isin(days[train], days[val]).sum() / len(days) for train, val in folds]


@wrong("seen_day_share", "days_as_total")
def rows_over_days(days, folds):
    return [np.isin(days[val], days[train]).sum() / len(set(days[val])) for train, val in folds]


# forward_month_folds ------------------------------------------------------------------------------
@right("forward_month_folds")
def folds_as_lists(months, n_folds):
    rows = range(len(months))
    return [
        [[i for i in rows if months[i] < m], [i for i in rows if months[i] == m]]
        for m in sorted(set(months))[-n_folds:]
    ]


@right("forward_month_folds")
def folds_from_groups(months, n_folds):
    groups = [rows.index for _, rows in pd.Series(months).groupby(months)]
    for place in range(len(groups) - n_folds, len(groups)):
        yield np.concatenate(groups[:place]), groups[place]


@right("forward_month_folds")
def folds_by_peeling(months, n_folds):
    left, folds = np.arange(len(months)), []
    while len(folds) < n_folds:
        last = months[left] == months[left].max()
        folds.insert(0, (left[~last], left[last]))
        left = left[~last]
    return folds


def _rows(mask):
    return np.flatnonzero(mask)


@right("forward_month_folds")
def splits_the_distinct_months(months, n_folds):
    distinct = np.unique(months)
    return [
        (_rows(np.isin(months, distinct[:i])), _rows(months == distinct[i]))
        for i in range(len(distinct) - n_folds, len(distinct))
    ]


@right("forward_month_folds")
def grows_the_past(months, n_folds):
    past, folds = [], []
    for _, rows in sorted(pd.Series(months).groupby(months).indices.items()):
        folds.append([list(past), list(rows)])
        past.extend(rows)
    return folds[-n_folds:]


@right("forward_month_folds")
def by_dense_rank(months, n_folds):
    age = pd.Series(months).rank(method="dense", ascending=False)
    return tuple((age.index[age > k], age.index[age == k]) for k in range(n_folds, 0, -1))


def folds_where(trains, months, chosen):
    return [(np.where(trains(months, m))[0], np.where(months == m)[0]) for m in chosen]


@wrong("forward_month_folds", "trains_on_same_month")
def up_to_and_including(months, n_folds):
    return folds_where(np.less_equal, months, np.unique(months)[-n_folds:])


@wrong("forward_month_folds", "trains_on_later_months")
def only_sorting_mended(months, n_folds):
    return folds_where(np.not_equal, months, np.unique(months)[-n_folds:])


@wrong("forward_month_folds", "pair_swapped")
def validation_first(months, n_folds):
    return [fold[::-1] for fold in folds_as_lists(months, n_folds)]


@wrong("forward_month_folds", "folds_out_of_order")
def latest_first(months, n_folds):
    return folds_as_lists(months, n_folds)[::-1]


@wrong("forward_month_folds", "history_cut_short")
def previous_month_only(months, n_folds):
    return folds_where(lambda all, m: all == m - 1, months, np.unique(months)[-n_folds:])


@wrong("forward_month_folds", "not_the_latest_months")
def first_months(months, n_folds):
    return folds_where(np.less, months, np.unique(months)[:n_folds])


@wrong("forward_month_folds", "wrong_validation_months")
def validates_on_all_the_rest(months, n_folds):
    latest = np.unique(months)[-n_folds:]
    return [(np.flatnonzero(months < m), np.flatnonzero(months >= m)) for m in latest]


@wrong("forward_month_folds", "repeats_kept")
def sorts_without_dropping_repeats(months, n_folds):
    return [(_rows(months < m), _rows(months == m)) for m in np.sort(months)[-n_folds:]]


@wrong("forward_month_folds", "order_of_a_set")
def trusts_a_set_to_sort(months, n_folds):
    return [(_rows(months < m), _rows(months == m)) for m in list(set(months))[-n_folds:]]


@wrong("forward_month_folds", "tuples_from_where")
def keeps_the_tuples_from_where(months, n_folds):
    return [(np.where(months < m), np.where(months == m)) for m in np.unique(months)[-n_folds:]]


@wrong("forward_month_folds", "history_cut_short")
def leaves_a_month_between(months, n_folds):
    return [(_rows(months < m - 1), _rows(months == m)) for m in np.unique(months)[-n_folds:]]


@wrong("forward_month_folds", "not_the_latest_months")
def stops_before_the_last_month(months, n_folds):
    return [(_rows(months < m), _rows(months == m)) for m in np.unique(months)[-n_folds - 1 : -1]]


@wrong("forward_month_folds", "trains_on_top_rows")
def trains_on_the_rows_above(months, n_folds):
    latest = np.unique(months)[-n_folds:]
    return [(np.arange(_rows(months == m)[0]), _rows(months == m)) for m in latest]


@wrong("forward_month_folds", "not_the_latest_months")
def picks_the_busiest_months(months, n_folds):
    picked = sorted(pd.Series(months).value_counts().index[:n_folds])
    return [(_rows(months < m), _rows(months == m)) for m in picked]


# carrier_baseline ---------------------------------------------------------------------------------
def rates_of(carriers, late):
    return pd.Series(late).groupby(carriers).mean()


@right("carrier_baseline")
def rates_by_map(carriers, late, new):
    return pd.Series(new).map(rates_of(carriers, late)).fillna(late.mean())


@right("carrier_baseline")
def rates_by_loop(carriers, late, new):
    for code in new:
        own = [label for c, label in zip(carriers, late) if c == code] or list(late)
        yield sum(own) / len(own)


@right("carrier_baseline")
def rates_by_encoder(carriers, late, new):
    return TargetEncoder(smooth=0).fit(carriers[:, None], late).transform(new[:, None]).ravel()


@right("carrier_baseline")
def by_a_table_of_matches(carriers, late, new_carriers):
    same = new_carriers[:, None] == carriers
    same[~same.any(axis=1)] = True
    return same @ late / same.sum(axis=1)


@right("carrier_baseline")
def by_an_unsmoothed_encoder(carriers, late, new_carriers):
    encoder = TargetEncoder(target_type="continuous", smooth=0).fit(carriers.reshape(-1, 1), late)
    return encoder.transform(new_carriers.reshape(-1, 1)).ravel()


@right("carrier_baseline")
def by_crosstab(carriers, late, new_carriers):
    table = pd.crosstab(carriers, late, normalize="index", margins=True)
    rates = table.get(1, 1 - table.get(0, 0))
    return [rates.get(code, rates["All"]) for code in new_carriers]


@wrong("carrier_baseline", "no_fallback")
def left_as_nan(carriers, late, new):
    return pd.Series(new).map(rates_of(carriers, late))


@wrong("carrier_baseline", "no_fallback")
def never_late(carriers, late, new):
    return left_as_nan(carriers, late, new).fillna(0)


@wrong("carrier_baseline", "overall_rate_for_all")
def one_rate(carriers, late, new):
    return np.full(len(new), late.mean())


@wrong("carrier_baseline", "late_counts")
def share_of_all_flights(carriers, late, new):
    return [np.mean((carriers == code) & (late == 1)) for code in new]


@wrong("carrier_baseline", "on_time_rate")
def punctuality(carriers, late, new):
    return rates_by_map(carriers, 1 - late, new)


@wrong("carrier_baseline", "rates_as_decisions")
def majority(carriers, late, new):
    return (rates_by_map(carriers, late, new) > 0.5).astype(int)


@wrong("carrier_baseline", "rates_misaligned")
def sorted_by_carrier(carriers, late, new):
    return rates_by_map(carriers, late, np.sort(new))


@wrong("carrier_baseline", "new_carrier_fails")
def plain_lookup(carriers, late, new):
    return [rates_of(carriers, late)[code] for code in new]


def _rates(carriers, late):
    return pd.Series(late).groupby(carriers).mean()


@wrong("carrier_baseline", "zero_as_unseen")
def takes_a_zero_rate_for_missing(carriers, late, new_carriers):
    rates = _rates(carriers, late).to_dict()
    return [rates.get(code) or late.mean() for code in new_carriers]


@wrong("carrier_baseline", "no_fallback")
def fills_with_the_mean_of_the_scores(carriers, late, new_carriers):
    scores = pd.Series(new_carriers).map(_rates(carriers, late))
    return scores.fillna(scores.mean())


@wrong("carrier_baseline", "rates_as_decisions")
def keeps_each_airlines_last_label(carriers, late, new_carriers):
    rates = dict(zip(carriers, late, strict=True))
    return [rates.get(code, late.mean()) for code in new_carriers]


@wrong("carrier_baseline", "no_fallback")
def looks_up_by_sorted_position(carriers, late, new_carriers):
    rates = _rates(carriers, late)
    places = np.searchsorted(rates.index.to_numpy(), new_carriers).clip(max=len(rates) - 1)
    return rates.to_numpy()[places]


@wrong("carrier_baseline", "late_counts")
def divides_by_all_flights(carriers, late, new_carriers):
    return [
        (late * (carriers == code)).mean() if code in carriers else late.mean()
        for code in new_carriers
    ]


@wrong("carrier_baseline", "rates_smoothed")
def smooths_with_a_target_encoder(carriers, late, new_carriers):
    encoder = TargetEncoder(target_type="binary").fit(carriers.reshape(-1, 1), late)
    return encoder.transform(new_carriers.reshape(-1, 1)).ravel()


@wrong("carrier_baseline", "new_carriers_lost")
def loses_new_airlines_in_a_merge(carriers, late, new_carriers):
    rates = _rates(carriers, late).rename("rate")
    return pd.DataFrame({"code": new_carriers}).merge(rates, left_on="code", right_index=True).rate


@wrong("carrier_baseline", "not_one_per_flight")
def late_count_of_each_carrier(carriers, late, new_carriers):
    return [late[carriers == code].sum() for code in np.unique(new_carriers)]


@wrong("carrier_baseline", "above_one")
def flights_per_late_flight(carriers, late, new_carriers):
    return [1 / late[carriers == code].mean() for code in new_carriers]


@wrong("carrier_baseline", "other_rate")
def on_time_share_of_all_flights(carriers, late, new_carriers):
    return [(1 - late[carriers == code]).sum() / len(late) for code in new_carriers]


# flights_hand_in ----------------------------------------------------------------------------------
FEW = ["hour", "humid", "wind_speed", "precip", "pressure", "visib"]


ALL = [*FEW, "month", "day", "weekday", "distance", "temp", "wind_gust"]


TEXT = ["carrier", "origin", "dest"]


def trees(model, columns=ALL):
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    prepare = ColumnTransformer([("text", codes, TEXT), ("numbers", "passthrough", columns)])
    return Pipeline([("prepare", prepare), ("model", model)])


@right("flights_hand_in")
def boosting():
    return trees(HistGradientBoostingClassifier(max_iter=12)), 0.70


@right("flights_hand_in")
def forest():
    return [trees(RandomForestClassifier(6, min_samples_leaf=30, n_jobs=-1)), np.float32(0.69)]


def linear(columns=FEW, last=None):
    pick = make_column_transformer((SimpleImputer(), columns))
    return make_pipeline(pick, StandardScaler(), last or LogisticRegression())


@right("flights_hand_in")
def own_features_in_place():
    def features(flights):
        flights["minutes"] = flights["scheduled"].dt.hour * 60 + flights["scheduled"].dt.minute
        flights["wet"] = (flights["precip"] > 0).astype(int)
        flights["traffic"] = flights.groupby(["month", "day"])["hour"].transform("size")
        return flights

    columns = ["minutes", "wet", "traffic", "humid"]
    return make_pipeline(FunctionTransformer(features), linear(columns)), 0.66


@right("flights_hand_in")
def measures_its_forecast():
    X, y = load_flights()
    model = linear(last=RidgeClassifier())
    scores = cross_val_score(model, X, y, cv=TimeSeriesSplit(3), scoring="roc_auc")
    return model, scores.mean()


@right("flights_hand_in")
def search_on_fixed_positions():
    grid = {"ridgeclassifier__alpha": [1, 1000]}
    folds = [(np.arange(10_000), np.arange(10_000, 14_000))]
    return GridSearchCV(linear(last=RidgeClassifier()), grid, cv=folds, scoring="roc_auc"), 0.68


@right("flights_hand_in")
def bare_class_of_hourly_rates():
    class Hourly:
        def fit(self, X, y):
            self.rates = y.groupby(X["hour"]).mean()

        def predict_proba(self, X):
            rate = X["hour"].map(self.rates).fillna(0.25)
            return np.column_stack([1 - rate, rate])

    return Hourly(), 0.64


NUMBERS = ["hour", "humid", "wind_speed", "precip", "visib"]


def _model(numbers=NUMBERS, last=None, feature=None):
    prepare = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["carrier"]),
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
    )
    steps = [prepare, LogisticRegression() if last is None else last]
    if feature is not None:
        steps.insert(0, FunctionTransformer(lambda X: X.assign(extra=feature(X))))
    return make_pipeline(*steps)


def _with(feature):
    return _model([*NUMBERS, "extra"], feature=feature)


# The codes are useless, but the model keeps every rule of the task.
@right("flights_hand_in")
def numbers_categories_for_each_table():
    return _with(lambda X: pd.factorize(X["dest"])[0]), 0.68


@right("flights_hand_in")
def searches_inside():
    grid = {"ridgeclassifier__alpha": [1, 100]}
    model = _model(last=RidgeClassifier())
    return GridSearchCV(model, grid, cv=TimeSeriesSplit(2), scoring="roc_auc"), np.float32(0.67)


@right("flights_hand_in")
def has_only_a_decision_function():
    return [_model(last=RidgeClassifier()), 0.66]


@right("flights_hand_in")
def uses_earlier_weather():
    return _with(lambda X: X.groupby("origin")["pressure"].ffill()), 0.67


class _Wrapped(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.model_ = _model().fit(X, y)
        return self

    def predict_proba(self, X):
        return self.model_.predict_proba(X)


@right("flights_hand_in")
def is_a_class_of_its_own():
    return _Wrapped(), 0.67


@wrong("flights_hand_in", "wrong_shape")
def model_alone():
    return linear()


@wrong("flights_hand_in", "not_a_model")
def a_class():
    return LogisticRegression, 0.66


@wrong("flights_hand_in", "no_scores")
def a_regressor():
    return linear(last=LinearRegression()), 0.66


class Rule(ClassifierMixin, BaseEstimator):
    def __init__(self, score_of):
        self.score_of = score_of

    def fit(self, X, y):
        return self

    def decision_function(self, X):
        return self.score_of(X)


@wrong("flights_hand_in", "scores_do_not_repeat")
def dice():
    return Rule(lambda X: np.random.rand(len(X))), 0.5


@wrong("flights_hand_in", "uses_departure_delay")
def with_delay():
    return linear([*FEW, "dep_delay"]), 0.9


@wrong("flights_hand_in", "uses_air_time")
def with_speed():
    speed = FunctionTransformer(lambda X: X.assign(speed=X["distance"] / X["air_time"]))
    return make_pipeline(speed, linear([*FEW, "speed"])), 0.7


@wrong("flights_hand_in", "uses_later_weather")
def with_whole_day_rain():
    def features(X):
        return X.assign(rain=X.groupby(["month", "day"])["precip"].transform("mean"))

    return make_pipeline(FunctionTransformer(features), linear([*FEW, "rain"])), 0.68


@wrong("flights_hand_in", "uses_later_weather")
def fills_from_new_rows():
    return make_pipeline(
        FunctionTransformer(lambda X: X[FEW].fillna(X[FEW].mean())), linear()
    ), 0.68


@wrong("flights_hand_in", "looks_labels_up")
def reads_the_future():
    _, labels = load_flights(future=True)
    return Rule(lambda X: labels.to_numpy()), 1.0


@wrong("flights_hand_in", "ignores_training_rows")
def fixed_rule():
    return Rule(lambda X: X["hour"]), 0.62


@wrong("flights_hand_in", "ignores_training_rows")
def fitted_on_the_future():
    return Rule(linear().fit(*load_flights(future=True)).decision_function), 0.68


@wrong("flights_hand_in", "no_better_than_baseline")
def dummy():
    return DummyClassifier(), 0.5


@wrong("flights_hand_in", "no_better_than_baseline")
def one_full_tree():
    return trees(DecisionTreeClassifier(random_state=0)), 0.55


@wrong("flights_hand_in", "forecast_not_an_auc")
def in_percent():
    return linear(), 67


@wrong("flights_hand_in", "optimistic_forecast")
def from_shuffled_folds():
    return trees(HistGradientBoostingClassifier(max_iter=60, early_stopping=False)), 0.757


@wrong("flights_hand_in", "pessimistic_forecast")
def promises_nothing():
    return linear(), 0.55


@wrong("flights_hand_in", "missing_not_imputed")
def no_imputer():
    return make_pipeline(
        make_column_transformer((StandardScaler(), FEW)), LogisticRegression()
    ), 0.6


@wrong("flights_hand_in", "unseen_category")
def strict_encoder():
    return make_pipeline(make_column_transformer((OneHotEncoder(), TEXT)), RidgeClassifier()), 0.6


@wrong("flights_hand_in", "raw_columns")
def no_preparation():
    return HistGradientBoostingClassifier(), 0.66


@wrong("flights_hand_in", "raw_columns")
def scales_everything():
    return make_pipeline(StandardScaler(), LogisticRegression()), 0.66


@wrong("flights_hand_in", "column_made_outside")
def feature_from_the_notebook():
    return linear([*FEW, "is_weekend"]), 0.66


@wrong("flights_hand_in", "sparse_table")
def one_hot_boosting():
    prepare = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), TEXT))
    return make_pipeline(prepare, HistGradientBoostingClassifier()), 0.66


@wrong("flights_hand_in", "takes_arguments")
def wants_the_data(X, y):
    return linear().fit(X, y), 0.66


@wrong("flights_hand_in", "uses_departure_delay")
def selects_every_number():
    return _model(make_column_selector(dtype_include="number")), 0.68


@wrong("flights_hand_in", "uses_air_time")
def works_out_the_speed():
    return _with(lambda X: X["distance"] / X["air_time"]), 0.68


@wrong("flights_hand_in", "uses_later_weather")
def uses_the_days_worst_visibility():
    return _with(lambda X: X.groupby(["month", "day"])["visib"].transform("min")), 0.68


@wrong("flights_hand_in", "uses_later_weather")
def fills_pressure_from_the_next_row():
    return _with(lambda X: X["pressure"].bfill()), 0.68


@wrong("flights_hand_in", "uses_departure_delay")
def uses_the_previous_flights_delay():
    return _with(lambda X: X.groupby("origin")["dep_delay"].shift()), 0.68


@wrong("flights_hand_in", "no_better_than_baseline")
def grows_one_deep_tree():
    return _model(last=DecisionTreeClassifier(random_state=0)), 0.55


@wrong("flights_hand_in", "optimistic_forecast")
def forecasts_the_accuracy():
    return _model(), 0.78


@wrong("flights_hand_in", "wrong_shape")
def forecasts_a_range():
    return _model(), (0.64, 0.72)


@wrong("flights_hand_in", "no_scores")
def ends_in_a_regression():
    return _model(last=LinearRegression()), 0.68


@wrong("flights_hand_in", "rows_dropped")
def drops_rows_with_gaps():
    return make_pipeline(FunctionTransformer(lambda X: X.dropna()), _model()), 0.68


@wrong("flights_hand_in", "columns_differ")
def makes_dummies_for_each_table():
    dummies = FunctionTransformer(lambda X: pd.get_dummies(X[["dest", "carrier", "hour"]]))
    return make_pipeline(dummies, RidgeClassifier()), 0.66


@wrong("flights_hand_in", "column_made_outside")
def names_a_feature_made_outside():
    return _model([*NUMBERS, "is_evening"]), 0.68


@wrong("flights_hand_in", "model_already_fitted")
def fits_before_handing_in():
    return linear().fit(*load_flights()), 0.66


KEPT_IN_THE_NOTEBOOK = linear()


@right("flights_hand_in")
def is_tried_out_by_a_later_cell():
    if not hasattr(KEPT_IN_THE_NOTEBOOK, "classes_"):
        KEPT_IN_THE_NOTEBOOK.fit(*load_flights())
    return KEPT_IN_THE_NOTEBOOK, 0.66


@wrong("flights_hand_in", "rates_from_outside")
def takes_carrier_rates_from_the_notebook():
    X, y = load_flights()
    rates = y.groupby(X["carrier"]).mean()
    return _with(lambda flights: flights["carrier"].map(rates)), 0.68


@right("flights_hand_in")
def learns_its_rates_in_fit():
    rated = (TargetEncoder(), ["carrier", "dest", "hour", "weekday", "month"])
    prepare = make_column_transformer(rated, (SimpleImputer(), FEW))
    return make_pipeline(prepare, StandardScaler(), LogisticRegression()), 0.66
