"""What learned from which rows on the way to a model, in scikit-learn or by hand.

A step by hand needs two proofs: the code carries its result to the model, and the model's
values show its mark.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from course_utils.auditing import facts
from course_utils.auditing.lineage import Lineage
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.source import Stack
from course_utils.auditing.tables import Table, column_keys, dense, follows, in_common, share

_WEIGHTS = r"^(feature_importances_|importances_mean|coef_|get_support|support_|scores_|pvalues_|ranking_|get_feature_names_out)$"
_LOWEST, _HIGHEST = "^(nan|a)?min$|minmax", "^(nan|a)?max$|ptp|maxabs"


@dataclass(eq=False)
class Step:
    stack: Stack
    name: str
    rows: np.ndarray  # the ids that it learned from
    fit: facts.Fitted | None = None  # None if it was done by hand


def _among(values: np.ndarray, results: np.ndarray) -> bool:
    """Perhaps after rounding."""
    values = np.unique(values)[:200]
    slack = next((10.0**-d for d in range(5) if np.allclose(values, values.round(d), 1e-6, 0)), 0)
    gaps = abs(values[:, None] - results[~np.isnan(results)]).min(axis=1, initial=np.inf)
    return bool((gaps <= 0.999 * slack + 1e-4 * abs(values) + 1e-6).all())


def _shows(fact: facts.Summarised, x: np.ndarray, y: np.ndarray, results: np.ndarray) -> bool:
    """Whether the column `y` is the column `x` after the statistic was applied."""
    gaps, changed = np.isnan(x), (x != y) & ~np.isnan(y)
    if not changed.any() or np.nanmin(y) == np.nanmax(y):
        return False
    if fact.groups is not None and not np.isnan(y).any() and (y % 1).any() and _among(y, results):
        return len(np.unique(y)) > 1  # a target encoding
    if not changed[~gaps].any() and len(np.unique(x[~gaps])) > 1:  # its gaps were filled
        return _among(y[changed], results)
    if changed.mean() < 0.6 and len(np.unique(x[~changed])) > 3:
        if len(np.unique(x[changed & ~gaps])) == 1 and _among(y[changed], results):
            return True  # a code for "missing" was replaced
        if np.array_equal(np.clip(x, y.min(), y.max())[~gaps], y[~gaps]):
            return fact.name in ("quantile", "std")
    if fact.groups is not None:
        return bool(gaps.any()) and not np.isnan(y).any() and follows(x[~gaps], y[~gaps])
    if gaps.any() and fact.name in ("mean", "median", "mode", "value_counts"):
        if follows(np.where(gaps, results[0], x), y):  # filled, and then encoded or rescaled
            return True
    x, y = (column[~gaps & ~np.isnan(y)].astype(float) for column in (x, y))
    if fact.name == "value_counts":
        return follows(x, y) and len(np.unique(y)) > 2 and bool(np.isin(y, results[1:]).all())
    if len(x) < 3 or not y.std() or abs(np.corrcoef(x, y)[0, 1]) < 1 - 1e-7:
        return False
    unit, zero = np.polyfit(y, x, 1)
    is_shifted = abs(zero) > 1e-4 * x.std() and (fact.name == "mean" or abs(abs(unit) - 1) > 1e-4)
    return bool(np.isclose([[unit], [zero if is_shifted else np.nan]], results, 1e-4).any())


def _encodes_groups(fact: facts.Summarised, node: Lineage, score: Score) -> bool:
    """Whether a column follows the groups' means, as a smoothed target encoding does."""
    at = node.table.find(fact.X.ids[fact.rows])
    groups, at, rows = (one[at >= 0] for one in (fact.groups, at, fact.rows))  # type: ignore[index]
    codes = np.unique(groups, return_inverse=True)[1]
    known = set(column_keys(fact.X.values[rows]).tolist())
    block = (
        dense(node.table.values[at][:, node.own_columns[:200]])
        if len(at)
        else np.empty((0, 0), np.float32)
    )
    for y in (y for y, key in zip(block.T, column_keys(block).tolist()) if key not in known):
        if (y % 1).any() and len(np.unique(y)) > 4 and follows(codes, y):
            means = (
                np.bincount(codes, fact.X.values[rows, c]) / np.bincount(codes)
                for c in fact.results
            )
            if any(np.corrcoef(mean[codes], y)[0, 1] > 0.85 for mean in means):
                return True
    return False


def _summary_is_in(fact: facts.Summarised, node: Lineage, score: Score) -> bool:
    here, there = in_common(node.table, fact.X, 3000)
    if len(here) < 5 or not node.own_columns or not isinstance(node.table.values, np.ndarray):
        return False
    if fact.groups is not None:
        ids = fact.X.ids[fact.rows]
        ours, theirs = (fact.groups[np.isin(ids, side)] for side in (score.trained, score.held))
        if len(ours) and len(theirs) and share(ours, theirs) < 0.2:
            return False  # each group keeps to one side, so nothing crosses
        if fact.name == "mean" and _encodes_groups(fact, node, score):
            return True
    mine, theirs = node.table.values[here][:, node.own_columns[:200]], fact.X.values[there]
    known = set(column_keys(theirs).tolist())
    new = [y for y, key in zip(mine.T, column_keys(mine).tolist()) if key not in known]
    summaries = list(fact.results.items())[:60]
    return any(_shows(fact, theirs[:, c], y, results) for c, results in summaries for y in new)


