"""A step that only the training rows got, or only the held-out rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from course_utils.auditing.facts import Transformed
from course_utils.auditing.lineage import Lineage
from course_utils.auditing.scores import Run, Score
from course_utils.auditing.tables import Table, column_keys, dense, follows, in_common

_RESHAPING = {"^log$": np.log, "^log1p$": np.log1p, "^log10$": np.log10, "^sqrt$": np.sqrt}


class Lopsided(NamedTuple):
    step: Transformed | None  # None if it was done by hand
    in_training: bool


def _unchanged(table: Table, whole: Table) -> dict[int, int]:
    """From each telling column that is as it was in the whole, to its place there."""
    here, there = in_common(table, whole, 500)
    if len(here) < 10:
        return {}
    now, then = dense(table.values[here]), dense(whole.values[there])
    places = {key: k for k, key in enumerate(column_keys(then).tolist())}
    keys = enumerate(column_keys(now).tolist())
    return {j: places[key] for j, key in keys if key in places and len(set(now[:, j])) > 4}


def _changed(side: Lineage, other: Table, whole: Table) -> Iterator[Transformed | None]:
    """The steps behind columns that the other side still has as they were."""
    here, there = in_common(side.table, whole, 500)
    if len(here) >= 10 and side.table.width == other.width:
        now, then = dense(side.table.values[here]), dense(whole.values[there])
        for j, k in _unchanged(other, whole).items():
            known, step = ~np.isnan(then[:, k]), side.step_behind(j)
            x, y = then[known, k], now[known, j]
            is_prepared = step or (len(set(y)) > 4 and follows(x, y))  # and not merely jittered
            if is_prepared and (~np.isclose(x, y, 1e-2)).mean() > 0.5:
                yield step


def _scalers(lineage: Lineage, column: int) -> list[str]:
    """Those that a column went through, last first."""
    for use in lineage.uses:
        if column in use.columns and use.step.fit and use.step.fit.name.endswith("Scaler"):
            return [use.step.fit.name, *_scalers(use.source, use.columns[column])]
    return []


def _looks_unprepared(held: Table, step: Transformed, columns: dict[int, int]) -> bool:
    """For rows from another file: whether they are like the step's input, and not its output."""
    if step.before.width != step.after.width or len(held) < 10:
        return False
    mine, theirs = list(columns)[:200], list(columns.values())[:200]
    centre = np.nanmean(dense(held.values[:500][:, mine]), 0)
    blocks = (dense(table.values[:500][:, theirs]) for table in (step.before, step.after))
    before, after = (abs(centre - np.nanmean(one, 0)) / np.nanstd(one, 0) for one in blocks)
    return bool(((before < 1) & (after > 3)).mean() > 0.3)


def _missed_by_hand(run: Run, score: Score) -> bool:
    """For rows from another file: whether a column still lacks the code's logarithm or root."""
    train, held = (dense(end.X.values[:500]) for end in (score.fit, score.used))
    for word, function in _RESHAPING.items():
        if (
            len(held) >= 20
            and train.shape[1] == held.shape[1]
            and run.source.feeding(score.fit.stack, word)
        ):
            middles = np.nanmedian(held, 0), np.nanmedian(function(held), 0)
            now, then = (abs(one - np.nanmedian(train, 0)) / np.nanstd(train, 0) for one in middles)
            if ((now > 8) & (then < 0.5)).any():
                return True
    return False


def lopsided(run: Run, score: Score) -> Lopsided | None:
    found = _compare(run, *run.lineages(score))
    return found or (Lopsided(None, True) if _missed_by_hand(run, score) else None)


def _compare(run: Run, train: Lineage, held: Lineage) -> Lopsided | None:
    for whole in run.wholes:
        for side, other in (train, held), (held, train):
            for step in _changed(side, other.table, whole):
                return Lopsided(step, side is train)
    for use in held.uses:  # scaled twice, or by another kind of scaler
        ours, theirs = (_scalers(side, min(use.columns)) for side in (train, held))
        if ours and theirs and ours != theirs[: len(ours)] or ours and theirs == ours * 2:
            return Lopsided(use.step, False)
    for use in train.uses if not held.uses else ():
        if _looks_unprepared(held.table, use.step, use.columns):
            return Lopsided(use.step, True)
    shared = ((a, b) for a in train.uses for b in held.uses if a.step.fit is b.step.fit is not None)
    return next(filter(None, (_compare(run, a.source, b.source) for a, b in shared)), None)
