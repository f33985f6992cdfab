"""Steps that learned from rows in pandas or NumPy, with no `fit`.

Each needs two proofs: the code carries its result to the model, and the model's values bear its
mark.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from course_utils.auditing import facts
from course_utils.auditing.lineage import Lineage
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.source import Stack
from course_utils.auditing.tables import column_keys, follows, in_common, share

_WEIGHTS = "^(feature_importances_|coef_|get_support|support_|scores_|pvalues_|ranking_)$"
_LOWEST, _HIGHEST, _STANDARD = "^(nan|a)?min$", "^(nan|a)?max$|ptp", "std|zscore|^scale$"
_SCALERS = {"min": "MinMaxScaler()", "max": "MinMaxScaler()", "median": "RobustScaler()"}
_FILLS = {"mean": "mean", "median": "median", "mode": "most_frequent"}


@dataclass(eq=False)
class Step:
    stack: Stack
    name: str
    rows: np.ndarray  # the ids that it learned from
    code: str  # for the same step in a Pipeline
    fact: facts.Fact | None = None

    @property
    def is_half(self) -> bool:
        return isinstance(self.fact, facts.Summarised) and "Scaler" in self.code


def _among(values: np.ndarray, results: np.ndarray) -> float:
    """The share of the values that are results, perhaps rounded."""
    values = values[:200]
    slack = next((10.0**-d for d in range(5) if np.allclose(values, values.round(d), 1e-6, 0)), 0)
    gaps = abs(values[:, None] - results[~np.isnan(results)]).min(axis=1, initial=np.inf)
    return float(np.mean(gaps <= 0.999 * slack + 1e-4 * abs(values) + 1e-6))


def _is_filled(fact: facts.Summarised, x: np.ndarray, y: np.ndarray, results: np.ndarray) -> bool:
    gaps, changed = np.isnan(x), x != y
    if np.isnan(y).any() or fact.name not in (*_FILLS, "value_counts"):
        return False
    codes = np.unique(x[changed & ~gaps])  # such as 0 for "not measured"
    if len(codes) <= 1 and len(np.unique(x[~changed])) > 1 + 2 * len(codes):
        return _among(y[changed], results) > 0.1  # each class may have had a line of its own
    # It may have been encoded or rescaled afterwards.
    if fact.groups is not None:
        return bool(gaps.any()) and follows(x[~gaps], y[~gaps])
    return bool(gaps.any()) and follows(np.where(gaps, results[0], x), y)


def _is_scaled(fact: facts.Summarised, x: np.ndarray, y: np.ndarray, results: np.ndarray) -> bool:
    if fact.groups is not None or not abs(np.corrcoef(x, y)[0, 1]) > 1 - 1e-7:
        return False
    unit, zero = np.polyfit(y.astype(float), x.astype(float), 1)
    is_divided = not np.isclose(abs(unit), 1)  # unlike "years before the latest"
    is_shifted = abs(zero) > 1e-4 * x.std() and (is_divided or fact.name == "mean")
    return bool(
        np.isclose([[unit] * is_divided + [zero] * int(is_shifted)], results[:1], 1e-4).any()
    )


def _is_group_mean(groups: np.ndarray, x: np.ndarray, y: np.ndarray, results: np.ndarray) -> bool:
    """Perhaps drawn towards the overall mean, as a smoothed target encoding is."""
    if not (y % 1).any():
        return False
    codes = np.unique(groups, return_inverse=True)[1]
    means = (np.bincount(codes, x) / np.bincount(codes))[codes]
    is_smoothed = len(np.unique(y)) > 4 and follows(codes, y) and np.corrcoef(means, y)[0, 1] > 0.85
    return _among(y, results) > 0.9 or bool(is_smoothed)


def _use(fact: facts.Summarised, column: int, rows: np.ndarray, y: np.ndarray) -> str:
    """The transformer that does what the statistic did, if it made `y` out of that column."""
    x, results = fact.X.values[rows, column], fact.results[column]
    if _is_filled(fact, x, y, results):
        return f'SimpleImputer(strategy="{_FILLS.get(fact.name, "most_frequent")}")'
    known = ~np.isnan(x + y)
    x, y, rows = x[known], y[known], rows[known]
    if len(np.unique(y)) < 2:
        return ""
    if fact.groups is not None:
        groups = np.full(len(fact.X), -1)
        groups[fact.rows] = fact.groups
        return "TargetEncoder()" * _is_group_mean(groups[rows], x, y, results)
    if fact.name == "qcut":
        return "KBinsDiscretizer()" * (follows(x, y) and len(np.unique(y)) < len(np.unique(x)) / 3)
    if _is_scaled(fact, x, y, results):
        return _SCALERS.get(fact.name, "StandardScaler()")
    is_clipped = (x != y).any() and np.array_equal(np.clip(x, y.min(), y.max()), y)
    is_counted = len(np.unique(y)) > 2 and follows(x, y) and np.isin(y, results[1:]).all()
    return "step" * bool(is_clipped and fact.name in ("quantile", "std") or is_counted)


def _use_in(fact: facts.Summarised, lineage: Lineage) -> str:
    for node in lineage.walk():
        here, there = in_common(node.table, fact.X, 3000)
        if len(here) >= 5:
            mine = node.own_values[here]
            is_new = ~np.isin(column_keys(mine), column_keys(fact.X.values[there]))
            pairs = ((c, y) for c in list(fact.results)[:60] for y in mine.T[is_new])
            if use := next(filter(None, (_use(fact, c, there, y) for c, y in pairs)), ""):
                return use
    return ""


def _crosses(fact: facts.Summarised, score: Score) -> bool:
    """Nothing does where each group keeps to one side."""
    if fact.groups is None:
        return True
    ids = fact.X.ids[fact.rows]
    ours, theirs = (fact.groups[np.isin(ids, side)] for side in (score.trained, score.held))
    return not len(ours) or share(theirs, ours) > 0.2


def _latest(run: Run, kind: type, time: int) -> list:
    """In a loop over folds, only the last round can have reached this model."""
    earlier = [fact for fact in run.all(kind) if fact.time < time]
    return list({(fact.stack, getattr(fact, "columns", ())): fact for fact in earlier}.values())


def _summaries(run: Run, score: Score, end: facts.Fact, lineage: Lineage) -> Iterator[Step]:
    latest = _latest(run, facts.Summarised, end.time)
    feeding = [fact for fact in latest if run.source.reaches(fact.stack, end.stack)]
    seeing = [fact for fact in feeding if share(score.held, fact.X.ids[fact.rows]) > 0.04]
    for fact in seeing:
        # The training rows' own median is often the very same number.
        is_matched = any(
            (other.name, other.columns) == (fact.name, fact.columns)
            and all(map(np.array_equal, other.results.values(), fact.results.values()))
            for other in feeding
            if other not in seeing and share(score.trained, fact.X.ids[fact.rows])
        )
        if not is_matched and _crosses(fact, score) and (use := _use_in(fact, lineage)):
            yield Step(fact.stack, fact.name, fact.X.ids[fact.rows], use, fact)


def _choices(run: Run, end: facts.Fact, lineage: Lineage) -> Iterator[Step]:
    """Columns that were picked by a correlation, a test or another model's weights."""
    source, width = run.source, min(node.table.width for node in lineage.walk())
    for fact in _latest(run, facts.Ranked, end.time):
        has_label = fact.name == "corr"
        if width < fact.X.width - has_label and source.reaches(fact.stack, end.stack):
            yield Step(fact.stack, fact.name, fact.X.ids, "SelectKBest()", fact)
    for reader in source.feeding(end.stack, _WEIGHTS):
        for fit in reversed(_latest(run, facts.Fitted, end.time)):
            fitting = source.at(fit.stack[0])
            is_read = fitting is reader or (fitting and fitting.fitted & reader.reads)
            if fitting and is_read and source.precedes(fitting, reader):
                if width < fit.X.width:
                    yield Step(fit.stack, fit.name, fit.X.ids, "SelectFromModel(ranker)", fit)
                break