def _latest(run: Run, kind: type, time: int) -> list:
    """In a loop over folds, only the last round can have reached this model."""
    earlier = [fact for fact in run.all(kind) if fact.time < time]
    columns = (tuple(f.X.names[c] for c in getattr(f, "results", ())) for f in earlier)
    return list({(fact.stack, names): fact for fact, names in zip(earlier, columns)}.values())


def _summaries(run: Run, score: Score, end: facts.Fact, lineage: Lineage) -> Iterator[Step]:
    for fact in _latest(run, facts.Summarised, end.time):
        rows = fact.X.ids[fact.rows]
        if share(score.held, rows) > 0.04 and run.source.reaches(fact.stack, end.stack):
            if any(_summary_is_in(fact, node, score) for node in lineage.walk()):
                yield Step(fact.stack, fact.name, rows)


def _choices(run: Run, score: Score, lineage: Lineage) -> Iterator[Step]:
    """Columns that were picked by a correlation, a test or another model's weights."""
    end, source = score.fit, run.source
    width = min(node.table.width for node in lineage.walk())
    for fact in _latest(run, facts.Ranked, end.time):
        if width < fact.X.width and source.reaches(fact.stack, end.stack):
            yield Step(
                fact.stack,
                "corr" if source.at(fact.stack[0]).says("corr") else "scores",
                fact.X.ids,
            )  # type: ignore[union-attr]
    for reader in source.feeding(end.stack, _WEIGHTS):
        fits = [f for f in _latest(run, facts.Fitted, end.time) if f.learned and width < f.X.width]
        for fit in reversed(fits):
            if (fitting := source.at(fit.stack[0])) and (
                fitting is reader or fitting.fitted & reader.reads
            ):
                if source.statements.index(fitting) <= source.statements.index(reader):
                    yield Step(fit.stack, type(fit.blueprint).__name__, fit.X.ids)
                    break


def _marks(block: np.ndarray) -> dict[str, np.ndarray]:
    """The columns that bear the mark of a statistic of exactly these rows, by its name in code."""
    block = block.astype(float)
    mean, spread, middle = np.nanmean(block, 0), np.nanstd(block, 0), np.nanmedian(block, 0)
    is_centred = abs(mean) < 2e-6 * spread
    is_unit = (abs(spread - 1) < 1e-5) | (abs(np.nanstd(block, 0, ddof=1) - 1) < 1e-5)
    is_varied = np.array([len(np.unique(column)) > len(block) / 4 for column in block.T])
    is_mean_filled = (abs(block - mean) < 2e-6 * spread).sum(0) > 2
    is_balanced = abs((block > middle).sum(0) - (block < middle).sum(0)) <= 1
    has_top = abs(np.nanmax(block, 0) - 1) < 1e-6
    return {
        "std|zscore|^scale$": is_centred & is_unit,
        "mean": is_varied & (is_mean_filled | is_centred & (is_centred.sum() > 1)),
        "median": is_varied & is_balanced & ((block == middle).sum(0) > max(4, len(block) / 50)),
        _LOWEST: has_top & (np.nanmin(block, 0) == 0),
        _HIGHEST: has_top,
    }


def _signatures(
    run: Run, end: facts.Fact, block: np.ndarray, ids: np.ndarray, part: np.ndarray
) -> Iterator[Step]:
    """NumPy cannot be heard, but its statistics fit the rows that gave them, and no `part`."""
    if not block.shape[1] or len(block) < 20:
        return
    # Any few rows may happen to balance about a median.
    of_part = _marks(block[part]) if part.any() else {"median": np.True_}
    for pattern, marked in _marks(block).items():
        also = marked & of_part.get(pattern, np.False_)
        only = marked & ~also
        if pattern in (_LOWEST, _HIGHEST):  # the extremes of most columns lie in any large part
            is_rare = (block > 1 - 1e-6).sum(0) < 4
            is_clear = (only & is_rare).any() and marked.mean() > 0.5
        else:
            is_clear = only.sum() > also.sum()
        lines = run.source.feeding(end.stack, pattern) if is_clear else []
        for statement in [line for line in lines if line.has(ast.Call)][-1:]:
            heard = [f for f in run.all(facts.Summarised) if run.source.at(f.stack[0]) is statement]
            if not heard or any(share(ids, fact.X.ids[fact.rows]) > 0.95 for fact in heard):
                yield Step((statement.line,), statement.says(pattern), ids)
                return


def _own(node: Lineage) -> np.ndarray:
    is_dense = isinstance(node.table.values, np.ndarray)
    return (
        node.table.values[:, node.own_columns[:200]]
        if is_dense
        else np.empty((len(node.table), 0), np.float32)
    )