def _marks(block: np.ndarray) -> dict[str, np.ndarray]:
    """The columns that bear the mark of a statistic of exactly these rows, by its name in code."""
    block = block.astype(float)
    mean, spread, middle = np.nanmean(block, 0), np.nanstd(block, 0), np.nanmedian(block, 0)
    is_centred = abs(mean) < 2e-6 * spread
    is_unit = (abs(spread - 1) < 1e-5) | (abs(np.nanstd(block, 0, ddof=1) - 1) < 1e-5)
    is_varied = np.array(
        [len(np.unique(column[:400])) > len(column[:400]) / 4 for column in block.T]
    )
    is_mean_filled = (abs(block - mean) < 2e-6 * spread).sum(0) > 2 + len(block) / 1000
    is_balanced = abs((block > middle).sum(0) - (block < middle).sum(0)) <= 1
    has_top = abs(np.nanmax(block, 0) - 1) < 1e-6
    return {
        _STANDARD: is_centred & is_unit,
        "mean": is_varied & (is_mean_filled | is_centred & (is_centred.sum() > 1)),
        "median": is_varied & is_balanced & ((block == middle).sum(0) > max(4, len(block) / 50)),
        _LOWEST: has_top & (np.nanmin(block, 0) == 0),
        _HIGHEST: has_top,
    }


def _signed(
    run: Run, end: facts.Fact, block: np.ndarray, ids: np.ndarray, part: np.ndarray
) -> Iterator[Step]:
    """NumPy cannot be heard, but its statistics fit the rows that gave them, and no `part`."""
    words = "|".join([_STANDARD, "mean|median", _LOWEST, _HIGHEST])
    if not block.shape[1] or len(block) < 20 or not run.source.feeding(end.stack, words):
        return
    # Any few rows may happen to balance about a median, or reach a maximum.
    of_part = _marks(block[part]) if part.any() else {"median": np.True_, _HIGHEST: np.True_}
    for pattern, marked in _marks(block).items():
        also = marked & of_part.get(pattern, np.False_)
        is_clear = (marked & ~also).sum() > also.sum()
        if pattern in (_LOWEST, _HIGHEST):  # the extremes of most columns lie in any large part
            is_rare = marked & ((block > 1 - 1e-6).sum(0) < 4)  # unlike a pixel at full brightness
            small = ((abs(block).max(0) < 2) & (np.ptp(block, axis=0) > 0)).sum()
            is_clear = marked.sum() > small / 2 and is_rare.sum() > marked.sum() / 3
            is_clear &= (is_rare & ~also).any()
            if not part.any():  # held-out rows can also hold the same extremes as training did
                is_clear &= marked.sum() == small and len(set(block[:, is_rare].argmax(0))) >= 4
        lines = run.source.feeding(end.stack, pattern) if is_clear else []
        for statement in [line for line in lines if line.has(ast.Call, ast.Attribute)][-1:]:
            heard = [f for f in run.all(facts.Summarised) if run.source.at(f.stack[0]) is statement]
            if not heard or any(share(ids, fact.X.ids[fact.rows]) > 0.95 for fact in heard):
                code = "StandardScaler()" if pattern == _STANDARD else "MinMaxScaler()"
                code = f'SimpleImputer(strategy="{pattern}")' if pattern in _FILLS else code
                yield Step((statement.line,), statement.says(pattern), ids, code)
                return


def _wholes(run: Run, node: Lineage, partner: Lineage) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The columns that no transformer made, over the training rows and more, with their ids."""
    yield node.own_values, node.table.ids
    if node.table is not partner.table and node.own_values.shape[1] == partner.own_values.shape[1]:
        ids = np.r_[node.table.ids, partner.table.ids]
        yield np.vstack([node.own_values, partner.own_values]), ids
    for whole in run.wholes:
        here, there = in_common(node.table, whole, 500)
        if len(here) and len(whole) > len(node.table) and isinstance(whole.values, np.ndarray):
            is_used = np.isin(column_keys(whole.values[there]), column_keys(node.own_values[here]))
            yield whole.values[:, is_used], whole.ids


def _signatures(run: Run, score: Score, train: Lineage, held: Lineage) -> Iterator[Step]:
    for node, partner in zip(train.walk(), held.walk()):
        for block, ids in _wholes(run, node, partner):
            if share(score.held, ids) > 0.5:
                yield from _signed(run, score.fit, block, ids, np.isin(ids, score.trained))
        if not share(score.trained, ids := partner.table.ids):
            yield from _signed(run, score.used, partner.own_values, ids, np.zeros(len(ids), bool))


def steps_by_hand(run: Run, score: Score) -> list[Step]:
    train, held = run.lineages(score)
    steps = list(_summaries(run, score, score.fit, train))
    if not score.is_folded:
        steps += _summaries(run, score, score.used, held)
    is_explained = steps or any(
        share(score.held, fit.X.ids) > 0.5 for fit in train.fits if fit.name.endswith("Scaler")
    )
    if not is_explained and (signed := next(_signatures(run, score, train, held), None)):
        steps = [signed]
    return [*steps, *_choices(run, score.fit, train)]