def _wholes(run: Run, node: Lineage, partner: Lineage) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The columns that no step made, over the training rows and more, with the rows' ids."""
    yield _own(node), node.table.ids
    if node.table is not partner.table and node.own_columns == partner.own_columns:
        yield np.vstack([_own(node), _own(partner)]), np.r_[node.table.ids, partner.table.ids]
    for whole in run.wholes[:8]:
        here, there = in_common(node.table, whole, 500)
        if len(here) and len(whole) > len(node.table) and isinstance(whole.values, np.ndarray):
            is_used = np.isin(column_keys(whole.values[there]), column_keys(_own(node)[here]))
            yield whole.values[:, is_used], whole.ids


def steps(run: Run, score: Score) -> list[Step]:
    """Those that learned from the held-out rows, with the training rows or without."""
    ends = dict.fromkeys([score.fit, score.used])
    lineages = [run.trace(end.X, end.time) for end in ends]
    fits = dict.fromkeys(fit for lineage in lineages for fit in lineage.fits)
    found = [Step(fit.stack, type(fit.blueprint).__name__, fit.X.ids, fit) for fit in fits]
    by_hand = [step for pair in zip(ends, lineages) for step in _summaries(run, score, *pair)]
    for node, partner in zip(lineages[0].walk(), lineages[-1].walk()):
        for block, ids in _wholes(run, node, partner):
            if not by_hand and share(score.held, ids) > 0.5:
                by_hand += _signatures(run, score.fit, block, ids, np.isin(ids, score.trained))
        if not by_hand and not share(score.trained, ids := partner.table.ids):
            by_hand += _signatures(run, score.used, _own(partner), ids, np.zeros(len(ids), bool))
    found += [*by_hand, *_choices(run, score, lineages[0])]
    least = 0.04 if score.used.X.sure else 0.5
    return [step for step in found if share(score.held, step.rows) > least]


def _raw(table: Table, whole: Table) -> tuple[np.ndarray, np.ndarray, dict[int, int]]:
    """Some rows as they are and as they were, and the columns that have not changed."""
    here, there = in_common(table, whole, 500)
    now, then = dense(table.values[here]), dense(whole.values[there])
    if len(here) < 10:
        return now, then, {}
    places = {key: k for k, key in enumerate(column_keys(then).tolist())}
    keys = enumerate(column_keys(now).tolist())
    return (
        now,
        then,
        {j: places[key] for j, key in keys if key in places and len(set(now[:, j])) > 4},
    )


def one_sided(run: Run, score: Score) -> tuple[facts.Transformed | None, bool] | None:
    """A step that changed one side and not the other, and whether that was the training side."""
    sides = [run.trace(end.X, end.time) for end in (score.fit, score.used)]
    made = [{j: use.step for use in side.uses for j in use.columns} for side in sides]
    for whole in run.wholes[:8]:
        pair = [_raw(side.table, whole) for side in sides]
        for side in (0, 1):
            (now, then, raw), (_, _, raw_there) = pair[side], pair[1 - side]
            for j, k in (
                raw_there.items()
                if len(now) >= 10 and now.shape[1] == sides[1 - side].table.width
                else ()
            ):
                known = ~np.isnan(then[:, k])
                x, y = then[known, k], now[known, j]
                if j not in raw and (~np.isclose(x, y, 1e-2)).mean() > 0.5:
                    if j in made[side] or (len(set(y)) > 4 and follows(x, y)):
                        return made[side].get(j), side == 0
    kinds = [
        [
            type(u.step.fit.blueprint)
            for n in side.walk()
            for u in n.uses
            if u.step.fit and u.step.fit.learned
        ]
        for side in sides
    ]
    for use in sides[1].uses:  # twice over, or another scaler altogether
        if (
            use.step.fit
            and use.step.fit.learned
            and (mine := made[0].get(min(use.columns)))
            and mine.fit
        ):
            kind = type(use.step.fit.blueprint)
            is_twice = (
                any(u.step.fit is use.step.fit for u in use.source.uses)
                and kinds[0].count(kind) == 1
            )
            if is_twice or (
                "Scaler" in kind.__name__
                and kind not in kinds[0]
                and "Scaler" in type(mine.fit.blueprint).__name__
            ):
                return use.step, False
    for use in sides[0].uses:  # rows from another file, which still look like the step's input
        if not made[1] and use.step.before.width == use.step.after.width and len(score.held) >= 10:
            columns = list(use.columns.items())[:200]
            held = dense(sides[1].table.values[:500][:, [j for j, _ in columns]])
            before, after = (
                dense(t.values[:500][:, [k for _, k in columns]])
                for t in (use.step.before, use.step.after)
            )
            far = [
                abs(np.nanmean(held, 0) - np.nanmean(one, 0)) / np.nanstd(one, 0)
                for one in (before, after)
            ]
            if ((far[0] < 1) & (far[1] > 3)).mean() > 0.3:
                return use.step, True
    return None
